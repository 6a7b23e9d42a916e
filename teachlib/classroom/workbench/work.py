"""The work in hand: a study, with the reader's choice of algorithm and settings."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from teachlib.classroom.workbench.sources import Loaded
from teachlib.classroom.workbench.study import HeldOut, Progress, Study
from teachlib.learning.fitting import Model
from teachlib.pictures.page import Picture, notice, paragraph
from teachlib.pictures.svg import Drawing
from teachlib.pictures.trees.boxes import draw_tree
from teachlib.tables.cells import count_rows
from teachlib.words import later, plural, say, sentences

UPLOADS = Path("uploads")
MAX_LEAVES = 1000
SEE_ALL = later("This is part of the tree. To see all {n} leaves, tick “draw every leaf”.")
CUT_SHORT = later("This is part of the tree. To list all {n} leaves, use print(tree.to_text()).")
RIGHT = later("It gets {n:,} of {total:,} held-out rows right ({share:.1%}).")
BASELINE = later("The majority baseline gets {n:,} ({share:.1%}).")
SPREAD = later("Over the {n} folds, the standard deviation is {std:.1f} points.")


@dataclass(frozen=True)
class Work:
    """Each choice makes a new Work, so the one before is still there if the choice fails."""

    study: Study
    progress: Progress
    tab: str = "tree"
    algorithm: str = "C4.5"
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by algorithm, once moved
    whole_tree: bool = False
    explained: Hashable = None  # the column whose arithmetic is shown
    answers: dict[Hashable, str] = field(default_factory=dict)  # the row to try, as typed

    def options(self, algorithm: str) -> dict[str, Any]:
        return self.study.options(algorithm, self.settings.get(algorithm, {}))

    def model(self, algorithm: str = "") -> Model:
        algorithm = algorithm or self.algorithm
        return self.study.fitted(algorithm, self.options(algorithm))

    def held_out(self, algorithm: str) -> HeldOut:
        return self.study.held_out(algorithm, self.options(algorithm), self.progress)

    def estimator(self) -> str:
        """As a reader would type it."""
        arguments = ", ".join(f"{k}={v!r}" for k, v in self.options(self.algorithm).items())
        return f"tl.{self.algorithm.replace('.', '')}({arguments})"

    def drawing(self, whole: bool) -> Drawing:
        model = self.model()
        return draw_tree(
            model.root,
            target=self.study.target,
            max_leaves=MAX_LEAVES if whole else None,
            impurity=model.impurity,
            see_all=CUT_SHORT if whole else SEE_ALL,
        )

    def showing(self) -> str:
        loaded = self.study.loaded
        return say(
            "Showing {name}: {rows}, {columns}.",
            name=loaded.name,
            rows=plural(count_rows(loaded.table), "{n} row", "{n} rows"),
            columns=plural(len(loaded.table), "{n} column", "{n} columns"),
        )

    def summary(self) -> str:
        leaves = plural(self.model().n_leaves, "{n} leaf", "{n} leaves")
        said = [say("{algorithm} has {leaves}.", algorithm=self.algorithm, leaves=leaves)]
        if not self.study.folds:
            return sentences(*said, say("One row is too few to hold any out."))
        _, n_right, by_fold = self.held_out(self.algorithm)
        n_rows, n_commonest = len(self.study.y), np.bincount(self.study.actual).max()
        said.append(RIGHT.with_values(n=n_right, total=n_rows, share=n_right / n_rows))
        said.append(BASELINE.with_values(n=n_commonest, share=n_commonest / n_rows))
        if n_rows >= 10 * len(by_fold):  # in smaller folds, one row swings the figure
            said.append(SPREAD.with_values(n=len(by_fold), std=100 * by_fold.std(ddof=1)))
        return sentences(*said)

    def still(self) -> Picture:
        """What a saved notebook keeps."""
        study, summary = self.study, self.summary()
        said = [self.showing(), say("The tree predicts “{target}”.", target=study.target)]
        if left_out := [str(n) for n in study.loaded.table if n in study.left_out - {study.target}]:
            said.append(say("Left out: {names}.", names=", ".join(left_out)))
        if self.options(self.algorithm):
            said.append(say("It is {code}.", code=self.estimator()))
        parts = [paragraph(sentences(*said)), *map(notice, study.warnings), paragraph(summary)]
        return Picture([*parts, self.drawing(self.whole_tree)], summary)


def script(work: Work) -> str:
    """Python that gives the same tree and accuracy. Names go through repr, so they stay text."""
    study, target = work.study, work.study.target
    dropped = [name for name in study.loaded.table if name not in study.X]
    lines = [
        "import teachlib as tl",
        "",
        f"rows = {_loading(study.loaded)}",
        f"rows = rows.dropna(subset=[{target!r}])",
        f"X, y = rows.drop(columns={dropped!r}), rows[{target!r}]",
        f"tree = {work.estimator()}.fit(X, y)",
    ]
    if study.folds:
        kind = type(study.folds).__name__
        score = say(
            "{right} of {total} held-out rows right",
            right="{(predicted == y).sum():,}",
            total="{len(y):,}",
        )
        lines.insert(0, f"from sklearn.model_selection import {kind}, cross_val_predict")
        lines += [
            f"folds = {kind}({study.folds.n_splits}, shuffle=True, random_state=0)",
            "predicted = cross_val_predict(tree, X, y, cv=folds.split(X, y.astype(str)))",
            f'print(f"{score}")',
        ]
    return "\n".join([*lines, "tree"])


def _loading(loaded: Loaded) -> str:
    if not (file := loaded.file):
        return loaded.expression
    path = file.name if file.data is None else _copied(file.name, file.data).as_posix()
    arguments = "".join(f", {name}={value!r}" for name, value in file.options.items())
    return f"tl.read_table({path!r}{arguments})"


def _copied(name: str, data: bytes) -> Path:
    """A copy of an upload, for code to read. No file that is there already is changed."""
    wanted = path = UPLOADS / re.sub(r"[^\w. -]", "_", name).lstrip(".")[-60:]
    UPLOADS.mkdir(exist_ok=True)
    for number in count(2):
        if not path.exists():
            with path.open("xb") as file:
                file.write(data)
        if path.is_file() and path.read_bytes() == data:
            break
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path
