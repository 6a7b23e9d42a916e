"""Python that gives the same tree and accuracy. Names go through repr, so they stay text."""

import re
from itertools import count
from pathlib import Path

from teachlib.classroom.workbench.sources import Loaded
from teachlib.classroom.workbench.work import Work
from teachlib.words import say

UPLOADS = Path("uploads")


def script(work: Work) -> str:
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
