"""The explorer of how many questions it takes to find one animal."""

import math

import numpy as np

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import explorer
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, PURPLE, SMALL, WIDTH, Drawing
from teachlib.words import later, plural, say

ANIMALS = range(1, 65)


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
