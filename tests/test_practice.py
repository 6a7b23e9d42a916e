import csv
import hashlib
import math
from collections import Counter
from itertools import pairwise

import pytest
from pytest import approx

import teachlib as tl
from teachlib.course.practice.sheets import TOPICS
from teachlib.teaching.worksheets import main
from tests.oracles import by_hand, textbook

OWN = [(seed, table) for seed in range(4) for table in ("penguins", "watermelon_numeric")]


@pytest.mark.parametrize(("seed", "table"), [(seed, None) for seed in range(200)] + OWN)
def test_the_key_equals_an_independent_calculation(seed, table):
    sheet = tl.practice(seed, table=table)
    *features, target = sheet.table
    rows = sheet.table.to_dict("records")

    def gains(rows):
        return {
            name: by_hand.gain([r[target] for r in rows], [r[name] for r in rows])
            for name in features
        }

    tree, y = by_hand.id3(rows, target), list(sheet.table[target])
    [root] = tree
    branch = min(value for value, below in tree[root].items() if isinstance(below, dict))
    expected = [
        by_hand.entropy(y),
        by_hand.conditional_entropy(y, list(sheet.table[features[0]])),
        *gains(rows).values(),
        root,
        next(iter(tree[root][branch])),
        tree,
        gains(rows)[root] / by_hand.entropy(list(sheet.table[root])),
    ]
    assert f"{root} = {branch}" in sheet.questions[6].working
    key = repr(sheet.key).splitlines()
    for number, answer in enumerate(expected, 1):
        if isinstance(answer, float):
            assert sheet.answers[number] == approx(answer, abs=1e-9)
            assert f"{sheet.answers[number]:.3f}" in key[number - 1]
            assert sheet.check(number, answer + 0.1).correct is False
        assert sheet.check(number, answer).correct

    waiting = [(tree, rows)]
    while waiting:
        subtree, here = waiting.pop()
        [(column, branches)] = subtree.items()
        second, best = sorted(gains(here).values())[-2:]
        assert best - second > 0.019
        waiting += [
            (t, [r for r in here if r[column] == v])
            for v, t in branches.items()
            if isinstance(t, dict)
        ]


def records(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def thresholds_by_hand(sheet, rows, features, target):
    (x, other), y = ([r[name] for r in rows] for name in features), [r[target] for r in rows]
    gains = {(a + b) / 2: by_hand.gain(y, [v <= a for v in x]) for a, b in pairwise(sorted(set(x)))}
    best, asked = max(gains, key=gains.get), float(sheet.questions[2].text.split()[-1][:-1])
    tree = textbook.id3([(r, 1) for r in rows], target, "gain", "value", 9)
    trial = by_hand.gain(y, [v <= asked for v in x])
    left = gains[best] - math.log2(len(gains)) / len(y)
    return [by_hand.entropy(y), len(gains), trial, best, gains[best], by_hand.gain(y, other), tree, left]  # fmt: skip


def gaps_by_hand(sheet, rows, features, target):
    gappy, other = features
    known, gaps = ([r for r in rows if (r[gappy] is None) == lacks] for lacks in (False, True))
    x, y = [r[gappy] for r in known], [r[target] for r in known]
    gain = by_hand.gain(y, x) * len(known) / len(rows)
    shares = {value: x.count(value) / len(x) for value in sorted(set(x))}
    parts = {v: [(r, 1) for r in known if r[gappy] == v] + [(r, p) for r in gaps] for v, p in shares.items()}  # fmt: skip
    [asked] = [v for v in shares if sheet.questions[4].text.endswith(f" = {v}?")]
    wanted, chance = max(r[target] for r in rows), 0
    assert sheet.questions[6].text.endswith(f"{other} = {rows[0][other]}. What is its probability of {target} = {wanted}?")  # fmt: skip
    for value, part in parts.items():
        if len(textbook.classes(part, target)) > 1 and len({r[other] for r, _ in part}) > 1:
            part = [(r, w) for r, w in part if r[other] == rows[0][other]]
        chance += shares[value] * textbook.classes(part, target)[wanted] / textbook.size(part)
    return [
        by_hand.entropy(y),
        gain,
        gain / by_hand.entropy([r[gappy] for r in rows]),
        by_hand.gain([r[target] for r in rows], [r[other] for r in rows]),
        shares[asked],
        textbook.bits(textbook.classes(parts[asked], target).values()),
        chance,
    ]


def pruning_by_hand(sheet, rows, features, target):
    held_out, seen = records(sheet.validation), {}

    def n_right(tree, tests):
        if not isinstance(tree, dict):
            return sum(r[target] == tree for r in tests)
        [(c, branches)] = tree.items()
        return sum(n_right(t, [r for r in tests if r[c] == v]) for v, t in branches.items())

    def prune(tree, rows, tests, path):
        if not isinstance(tree, dict):
            return tree
        [(c, branches)], leaf = tree.items(), textbook.majority(Counter(r[target] for r in rows))
        seen[", ".join(path)] = n_right(leaf, tests), Counter(r[c] for r in rows), rows
        tree = {c: {v: prune(t, *([r for r in part if r[c] == v] for part in (rows, tests)), [*path, f"{c} = {v}"]) for v, t in branches.items()}}  # fmt: skip
        return leaf if n_right(leaf, tests) > n_right(tree, tests) else tree

    tree = by_hand.id3(rows, target)
    pruned = prune(tree, rows, held_out, [])
    [(as_leaf, sizes, here)] = [v for path, v in seen.items() if f"at {path} became" in sheet.questions[1].text]  # fmt: skip
    subtree = sum(n * (1 - 0.25 ** (1 / n)) for n in sizes.values())
    n, z = len(here), 0.67449
    f = (n - max(Counter(r[target] for r in here).values()) + 0.5) / n
    leaf = n * (f + z * z / (2 * n) + z * math.sqrt(f / n - f * f / n + z * z / (4 * n * n))) / (1 + z * z / n)  # fmt: skip
    assert f"charged {leaf:.3f}." in sheet.questions[5].text
    verdict = "replace" if leaf <= subtree + 0.1 else "keep"
    return [n_right(tree, held_out) / 5, as_leaf, pruned, n_right(pruned, held_out) / 5, subtree, verdict]  # fmt: skip


def gini_by_hand(sheet, rows, features, target):
    def gini(rows):  # the chance that two draws differ
        return sum(a[target] != b[target] for a in rows for b in rows) / len(rows) ** 2

    def tests(rows):
        """(what is left, column, the two sides), the best first."""
        found = []
        for c in features:
            for v in {r[c] for r in rows}:
                sides = [[r for r in rows if (r[c] == v) == side] for side in (True, False)]
                if all(sides):
                    found.append((sum(len(s) * gini(s) for s in sides) / len(rows), c, sides))
        return sorted(found, key=lambda test: test[0])

    def n_leaves(rows):
        return sum(map(n_leaves, tests(rows)[0][2])) if gini(rows) and tests(rows) else 1

    _, root, sides = tests(rows)[0]
    [mixed] = filter(gini, sides)
    least = [min(left for left, c, _ in tests(rows) if c == name) for name in features]
    return [gini(rows), *least, root, tests(mixed)[0][1], n_leaves(rows)]


@pytest.mark.parametrize(("seed", "table"), [(seed, None) for seed in range(25)] + OWN)
@pytest.mark.parametrize("topic", list(TOPICS)[1:])
def test_the_keys_of_the_later_topics_equal_an_independent_calculation(topic, seed, table):
    sheet = tl.practice(seed, topic, table)
    *features, target = sheet.table
    expected = globals()[f"{topic}_by_hand"](sheet, records(sheet.table), features, target)
    assert len(expected) == len(sheet.questions) and "<svg" in sheet.key.html
    for number, answer in enumerate(expected, 1):
        if isinstance(answer, float | int):
            assert sheet.answers[number] == approx(answer, abs=1e-9)
            assert sheet.check(number, answer + 0.3).correct is False
            answer = round(answer, 5)
        assert sheet.check(number, answer).correct


def test_a_seed_keeps_its_sheet_on_every_topic_and_table():
    sheets = [tl.practice(seed, topic, table) for topic in TOPICS for seed in range(3) for table in (None, "penguins")]  # fmt: skip
    tables = "".join(sheet.table.to_csv(lineterminator="\n") for sheet in sheets)
    assert hashlib.sha256(tables.encode()).hexdigest()[:16] == "93fae74d779876e1"


def test_a_sheet_takes_real_rows_and_leaves_out_a_column_of_names():
    table = tl.load("weather")
    named = table.assign(day=[f"day {n}" for n in range(14)])
    for seed in range(5):
        dealt = tl.practice(seed, table=named, target="play").table
        real = Counter(map(tuple, table[list(dealt)].astype(str).to_numpy()))
        assert not Counter(map(tuple, dealt.to_numpy())) - real


def test_a_table_that_gives_no_sheet_is_refused_with_the_reason(tmp_path):
    weather = tl.load("weather")
    for topic, table, why in [
        ("thresholds", weather, "column of numbers"),
        ("id3", weather[:4], "needs 6 rows"),
        ("id3", weather.iloc[:, -2:], "two columns"),
        ("id3", weather.assign(size=0.5), "continuous"),
        ("id3", weather.assign(play="yes"), "only one class"),
        ("gaps", weather.assign(**{name: weather[name][:5] for name in list(weather)[:-1]}), "No few rows"),
        ("trees", None, "topic must be"),
    ]:  # fmt: skip
        with pytest.raises(ValueError, match=why):
            tl.practice(1, topic, table)
    with pytest.raises(SystemExit, match="absent.csv"):
        main(["1", str(tmp_path / "out"), "--table", str(tmp_path / "absent.csv")])
    assert not (tmp_path / "out").exists()


def test_a_tree_may_be_written_with_numbers_or_loosely_spelt_cuts():
    sheet = tl.practice(1, "thresholds")
    tree = str(sheet.answers[7]).replace("<= ", "≤").replace("> ", ">")
    assert sheet.check(7, eval(tree)).correct
    sheet = tl.practice(1, table=tl.load("weather").apply(lambda column: column.factorize()[0]))
    tree = str(sheet.answers[8]).replace("'0'", "0").replace("'1'", "1")
    assert sheet.check(8, eval(tree)).correct


def test_one_csv_has_every_answer_and_a_teachers_text_stays_text(tmp_path):
    table = tl.load("weather").set_axis(["=1+1", "<b>", "007", "风", "play"], axis=1)
    table.to_csv(tmp_path / "mine.csv", index=False)
    main(["4", str(tmp_path), "--first", "7", "--table", str(tmp_path / "mine.csv")])
    with (tmp_path / "answers_mine_7-10.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    sheets = {seed: tl.practice(seed, table=tmp_path / "mine.csv") for seed in range(7, 11)}
    assert len(rows) == 36 and "\t=1+1" in [row["answer"] for row in rows]
    for row in rows:
        answer = eval(row["answer"].strip()) if row["number"] == "8" else row["answer"].strip()
        assert sheets[int(row["sheet"])].check(int(row["number"]), answer).correct
    assert "“<b>" not in (tmp_path / "keys_mine_7-10.html").read_text("utf-8")


def test_a_seed_always_gives_the_same_sheet_and_seeds_differ():
    tables = [tl.practice(seed).table.to_csv(lineterminator="\n") for seed in range(60)]
    assert len(set(tables)) == 60
    # Sheets that were handed out must keep their keys, so this fingerprint must never change.
    assert hashlib.sha256("".join(tables).encode()).hexdigest()[:16] == "2c05f03d6e85bc08"


def test_feedback_on_a_tree_points_at_the_branch():
    sheet = tl.practice(1)
    assert "soil = clay" in sheet.check(8, {"soil": {"clay": "yes"}}).message
    assert sheet.check(8).correct is None
    with pytest.raises(ValueError, match="1 to 9"):
        sheet.check(0, 1)
    with pytest.raises(ValueError, match="seed"):
        tl.practice("one")


def test_the_command_writes_sheets_and_keys_and_spares_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for _ in range(2):
        main(["3", str(tmp_path)])
    sheets, keys = (tmp_path / f"{kind}_1-3.html" for kind in ("sheets", "keys"))
    assert sheets.read_bytes().count(b"<section>") == keys.read_bytes().count(b"Key to Sheet") == 3
    assert b"Answer" not in sheets.read_bytes()
    keys.write_text("edited")
    with pytest.raises(SystemExit, match="keys_1-3.html"):
        main(["3", str(tmp_path)])
    assert (keys.read_text(), (tmp_path / "notes.txt").read_text()) == ("edited", "mine")
