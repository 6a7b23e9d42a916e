"""Explorers of questions and information."""

import math

import numpy as np

from teachlib import measures
from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.recipes import explorer
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import BLUE, GREY, HEIGHT, INK, ORANGE, PURPLE, SMALL, WIDTH, Drawing
from teachlib.words import later, plural, say

ANIMALS = range(1, 65)
CHANCES = steps(0, 1, 0.01)
QUARTERS = [0, 0.25, 0.5, 0.75, 1]
HEADS, TAILS = later("heads"), later("tails")
COIN = {HEADS: BLUE, TAILS: ORANGE}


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


@explorer(
    later("Drag either point along the curve."),
    p=Slider(later("chance of heads, p"), CHANCES, 0.25, "{:.2f}"),
)
def information(p: float) -> Picture:
    """The surprise of each side of a coin."""
    surprise = Axis(say("surprise (bits)"), range(8), (0, 7.4))
    plot = Plot(Axis(say("probability of the outcome"), QUARTERS), surprise, COIN)
    xs = np.geomspace(2**-7.4, 1, 60)
    plot.curve(xs, measures.information(xs), INK)
    tracks = {
        TAILS: plot.track("p", CHANCES, at=1 - np.array(CHANCES)),
        HEADS: plot.track("p", CHANCES),
    }
    plot.drag(say("chance of heads"), tracks[HEADS])
    sentences = {}
    for side, chance in sorted([(HEADS, p), (TAILS, 1 - p)], key=lambda pair: pair[1]):
        bits, colour = measures.information(chance), COIN[side]
        if chance == 0:
            plot.curve([0, 0, -0.02, 0.02, 0], [0, 7.4, 7, 7, 7.4], colour, 4)
            plot.note(0.02, 7, say("{side}: no upper limit", side=side), below=True)
            sentences[side] = say(
                "As {side} becomes impossible, its surprise grows without limit.", side=side
            )
        else:
            plot.curve([chance, chance, 0], [0, bits, bits], colour, 2, **DASHED)
            plot.handle(chance, bits, colour, say("chance of {side}", side=side), tracks[side])
            plot.note(chance, bits, f"{side} {bits:.2f}")
            sentences[side] = say(
                "{side} has probability {chance:.2f} and surprise {bits:.2f} bits.",
                side=str(side).title(),
                chance=chance,
                bits=bits,
            )
    caption = " ".join(sentences[side] for side in COIN)
    alt = say("The curve of -log2 p, falling to 0 at p = 1.")
    return figure(caption, plot.drawn(f"{alt} {caption}"))
