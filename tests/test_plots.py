import datetime as dt
import json
import subprocess
from io import BytesIO
from itertools import combinations
from shutil import which
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread

from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.charts.room import Area, Room, spaced
from teachlib.pictures.page import figure


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ([172, 231], ["180", "200", "220"]),
        ([0, 1], ["0", "1"]),
        ([0.1, 0.45], ["0.1", "0.2", "0.3", "0.4"]),
        ([-3.5, None, 4, float("inf")], ["-2", "0", "2", "4"]),
        ([1e-9, 4e-9], ["1e-9", "2e-9", "3e-9", "4e-9"]),
        ([1000.001, 1000.004], ["1000.001", "1000.002", "1000.003", "1000.004"]),
        ([0, 3e12], ["0", "1e+12", "2e+12", "3e+12"]),
        ([4, 4], ["2", "3", "4", "5", "6"]),
        ([dt.date(2001, 5, 1), dt.date(2019, 1, 1)], ["2005", "2010", "2015"]),
        ([dt.date(2024, 1, 20), dt.date(2024, 5, 3)], ["2024-02", "2024-03", "2024-04", "2024-05"]),
        (
            [dt.datetime(2024, 1, 1, 9), dt.datetime(2024, 1, 1, 12)],
            ["09:00", "10:00", "11:00", "12:00"],
        ),
        ([dt.timedelta(1), dt.timedelta(4)], ["1 day", "2 days", "3 days", "4 days"]),
    ],
)
def test_ticks_are_round_values(values, names):
    assert list(Axis.covering("x", values).ticks.values()) == names


@given(
    st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=3)
    | st.lists(
        st.datetimes(dt.datetime(1700, 1, 1), dt.datetime(2200, 1, 1)), min_size=1, max_size=3
    )
    | st.lists(st.timedeltas(dt.timedelta(-9999), dt.timedelta(9999)), min_size=1, max_size=3)
)
def test_any_values_lie_on_their_axis_among_distinct_ticks(values):
    axis = Axis.covering("x", values)
    assert all(0 <= axis.scale(value, 0, 1) <= 1 for value in [*values, *axis.ticks])
    assert len(set(axis.ticks.values())) == len(axis.ticks) > 0
    Plot(axis, axis).drawn("any")


@given(st.lists(st.tuples(st.floats(0, 300), st.floats(0, 200)), max_size=12))
def test_labels_stay_inside_and_apart(points):
    room = Room(Area(0, 0, 300, 200))
    spots = [spot for x, y in points if (spot := room.find(x, y, 60, 20, 9, below=False))]
    assert len(spots) >= min(len(points), 2)
    assert all(30 <= x <= 270 and 10 <= y <= 190 for x, y in spots)
    assert all(
        abs(x - u) > 59.99 or abs(y - v) > 19.99 for (x, y), (u, v) in combinations(spots, 2)
    )


def test_a_label_steps_off_a_line():
    room = Room(Area(0, 0, 300, 200))
    room.add_line(np.array([0, 300]), np.array([80, 80]))
    assert abs(room.find(150, 100, 60, 20, 9, below=False)[1] - 80) > 10


def test_crowded_ticks_thin_out_evenly():
    assert spaced([0, 10, 20, 30, 40], [15] * 5) == [0, 2, 4]


def test_words_stay_text_in_marks_and_plots():
    awkward = "\"'><b>&"
    plot = Plot(Axis(awkward, {0: awkward, 1: "b"}), Axis(awkward, [0, 1]), {awkward: "red"})
    plot.note(0, 0, awkward)
    plot.parts.append(
        marks.named(awkward, marks.clickable("", awkward, {awkward: dt.date(2020, 1, 2)}))
    )
    picture = figure(awkward, plot.drawn(awkward), buttons=marks.button(awkward, None))
    assert "<b>" not in picture.html + picture.still
    mark = ElementTree.fromstring(picture.html).find(".//*[@data-sets]")
    assert json.loads(mark.get("data-sets")) == {awkward: "2020-01-02"}


@pytest.mark.skipif(
    not which("rsvg-convert"), reason="needs rsvg-convert (apt install librsvg2-bin)"
)
def test_a_file_has_plain_colours_that_another_program_draws():
    colours = [svg.INK, svg.PAPER, svg.class_colour(0)]
    file = svg.Drawing(
        4, 1, [svg.rect(x, 0, 1, 1, colour) for x, colour in enumerate(colours)], "dots"
    ).file()
    assert "var(" not in file and "style" not in file
    pixels = imread(BytesIO(subprocess.check_output(["rsvg-convert"], input=file.encode())))
    drawn = [bytes(np.rint(255 * pixel[:3]).astype(np.uint8)).hex() for pixel in pixels[0]]
    assert drawn == ["1d2329", "ffffff", "1f83c9", "ffffff"]
