"""The three algorithms. Each is some options, a way to read columns, a rule, and a way to prune."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, fields
from itertools import takewhile
from typing import Any, ClassVar

import numpy as np

from teachlib.learning import pruning, weakest_link
from teachlib.learning.options import check_options
from teachlib.learning.split_rules import C45Rule, CARTRule, ID3Rule
from teachlib.learning.tree import Tree
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.codes import Table, encode
from teachlib.words import value_error

Pruned = tuple[Tree, list[pruning.Steps]]


@dataclass(eq=False, repr=False)
class ID3Algorithm:
    criterion: str = "gain"
    max_depth: int | None = None
    min_gain: float = 0.0
    thresholds: bool = False
    missing: str = "value"

    name: ClassVar = "ID3"
    pruning_options: ClassVar[tuple[str, ...]] = ()

    def encoded(self, X: Columns, y: Cells) -> Table:
        numeric = _amounts(X, None) if self.thresholds else ()
        return encode(X, y, missing_is_value=self.missing == "value", numeric=numeric)

    def rule(self) -> ID3Rule:
        return ID3Rule(self.criterion, self.min_gain)

    def pruned(self, grown: Tree) -> Pruned:
        return grown, []


@dataclass(eq=False, repr=False)
class C45Algorithm:
    confidence: float = 0.25
    min_cases: int = 2
    prune: bool = True
    subtree_raising: bool = True
    max_depth: int | None = None
    categorical: Collection[Hashable] | None = None

    name: ClassVar = "C4.5"
    pruning_options: ClassVar = ("confidence", "prune", "subtree_raising")

    def encoded(self, X: Columns, y: Cells) -> Table:
        return encode(X, y, missing_is_value=False, numeric=_amounts(X, self.categorical))

    def rule(self) -> C45Rule:
        return C45Rule(self.min_cases)

    def pruned(self, grown: Tree) -> Pruned:
        if not self.prune:
            return pruning.collapse(grown), []
        return pruning.prune(grown, self.confidence, self.subtree_raising)


@dataclass(eq=False, repr=False)
class CARTAlgorithm:
    criterion: str = "gini"
    max_depth: int | None = None
    min_cases: int = 1
    ccp_alpha: float = 0.0
    categorical: Collection[Hashable] | None = None

    name: ClassVar = "CART"
    pruning_options: ClassVar = ("ccp_alpha",)

    def encoded(self, X: Columns, y: Cells) -> Table:
        return encode(X, y, missing_is_value=True, numeric=_amounts(X, self.categorical))

    def rule(self) -> CARTRule:
        return CARTRule(self.criterion, self.min_cases)

    def pruned(self, grown: Tree) -> Pruned:
        if not self.ccp_alpha:
            return grown, []
        links = weakest_link.weakest_links(grown, self.criterion)
        cut = takewhile(lambda link: weakest_link.is_cut(link, self.ccp_alpha), links)
        return grown.with_leaves_at(np.array([link.node for link in cut], dtype=int)), []


Algorithm = ID3Algorithm | C45Algorithm | CARTAlgorithm
ALGORITHMS: dict[str, type[Algorithm]] = {
    kind.name: kind for kind in (ID3Algorithm, C45Algorithm, CARTAlgorithm)
}


def _amounts(X: Columns, categorical: Any) -> set[Hashable]:
    """The columns to cut: those that hold amounts, unless the caller says that they are codes."""
    if isinstance(categorical, str) or not isinstance(categorical, Iterable):
        categorical = [] if categorical is None else [categorical]
    if absent := [name for name in categorical if name not in X]:
        raise value_error(
            "categorical must name columns of X, and {absent} are not.", absent=absent
        )
    return {name for name, cells in X.items() if cells.are_amounts}.difference(categorical)


def checked(algorithm: Algorithm, **changes: Any) -> Algorithm:
    """A plain copy with these changes, if every option is one that is allowed."""
    kind = ALGORITHMS[algorithm.name]
    options = {field.name: getattr(algorithm, field.name) for field in fields(kind)} | changes
    check_options(options, ("gini", "entropy") if kind is CARTAlgorithm else ("gain", "gain_ratio"))
    return kind(**options)
