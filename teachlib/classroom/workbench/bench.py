"""What each input of the workbench does. A step that fails loses nothing."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from teachlib.classroom.workbench import sources
from teachlib.classroom.workbench.inputs import OPTIONS, READING
from teachlib.classroom.workbench.sources import File, Loaded
from teachlib.classroom.workbench.study import Progress, Study, has_many_values
from teachlib.classroom.workbench.tabs import TABS
from teachlib.classroom.workbench.work import Work
from teachlib.pictures.page import Picture
from teachlib.tables.limits import check_file_size
from teachlib.words import later, say, value_error

NO_CLASS = later("The last column, “{last}”, has too many values to look like a class.")
IS_IT_THE_CLASS = later("Is “{last}” the column to predict? If not, choose another below.")


class Workbench:
    """`last` is the workbench that the same cell made when it last ran, to carry on from."""

    def __init__(
        self, source: Any, target: Hashable, progress: Progress, last: "Workbench | None" = None
    ) -> None:
        self.source, self.target, self.progress = sources.given(source), target, progress
        self.work: Any = None  # the Work in hand
        self.earlier: Work | None = None  # the work on the table before
        self.file: File | None = None  # the last that was tried, which the reading options are for
        self.asking: Loaded | None = None  # a table whose class the reader has yet to choose
        self.shown, self.still = "", Picture("", say("The workbench has no tree to show."))
        self.is_touched = False  # whether the reader has chosen anything
        if last and last.work and last.is_touched:
            self.work, self.is_touched = replace(last.work, progress=progress), True
            self.earlier = last.earlier and replace(last.earlier, progress=progress)
            self.shown, self.still = last.shown, last.still
        self.change("run")

    def change(self, name: str, value: Any = None) -> None:
        """Act on one input: "out:3" calls _on_out("3", value)."""
        action, *details = name.split(":")
        before = self.work, self.earlier
        self.message, self.is_resumed = "", action == "run" and self.is_touched
        self.is_touched = self.is_touched or action != "run"
        try:
            getattr(self, f"_on_{action}")(*details, value)
            if self.work:
                _, tab = TABS[self.work.tab]
                self.shown, self.still = tab(self.work), self.work.still()
        except Exception as error:  # a widget would swallow it, and the reader would see nothing
            self.message = _in_words(error)
            self.work, self.earlier = before

    @property
    def way_back(self) -> Any:
        """The work in hand, if the last table did not open. Otherwise the work before it."""
        is_stuck = self.asking or (self.work and self.file is not self.work.study.loaded.file)
        return self.work if is_stuck else self.earlier

    def _on_run(self, _: Any) -> None:
        """Any work in hand goes on, with its file or DataFrame read again."""
        loaded = self.work and self.work.study.loaded
        in_hand = loaded and (loaded if loaded.is_example else loaded.file)
        self._open(in_hand or self.source, self.target)

    def _on_afresh(self, _: Any) -> None:
        self.earlier, self.work, self.is_touched = self.work, None, False
        self._open(self.source, self.target)

    def _on_example(self, name: str) -> None:
        self._open(sources.example(name))

    def _on_path(self, path: str) -> None:
        if path := path.strip().strip('"'):  # Windows copies a path with quotes round it
            self._open(File(path))

    def _on_upload(self, upload: tuple[str, bytes, int]) -> None:
        name, data, size = upload
        check_file_size(size)
        self._open(File(name, data))

    def _on_reading(self, option: str, value: str) -> None:
        chosen = READING[option].values[int(value)] if option in READING else value or None
        if self.file:
            options = self.file.options | {option: chosen}
            options = {name: value for name, value in options.items() if value is not None}
            self._open(replace(self.file, options=options))

    def _on_again(self, _: Any) -> None:
        if self.file:
            self._open(self.file)

    def _on_back(self, _: Any) -> None:
        self._take_up(self.way_back)

    def _on_ask(self, place: str) -> None:
        if self.asking:
            self._predict(self.asking, list(self.asking.table)[int(place)])

    def _open(self, source: Loaded | File, target: Hashable = None) -> None:
        self.file, self.asking = source if isinstance(source, File) else None, None
        self.progress(say("Reading {name} …", name=source.name))
        loaded = source.load() if isinstance(source, File) else source
        if len(loaded.table) < 2:
            raise value_error(
                "Only one column was found in {name}. A tree needs two: the class, and one to ask "
                "about. If each line holds several cells, choose their separator.",
                name=loaded.name,
            )
        self.asking, last = loaded, list(loaded.table)[-1]
        if self.work and list(self.work.study.loaded.table) == list(loaded.table):  # a correction
            self._take_up(replace(self.work, study=replace(self.work.study, loaded=loaded)))
        elif target is not None or loaded.is_example:
            self._predict(loaded, last if target is None else target)
        elif has_many_values(loaded.table[last]):
            self.message = NO_CLASS.with_values(last=last)
        else:
            self._predict(loaded, last)
            self.message = IS_IT_THE_CLASS.with_values(last=last)

    def _predict(self, loaded: Loaded, target: Hashable) -> None:
        self._take_up(Work(Study(loaded, target), self.progress))
        self.is_resumed = False

    def _take_up(self, work: Work) -> None:
        new, old = work.study.loaded, self.work and self.work.study.loaded
        if old and (old.name, list(old.table)) != (new.name, list(new.table)):
            self.earlier = self.work
        self.work, self.file, self.asking = work, new.file, None

    def _on_target(self, place: str) -> None:
        self._restudy(target=self._column(place))

    def _on_out(self, place: str, is_on: bool) -> None:
        column, others = {self._column(place)}, self.work.study.left_out
        self._restudy(left_out=others | column if is_on else others - column)

    def _on_codes(self, place: str, is_on: bool) -> None:
        column, others = {self._column(place)}, self.work.study.codes
        self._restudy(codes=others | column if is_on else others - column)

    def _column(self, place: str) -> Hashable:
        return list(self.work.study.loaded.table)[int(place)]

    def _restudy(self, **changes: Any) -> None:
        self._choose(study=replace(self.work.study, **changes))

    def _on_tab(self, tab: str, _: Any) -> None:
        self._choose(tab=tab)

    def _on_algorithm(self, algorithm: str) -> None:
        self._choose(algorithm=algorithm)

    def _on_option(self, option: str, place: str) -> None:
        algorithm, settings = self.work.algorithm, self.work.settings
        chosen = {option: OPTIONS[algorithm][option].values[int(place)]}
        self._choose(settings=settings | {algorithm: settings.get(algorithm, {}) | chosen})

    def _on_whole(self, is_on: bool) -> None:
        self._choose(whole_tree=is_on)

    def _on_explain(self, place: str) -> None:
        self._choose(explained=list(self.work.study.X)[int(place)])

    def _on_answer(self, place: str, typed: str) -> None:
        self._choose(answers=self.work.answers | {self._column(place): typed})

    def _choose(self, **changes: Any) -> None:
        self.work = replace(self.work, **changes)


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError):
        return say("Cannot open {file}: {why}.", file=error.filename, why=error.strerror)
    return str(error) or type(error).__name__
