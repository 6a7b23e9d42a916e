"""Made-up tables for sheets. A seed picks by position, so changing this list changes sheets."""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from teachlib.course.practice.deals import Deal, Shape, pick, some
from teachlib.words import later


class Story(NamedTuple):
    title: later
    text: later  # a translation also explains the columns and values, which stay as they are
    features: dict[str, list[str]]
    target: str
    amount: tuple[str, range]  # a numeric column, for the sheets on thresholds


STORIES = [
    Story(
        later("the seedlings"),
        later("A gardener sowed a seed in each of several pots, and noted which ones sprouted."),
        {"soil": ["clay", "loam", "sand"], "light": ["shade", "sun"], "water": ["daily", "weekly"]},
        "sprouted",
        ("depth_mm", range(4, 32, 4)),
    ),
    Story(
        later("the fussy cat"),
        later("A cat turns down some of its dinners, and its owner wants to know the rule."),
        {
            "bowl": ["glass", "steel"],
            "food": ["beef", "chicken", "fish"],
            "served": ["cold", "warm"],
        },
        "eaten",
        ("grams", range(40, 110, 10)),
    ),
    Story(
        later("the school bus"),
        later("A student kept a record of the mornings on which the bus was late."),
        {
            "traffic": ["heavy", "light"],
            "driver": ["new", "regular"],
            "sky": ["clear", "fog", "rain"],
        },
        "late",
        ("passengers", range(12, 54, 6)),
    ),
    Story(
        later("the film club"),
        later("A film club wants to know which screenings fill the hall."),
        {
            "genre": ["comedy", "drama", "horror"],
            "day": ["friday", "sunday"],
            "length": ["long", "short"],
        },
        "full",
        ("price", range(4, 11)),
    ),
    Story(
        later("the bakery"),
        later("A baker tried several ways to make a loaf, and noted which ones rose."),
        {
            "yeast": ["dried", "fresh"],
            "flour": ["rye", "spelt", "wheat"],
            "kitchen": ["cool", "warm"],
        },
        "rose",
        ("minutes", range(30, 100, 10)),
    ),
    Story(
        later("the angler"),
        later("An angler wrote down each trip, and whether it ended with a catch."),
        {"time": ["dawn", "dusk"], "bait": ["bread", "worm"], "place": ["canal", "lake", "river"]},
        "catch",
        ("hours", range(1, 8)),
    ),
]


def from_a_story(dice: random.Random, shape: Shape) -> Iterator[Deal]:
    story, n_rows = pick(dice, STORIES), pick(dice, [8, 9, 10])
    cases = list(product(*story.features.values()))
    while True:
        rows = sorted(cases, key=lambda _: dice.random())[:n_rows]
        rows += some(dice, cases, shape.n_held_out)
        table = dict(zip(story.features, map(list, zip(*rows, strict=True)), strict=True))
        if shape.n_categories < len(table):
            table = {name: table[name] for name in some(dice, list(table), shape.n_categories)}
        if shape.n_amounts:
            name, values = story.amount
            table = {name: [pick(dice, values) for _ in rows]} | table
        table[story.target] = [pick(dice, ["yes", "no"]) for _ in rows]
        yield Deal(str(story.title), str(story.text), table)
