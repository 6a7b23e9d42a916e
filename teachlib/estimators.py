"""ID3, C4.5 and CART as scikit-learn estimators: the engine, its pictures and its reasons."""

import warnings
from copy import copy
from typing import Any, Self, cast

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d

from teachlib import frames
from teachlib.arguments import as_cells, as_columns, check_same_rows, is_pandas
from teachlib.learning import fitting, reasons, storing
from teachlib.learning.algorithms import (
    Algorithm,
    C45Algorithm,
    CARTAlgorithm,
    ID3Algorithm,
    checked,
)
from teachlib.nodes import Node
from teachlib.pictures import latex
from teachlib.pictures.page import Picture
from teachlib.pictures.svg import Drawing
from teachlib.pictures.trees.boxes import draw_tree
from teachlib.pictures.trees.notations import to_dot, to_forest
from teachlib.pictures.working import why
from teachlib.tables.cells import Cells, Columns, count_rows
from teachlib.tables.matching import is_unnamed
from teachlib.words import plural, say, value_error


class Report(Picture):
    """An answer to "why?": a `summary` in words, and its figures as a DataFrame, `table`."""

    def __init__(self, reason: why.Reason, index: str | None = None) -> None:
        super().__init__(reason.parts, reason.words)
        self.summary, self.table = reason.summary, frames.figures_frame(reason.figures, index)


class TreeClassifier(ClassifierMixin, BaseEstimator):
    """What the three have in common. Each takes its options from learning/algorithms.py."""

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree from a table X and the class y of each of its rows."""
        table = _features(X, as_file=True)
        model = fitting.fit(table, _classes(X, y), cast(Algorithm, self))
        # Nothing changes before this, so an error or Ctrl-C leaves the estimator as it was.
        self.__dict__.pop("feature_names_in_", None)
        if all(isinstance(name, str) for name in table):
            self.feature_names_in_ = np.array(list(table), dtype=object)
        self.model_, self.classes_, self.n_features_in_ = model, model.classes, len(table)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each row."""
        return self._model.predict(self._new_rows(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each row's class proportions, in the order of `classes_`."""
        return self._model.proportions(self._new_rows(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows predicted rightly. Rows without a class are left out."""
        classes = _classes(X, y)
        is_right = self._model.is_right(self._new_rows(X), classes)
        weights = None if sample_weight is None else np.asarray(sample_weight)[classes.known]
        return float(np.average(is_right, weights=weights))

    @property
    def root_(self) -> Node:
        """The top of the tree, to walk through yourself. See nodes.py."""
        return self._model.root

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's share of all the impurity that the tree's tests remove."""
        return self._model.importances()

    def get_n_leaves(self) -> int:
        return self._model.n_leaves

    def get_depth(self) -> int:
        return self._model.depth

    def repruned(self, **options: Any) -> Self:
        """A copy with other options for pruning. It is not grown again."""
        return self._with(self._model.repruned(**options)).set_params(**options)

    def pruned_on(self, X: Any, y: Any, when: str = "after") -> Self:
        """A copy pruned on a validation set, from the leaves up; or from the root, if "before"."""
        return self._with(self._model.pruned_on(self._new_rows(X), _classes(X, y), when))

    def to_text(self) -> str:
        """The tree as an indented list, each leaf with its (rows) or (rows/errors)."""
        return self.root_.to_text()

    def to_dict(self) -> Any:
        """The tree as {column: {value: subtree or class}}."""
        return self.root_.to_dict()

    def rules(self) -> list[str]:
        """One IF ... THEN ... sentence per leaf."""
        return self.root_.rules("class" if self._model.target is None else self._model.target)

    def to_dot(self) -> str:
        """The whole tree, for Graphviz."""
        return to_dot(self.root_)

    def to_latex(self, document: bool = True, max_leaves: int | None = None) -> str:
        """A file for XeLaTeX. With document=False, only the part to paste into your own."""
        return latex.source(to_forest(self.root_, max_leaves), document)

    def to_svg(self, max_leaves: int | None = None, max_depth: int | None = None) -> str:
        """The tree as the text of an SVG file. What does not fit is summarised."""
        return self._drawing(max_leaves, max_depth).file()

    def draw(self, max_leaves: int | None = None, max_depth: int | None = None) -> Picture:
        """The same drawing, to show in a cell."""
        drawing, n_leaves = self._drawing(max_leaves, max_depth), self.get_n_leaves()
        leaves = plural(n_leaves, "{n} leaf", "{n} leaves")
        words = say("A tree with {leaves}, of depth {depth}", leaves=leaves, depth=self.get_depth())
        return Picture(drawing, f"{words}\n{self.to_text()}" if n_leaves <= 50 else words)

    def why(self, *answers: Any) -> Report:
        """How each column fared at the node that these answers lead to; the root by default."""
        node = reasons.find_node(self.root_, answers)
        return Report(why.why_node(self._model, node), index="column")

    def why_row(self, row: Any) -> Report:
        """The path or paths that one row takes, and its weight on each."""
        X = self._new_rows([list(row)] if np.ndim(row) == 1 and not hasattr(row, "keys") else row)
        if (n_rows := count_rows(X)) != 1:
            raise value_error("why_row takes one row, not {n}. Pick one with X.iloc[0].", n=n_rows)
        return Report(why.why_row(self._model, X))

    def why_pruned(self) -> Report:
        """Each pruning step, with the figures that decided it."""
        return Report(why.why_pruned(self._model))

    @property
    def _model(self) -> fitting.Model:
        check_is_fitted(self)
        return self.model_

    def _with(self, model: fitting.Model) -> Self:
        other = copy(self)
        other.model_ = model
        return other

    def _drawing(self, max_leaves: int | None, max_depth: int | None) -> Drawing:
        return draw_tree(
            self.root_,
            target=self._model.target,
            max_leaves=max_leaves,
            max_depth=max_depth,
            impurity=self._model.impurity,
        )

    def _new_rows(self, X: Any) -> Columns:
        table, name = _features(X, as_file=False), type(self).__name__
        had_names, has_names = (not is_unnamed(list(c)) for c in (self._model.columns, table))
        if had_names != has_names:  # in scikit-learn's words, which people filter by
            warnings.warn(
                f"X does not have valid feature names, but {name} was fitted with feature names"
                if had_names
                else f"X has feature names, but {name} was fitted without feature names",
                stacklevel=3,
            )
        return table

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        shown: Any = self.draw() if hasattr(self, "model_") else super()
        return shown._repr_mimebundle_(**options)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({k: v for k, v in state.items() if k not in storing.FORMAT_1_NAMES})
        if "tree_" in state:
            algorithm = checked(cast(Algorithm, self), **vars(state["rule_"]))
            trees = storing.from_format_1(state["tree_"], state["grown_"], state["_class_values"])
            self.model_ = fitting.Model(algorithm, *trees, state.get("pruning_steps_", []))


class ID3(ID3Algorithm, TreeClassifier):
    """Quinlan's ID3. By default every column is a category, and missing is one more value.

    criterion: "gain" or "gain_ratio".
    max_depth: the most questions on any path.
    min_gain: a column must gain at least this many bits to be asked.
    thresholds: whether to cut columns of numbers, at the midpoint of highest gain.
    missing: "value", or "fractional" to share a row among the branches as C4.5 does.
    """


class C45(C45Algorithm, TreeClassifier):
    """Quinlan's C4.5, as Weka's J48 has it: thresholds, fractional rows and pruning.

    confidence: above 0 and at most 0.5; smaller prunes harder.
    min_cases: at least two branches of a test must hold this many rows.
    prune, subtree_raising: whether to prune, and whether pruning may raise a subtree.
    max_depth: the most questions on any path.
    categorical: names of numeric columns that are codes, not amounts.
    """


class CART(CARTAlgorithm, TreeClassifier):
    """Breiman's CART. Every test has two branches: a cut, or one value against the rest.

    criterion: "gini" or "entropy".
    max_depth: the most questions on any path.
    min_cases: each branch must hold this many rows.
    ccp_alpha: the price of a leaf, in cost-complexity pruning. 0 turns pruning off.
    categorical: names of numeric columns that are codes, not amounts.
    """


def _features(X: Any, as_file: bool) -> Columns:
    if is_pandas(X, "Series") and X.index.inferred_type == "string":  # from X.iloc[0]
        return as_columns(X.to_dict())
    if isinstance(X, list | tuple) and not (X and hasattr(X[0], "keys")):
        X = np.array(X, dtype=object)
    if issparse(X) or hasattr(X, "__array__") and not hasattr(X, "columns"):
        X = check_array(X, dtype=None, ensure_all_finite=False)
    return as_columns(X, as_file=as_file)


def _classes(X: Any, y: Any) -> Cells:
    if y is None:
        raise value_error("This requires y to be passed, but the target y is None.")
    check_same_rows(X, y)
    return as_cells(column_or_1d(y, warn=True) if isinstance(y, np.ndarray) else y, "y")
