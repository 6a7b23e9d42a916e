"""The explorer of C4.5's three choices at a node: keep, replace by a leaf, or raise a branch."""

import math
from typing import NamedTuple

from teachlib.course.explorers.controls import Slider, Switch
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.panels import candidate
from teachlib.learning.pruning import MARGIN
from teachlib.measures import pessimistic_errors
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, PAPER, SMALL, Drawing, class_colour
from teachlib.words import later, say

WIDTH, HEIGHT, LEVEL, N_WINDY = 280, 325, 66, 4
CHOICES = {"Keep": later("Keep"), "Replace": later("Replace"), "Raise": later("Raise")}
VERDICTS = {
    "Keep": later("C4.5 keeps the subtree."),
    "Replace": later("C4.5 replaces the subtree by a leaf."),
    "Raise": later("C4.5 raises the branch."),
}


class Day(NamedTuple):
    game: bool
    windy_number: int = 0  # from 1, on the windy days only


DRY = [Day(True)] * 6 + [Day(False)]  # the 12 days with no wind
HUMID = [Day(True)] * 2 + [Day(False)] * 3


@explorer(
    later("Each mark is a training day. Click a square to change how many windy days had a game."),
    games=Slider(later("windy days with a game"), range(N_WINDY + 1), 0),
    humid=Switch(later("the windy days are humid"), start=True),
)
def replace_or_raise(games: int, humid: bool) -> Picture:
    """One node of 16 rows: as a subtree, as a leaf, and with its largest branch raised."""
    windy = [Day(number <= games, number) for number in range(1, N_WINDY + 1)]
    raised = [DRY, HUMID + windy] if humid else [DRY + windy, HUMID]
    leaves = {"Keep": [DRY, HUMID, windy], "Replace": [DRY + HUMID + windy], "Raise": raised}
    charges = {choice: sum(map(_charge, piles)) for choice, piles in leaves.items()}
    winner = "Keep"
    if charges["Replace"] <= min(charges.values()) + MARGIN:
        winner = "Replace"
    elif charges["Raise"] <= charges["Keep"] + MARGIN:
        winner = "Raise"
    shapes = {
        "Keep": _question(say("windy?"), 165, 0, (97, 233))
        + _question(say("humid?"), 97, 1, (50, 144))
        + "".join(map(_leaf, leaves["Keep"], (50, 144, 233), (2, 2, 1))),
        "Replace": _leaf(leaves["Replace"][0], 140, 0),
        "Raise": _question(say("humid?"), 140, 0, (80, 200))
        + "".join(map(_leaf, raised, (80, 200), (1, 1))),
    }
    caption = say(
        "The charge is {Keep:.2f} as a subtree, {Replace:.2f} as a leaf, and {Raise:.2f} with the "
        "largest branch raised. {verdict}",
        **charges,
        verdict=VERDICTS[winner],
    )
    return figure(caption, *(_panel(c, charges[c], shapes[c], c == winner) for c in leaves))


def _charge(days: list[Day]) -> float:
    games = sum(day.game for day in days)
    return float(pessimistic_errors(len(days), min(games, len(days) - games), 0.25))


def _panel(choice: str, charge: float, shape: str, wins: bool) -> Drawing:
    heading = say("{choice}: charge {charge:.2f}", choice=CHOICES[choice], charge=charge)
    key = {say("game"): class_colour(0), say("no game"): class_colour(1)}
    return Drawing(WIDTH, HEIGHT, [*candidate(heading, wins, key, WIDTH, HEIGHT), shape], heading)


def _question(words: str, x: float, depth: int, below: tuple[float, float]) -> str:
    top = 48 + LEVEL * depth
    parts = [svg.rect(x - 40, top, 80, 26, PAPER, rx=7, stroke=GREY, stroke_width=1.5)]
    parts.append(svg.text(x, top + 18, words))
    for answer, end in zip([say("no"), say("yes")], below, strict=True):
        points = [(x, top + 26), (x, top + 36), (end, top + 36), (end, top + 46)]
        parts += [svg.line(points, GREY, 1.5), svg.text(end, top + 60, answer, font_size=SMALL)]
    return "".join(parts)


def _leaf(days: list[Day], x: float, depth: int) -> str:
    """A tray of days, three abreast, over its charge. The windy ones are squares."""
    top, height = 48 + LEVEL * depth, 26 * math.ceil(len(days) / 3) + 6
    parts = [svg.rect(x - 42, top, 84, height, GREY, rx=8, opacity=0.18)]
    for seat, day in enumerate(days):
        across, down = x + 26 * (seat % 3 - 1), top + 16 + 26 * (seat // 3)
        colour = class_colour(not day.game)
        if day.windy_number:
            square = svg.rect(across - 12, down - 12, 24, 24, colour, rx=2)
            games = day.windy_number - day.game
            words = say("windy games: {games}", games=games)
            parts.append(marks.clickable(square, words, {"games": games}))
        else:
            parts.append(svg.dot(across, down, colour, 10))
    return "".join([*parts, svg.text(x, top + height + 19, f"{_charge(days):.2f}")])
