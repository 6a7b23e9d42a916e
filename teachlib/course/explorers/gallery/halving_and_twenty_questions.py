"""Explorers of finding one animal by asking questions."""

import math
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.data import ID3, Data
from teachlib.learning.reasons import find_node
from teachlib.measures import entropy_of_counts
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, HEIGHT, PAPER, PURPLE, SMALL, WIDTH, Drawing
from teachlib.words import later, plural, say

ANIMALS = range(1, 65)
TURNS, UNANSWERED = ["first", "second", "third"], "…"


def _halves(animals: int) -> list[int]:
    """How many are left after each question, when the answer is always the larger half."""
    left = [animals]
    while left[-1] > 1:
        left.append(math.ceil(left[-1] / 2))
    return left


@explorer(later("Drag the point up the stairs."), animals=Slider(later("animals"), ANIMALS, 8))
def halving(animals: int) -> Picture:
    """How many yes/no questions it takes to find one animal among many."""
    left = _halves(animals)
    stairs = Plot(
        Axis(say("animals"), [1, 8, 16, 32, 64]), Axis(say("questions needed"), range(7), (0, 6.5))
    )
    xs = np.repeat(2 ** np.arange(7), 2)[:-1]
    stairs.curve(xs, np.repeat(np.arange(7), 2)[1:], PURPLE)
    stairs.drag(say("animals"), stairs.track("animals", ANIMALS))
    stairs.handle(animals, len(left) - 1, PURPLE)
    questions = plural(len(left) - 1, "{n} question", "{n} questions")
    stairs.note(animals, len(left) - 1, questions)
    caption = say(
        "If each question halves what is left, one animal in {animals} is found in at most "
        "{questions}.",
        animals=animals,
        questions=questions,
    )
    alt = say("A staircase: the questions needed go up by one whenever the animals double.")
    return figure(caption, _herds(left), stairs.drawn(alt))


def _herds(left: list[int]) -> Drawing:
    """A pile of dots for each question asked. The grey ones are about to be ruled out."""
    floor, room = HEIGHT - 50, (WIDTH - 10) / max(len(left), 3)
    abreast = math.ceil(math.sqrt(left[0]) / 2)
    size = min(0.8 * room / abreast, (floor - 50) / math.ceil(left[0] / abreast), 46)
    key = {say("still possible"): PURPLE, say("ruled out next"): GREY}
    parts = [svg.legend(key.items(), 30, WIDTH)[0]]
    for asked, (count, kept) in enumerate(zip(left, [*left[1:], 1], strict=True)):
        middle = WIDTH / 2 + room * (asked - (len(left) - 1) / 2)
        dots = []
        for animal in range(count):
            level, seat = divmod(animal, abreast)
            x = middle + size * (seat - (min(abreast, count) - 1) / 2)
            colour, opacity = (PURPLE, 1) if animal < kept else (GREY, 0.45)
            dots.append(
                svg.dot(x, floor - size * (level + 0.5), colour, size * 0.43, opacity=opacity)
            )
        top = floor - size * math.ceil(count / abreast)
        dots.append(svg.text(middle, top - 5, count, font_weight=600))
        dots.append(svg.text(middle, floor + 22, asked, font_size=SMALL))
        parts.append(marks.named(f"after {asked}", "".join(dots)))
    parts.append(svg.line([(5, floor + 2), (WIDTH - 5, floor + 2)], GREY, 1.5))
    parts.append(svg.text(WIDTH / 2, HEIGHT - 7, say("questions asked")))
    return Drawing(WIDTH, HEIGHT, parts, say("Animals left after each question: {left}", left=left))


@cache
def _root() -> Node:
    return Data.own("animals").fit(ID3).root


@explorer(
    later("Click yes or no under the green question. To go back, click an earlier question."),
    **{turn: Menu(turn, [UNANSWERED, "yes", "no"], UNANSWERED, hidden=True) for turn in TURNS},
)
def twenty_questions(first: str, second: str, third: str) -> Picture:
    """Think of an animal, and answer a tree's questions."""
    root, answers = _root(), [first, second, third, UNANSWERED]
    answers = answers[: answers.index(UNANSWERED)]
    here = find_node(root, answers)
    left = ", ".join(here.counts)
    if here.is_leaf:
        caption = say(
            "Your animal is the {animal}! Three answers were enough to tell eight apart.",
            animal=left,
        )
    else:
        caption = say(
            "It could be: {animals}. Question {n}: {question}, yes or no?",
            animals=left,
            n=len(answers) + 1,
            question=here.column,
        )
    parts = [_branch(node, here) for node in root.walk() if node.parent]
    parts += [_box(node, here) for node in root.walk()]
    x, y, width, height = _frame(here)
    ring = svg.rect(x - width / 2, y, width, height, "none", rx=9, stroke=GREEN, stroke_width=4)
    alt = say("A tree. {caption}", caption=caption)
    return figure(caption, Drawing(WIDTH, HEIGHT, [*parts, marks.named("here", ring)], alt))


def _answers(node: Node) -> marks.Settings:
    answers = [condition.value for condition in node.path()] + [UNANSWERED] * len(TURNS)
    return dict(zip(TURNS, answers, strict=False))


def _frame(node: Node) -> tuple[float, float, float, float]:
    """Its middle, top, width and height. The leaves stand in two rows, so that a phone has room."""
    x, depth = WIDTH / 2, len(node.path())
    for level, condition in enumerate(node.path(), 1):
        x += (1 if condition.value == "yes" else -1) * [0, 100, 50, 14][level]
    if node.is_leaf:
        is_yes = node.path()[-1].value == "yes"
        return x, 243 + 44 * is_yes, 71, 40
    return x, 3 + 80 * depth, 150 if depth < 2 else 92, 42


def _branch(node: Node, here: Node) -> str:
    parent, answer = node.parent or node, node.path()[-1].value
    (from_x, from_y, _, height), (x, y, _, _) = _frame(parent), _frame(node)
    is_taken, is_next = here in node.walk(), parent is here
    start = from_y + height
    at = from_x + (x - from_x) * (1.75 if node.is_leaf else 0.6)
    way = [(from_x, start), (at, start + 19), (at if node.is_leaf else x, y)]
    shapes = svg.line(way, GREEN if is_taken else GREY, 4 if is_taken else 1.5)
    fill, edge = ("#007a59", GREEN) if is_next else (PAPER, GREEN if is_taken else GREY)
    pill = svg.rect(at - 21, start + 6, 42, 26, fill, rx=13, stroke=edge, stroke_width=1.5)
    pill += svg.text(at, start + 24, answer, fill="#fff" if is_next else svg.INK)
    if here in parent.walk():  # the next answer, or another go at an earlier one
        reach = svg.rect(at - 24, start, 48, 38, "none", pointer_events="all")
        pill = marks.clickable(reach + pill, f"{parent.column}? {answer}", _answers(node))
    return _faded(shapes + pill, node, here)


def _box(node: Node, here: Node) -> str:
    x, y, width, height = _frame(node)
    fill = svg.rect(x - width / 2, y, width, height, PAPER, rx=9, stroke=GREY, stroke_width=1.5)
    if node.is_leaf:
        fill += svg.rect(x - width / 2, y, width, height, svg.ORANGE, rx=9, opacity=0.25)
    title = node.prediction if node.is_leaf else f"{node.column}?"
    words = svg.text(x, y + 17, title, font_size=SMALL, font_weight=600)
    doubt = f"H = {entropy_of_counts(node.counts.values()):.0f}"
    box = fill + words + svg.text(x, y + 34, doubt, font_size=SMALL)
    if here in node.walk() and node is not here:
        box = marks.clickable(box, say("go back to {question}", question=title), _answers(node))
    return _faded(box, node, here)


def _faded(shapes: str, node: Node, here: Node) -> str:
    """What the answers have ruled out is faint."""
    is_possible = node in here.walk() or here in node.walk()
    return shapes if is_possible else svg.tag("g", shapes, opacity=0.35)
