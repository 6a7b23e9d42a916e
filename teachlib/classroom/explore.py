"""Every explorer, by name: tl.explore.binary_entropy(), and so on."""

from typing import TYPE_CHECKING, Any

from teachlib.classroom.showing import shown
from teachlib.course.explorers import EXPLORERS
from teachlib.words import say

if TYPE_CHECKING:
    from teachlib.classroom.live import Live

# Written out, so that an editor can complete the names.
halving = shown(EXPLORERS["halving"])
information = shown(EXPLORERS["information"])
binary_entropy = shown(EXPLORERS["binary_entropy"])
loaded_die = shown(EXPLORERS["loaded_die"])
sample_size = shown(EXPLORERS["sample_size"])
deal = shown(EXPLORERS["deal"])
chord = shown(EXPLORERS["chord"])
chain_rule = shown(EXPLORERS["chain_rule"])
error_rate = shown(EXPLORERS["error_rate"])
calls = shown(EXPLORERS["calls"])
mosaic = shown(EXPLORERS["mosaic"])
edit_rows = shown(EXPLORERS["edit_rows"])
shuffles = shown(EXPLORERS["shuffles"])
junk_column = shown(EXPLORERS["junk_column"])
grow = shown(EXPLORERS["grow"])
pick_root = shown(EXPLORERS["pick_root"])
build = shown(EXPLORERS["build"])
twenty_questions = shown(EXPLORERS["twenty_questions"])
missing_row = shown(EXPLORERS["missing_row"])
cut = shown(EXPLORERS["cut"])
regions = shown(EXPLORERS["regions"])
overfitting = shown(EXPLORERS["overfitting"])
pruning = shown(EXPLORERS["pruning"])
id3_vs_c45 = shown(EXPLORERS["id3_vs_c45"])
error_bound = shown(EXPLORERS["error_bound"])
validation_pruning = shown(EXPLORERS["validation_pruning"])
replace_or_raise = shown(EXPLORERS["replace_or_raise"])
improvements = shown(EXPLORERS["improvements"])
three_measures = shown(EXPLORERS["three_measures"])
cost_complexity = shown(EXPLORERS["cost_complexity"])
staircase = shown(EXPLORERS["staircase"])
forest = shown(EXPLORERS["forest"])
codewords = shown(EXPLORERS["codewords"])
wrong_coin = shown(EXPLORERS["wrong_coin"])


def workbench(source: Any = "weather", target: Any = None) -> "Live":
    """A tree for any table: a bundled one's name, a path or a DataFrame. `target` is its class."""
    from teachlib.classroom.workbench.widget import live  # it imports scikit-learn, slowly

    return live(source, target)


def __getattr__(name: str) -> Any:
    """An explorer that a teacher's course.py has added."""
    if name not in EXPLORERS:
        names = ", ".join(EXPLORERS)
        raise AttributeError(
            say("There is no explorer {name!r}. Choose from {names}.", name=name, names=names)
        )
    return shown(EXPLORERS[name])


def __dir__() -> list[str]:
    return [*EXPLORERS, "workbench"]
