"""The explorer of how two columns share their joint entropy."""

from teachlib import measures
from teachlib.course.explorers.controls import Menu
from teachlib.course.explorers.registry import explorer
from teachlib.pictures import svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, HEIGHT, INK, PURPLE, WIDTH, Drawing
from teachlib.reading.bundled import bundled
from teachlib.words import later, say


@explorer(
    later("Y is the result. Choose the column X."),
    column=Menu(later("X is"), ["height", "house", "character"], "character"),
)
def chain_rule(column: str) -> Picture:
    """The joint entropy of two columns as one bar, which can be read from either end."""
    dates = bundled("matchmaking")
    x, y = dates[column].tolist(), dates["result"].tolist()
    of_x, of_y, joint = map(measures.entropy, [x, y, zip(x, y, strict=True)])

    def at(bits: float) -> float:
        return 10 + 198 * bits  # the same scale for every column

    def brace(start: float, end: float, name: str, tips: float, back: float) -> str:
        left, right = at(start) + 2, at(end) - 2
        corners = [(left, tips), (left, back), (right, back), (right, tips)]
        top = back - 28 if back < tips else back + 20
        return (
            svg.line(corners, INK, 1.5)
            + svg.text((left + right) / 2, top, name, font_weight=600)
            + svg.text((left + right) / 2, top + 19, f"{end - start:.3f}")
        )

    key = [(say("only X"), GREY), (say("shared"), GREEN), (say("only Y"), PURPLE)]
    edges = [0, joint - of_y, of_x, joint]
    parts = [svg.legend(key, 10, WIDTH)[0]]
    for (_, colour), start, end in zip(key, edges, edges[1:], strict=False):
        parts.append(svg.rect(at(start), 120, at(end) - at(start), 64, colour))
    parts += [
        brace(0, of_x, "H(X)", 114, 104),
        brace(of_x, joint, "H(Y | X)", 114, 104),
        brace(0, joint - of_y, "H(X | Y)", 190, 200),
        brace(joint - of_y, joint, "H(Y)", 190, 200),
        brace(0, joint, "H(X, Y)", 256, 266),
    ]
    caption = say(
        "H({column}, result) = {of_x:.3f} + {rest:.3f} ≈ {joint:.3f} bits. The two columns "
        "share {shared:.3f} bits.",
        column=column,
        of_x=of_x,
        rest=joint - of_x,
        joint=joint,
        shared=of_x + of_y - joint,
    )
    return figure(caption, Drawing(WIDTH, HEIGHT, parts, caption))
