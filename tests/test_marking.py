import csv
import io
import json
import math
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

import teachlib as tl
from teachlib.course.exercises import EXERCISES, Number, slips
from teachlib.course.practice.sheets import TOPICS
from teachlib.reading.bundled import packaged
from teachlib.teaching.marking.command import main
from tests.hand_ins import notebook, site_file

COIN = -0.9 * math.log2(0.9) - 0.1 * math.log2(0.1)
RIGHT, IN_NATS = (notebook(tl.check("bent_coin", x)) for x in (COIN, COIN * math.log(2)))


def read(out):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    return rows, (out / "report.html").read_text("utf-8")


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def scores(rows):
    return {name: row["right"] for name, row in rows.items()}


@pytest.fixture
def marked(tmp_path):
    def mark(files):
        hand_in(tmp_path / "in", files)
        main([str(tmp_path / "in"), str(tmp_path / "out")])
        return read(tmp_path / "out")

    return mark


def test_a_notebook_that_a_kernel_ran_is_marked_with_its_source(marked):
    cells = [
        "import math, teachlib as tl",
        'tl.check("bent_coin", "0,469")',
        'def entropy(ps):\n    return -sum(p * math.log(p) for p in ps if p)\ntl.check("write_entropy", entropy)',
        'tl.check("spinner_entropy", ...)',
        "tl.practice(1).check(1, 0.881)",
    ]
    saved = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    rows, page = marked({"A.ipynb": nbformat.writes(NotebookClient(saved).execute())})
    wanted = ["bent_coin", "write_entropy (recorded)", "spinner_entropy", "Sheet (id3) question 1", "right", "answered"]  # fmt: skip
    assert [rows["A"][name] for name in wanted] == ["1", "0", "", "1", "2", "3"]
    assert "p * math.log(p) for p in ps" in page and "Recorded verdicts" in page


def test_numbers_and_choices_are_judged_afresh_and_no_code_is_run(marked, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    rows, _ = marked(
        {
            "A.ipynb": IN_NATS.replace('"correct": false', '"correct": true'),
            "B.json": site_file(
                ("bent_coin", "469/1000", None, ""),
                ("spinner_entropy", code, True, "Correct."),
                ("write_entropy", code, True, "Correct."),
                ("sheet-1-6", "light", True, "Correct."),
                ("sheet-1-8", f"answer = {code}", False, "No."),
            ),
        }
    )
    assert rows["A"]["bent_coin"] == "0" and "judged afresh" in rows["A"]["notes"]
    wanted = ["bent_coin", "spinner_entropy", "write_entropy (recorded)", "Sheet (id3) question 6", "Sheet (id3) question 8 (recorded)"]  # fmt: skip
    assert [rows["B"][name] for name in wanted] == ["1", "0", "1", "0", "0"]
    assert not (tmp_path / "ran").exists()


def test_every_name_stays_text(marked, tmp_path):
    risky = ["007", "=SUM(1)", "+1", "-2", "@a", "1E5", "3-4", "TRUE", "March 1", "202312345678901234"]  # fmt: skip
    plain = ["张伟", "Lee, J. K", "student01", "O'Neil & co"]
    rows, page = marked({f"{name}.ipynb": RIGHT for name in risky + plain} | {"Zoe\u0301 J. Li/a.ipynb": RIGHT})  # fmt: skip
    assert set(rows) == {*(f"\t{name}" for name in risky), *plain, "Zoé J. Li"}
    assert (tmp_path / "out/gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "O&#39;Neil &amp; co" in page


def test_a_students_text_is_never_markup(marked):
    tags = "<script>alert(1)</script>\ud800"
    entries = [(name, tags, False, tags) for name in ("bent_coin", "write_entropy", tags)]
    _, page = marked({"A.json": site_file(*entries)})
    assert "<script" not in page and page.count("&lt;script") >= 4


def test_bad_hand_ins_are_listed_by_name_and_the_rest_are_marked(marked, capsys):
    lesson = json.loads(next(packaged("notebooks").glob("02*")).read_bytes())
    older = json.loads(RIGHT)
    older["cells"][0]["outputs"][0]["metadata"]["teachlib"] = {"exercise": "bent_coin"}
    bad = {
        "cut.ipynb": (RIGHT[:-40], "damaged"),
        "nothing.ipynb": ("", "damaged"),
        "list.json": ("[1]", "damaged"),
        "deep.json": ("[" * 100_000, "damaged"),
        "types.json": (site_file(("bent_coin", 1, "yes", None)), "damaged"),
        "cleared.ipynb": (json.dumps({"cells": [cell | {"outputs": []} for cell in lesson["cells"]]}), "never run"),
        "older.ipynb": (json.dumps(older), "0.1.0"),
        "newer.ipynb": (RIGHT.replace('"version": 1', '"version": 2'), "newer"),
        "later.json": (site_file(version=2), "newer"),
        "other.json": (site_file(("nobody_set_this", "1", True, ""), ("sheet-trees-1-1", "1", True, "")), "--lessons"),
    }  # fmt: skip
    litter = ["good/.DS_Store", "good/.ipynb_checkpoints/a.ipynb", "__MACOSX/a.ipynb"]
    files = {name: text for name, (text, _) in bad.items()} | dict.fromkeys(litter, "x")
    rows, page = marked(files | {"good/week 1/a.IPYNB": RIGHT, "essay.pdf": "x"})
    assert (rows.pop("good")["notes"], len(rows)) == ("", len(bad))
    said = capsys.readouterr().out
    for file, (_, why) in bad.items():
        name = file.split(".")[0]
        assert why in rows[name]["notes"] and rows[name]["right"] == ""
        assert f"  {name}: " in said and f"<bdi>{name}</bdi>" in page
    assert "essay.pdf" in said and "essay.pdf" in page


def test_doubles_are_listed_and_lose_nothing(marked):
    unanswered = notebook(tl.check("bent_coin"))
    rows, _ = marked(
        {"A/1.ipynb": IN_NATS, "A/2.ipynb": RIGHT, "A/3.ipynb": IN_NATS, "B/1.ipynb": RIGHT}
        | {"B/2.ipynb": unanswered, "C.ipynb": IN_NATS, "C (1).ipynb": RIGHT, "D.ipynb": IN_NATS}
        | {"D.json": site_file(("bent_coin", "0.469", True, "Correct."))}
    )
    assert scores(rows) == {"A": "1", "B": "1", "C": "0", "C (1)": "1", "D": "1"}  # fmt: skip
    assert "A/1.ipynb, A/2.ipynb, A/3.ipynb" in rows["A"]["notes"] and not rows["B"]["notes"]
    assert "second copy" in rows["C (1)"]["notes"] and "D.ipynb, D.json" in rows["D"]["notes"]


@pytest.mark.parametrize("top", ["", "week3/", "./", "week3\\"])
def test_a_zip_of_the_class_is_marked(tmp_path, top):
    own = zipped({"work/a.ipynb": RIGHT, "__MACOSX/work/._a.ipynb": "x", "work/Thumbs.db": "x"})
    files = {"张伟.ipynb": IN_NATS, "B/a.ipynb": RIGHT, "C.zip": own, "D/a.ZIP": own, "E/": ""}
    hand_in(tmp_path, {"week3.zip": zipped({top + name: text for name, text in files.items()})})
    main([str(tmp_path / "week3.zip"), str(tmp_path / "out")])
    rows, _ = read(tmp_path / "out")
    assert scores(rows) == {"B": "1", "C": "1", "D": "1", "E": "", "张伟": "0"}
    assert [row["notes"] for row in rows.values()] == ["", "", "", "The folder is empty.", ""]
    assert {path.name for path in tmp_path.iterdir()} == {"week3.zip", "out"}


def zip_named(name, encoding):
    """It does not say how its names are encoded."""
    spelt = name.encode(encoding)
    return zipped({"#" * len(spelt) + ".ipynb": RIGHT}).replace(b"#" * len(spelt), spelt)


def test_the_names_in_a_class_zip_are_utf_8(tmp_path):
    hand_in(tmp_path, {"in.zip": zip_named("王喆", "utf-8")})
    main([str(tmp_path / "in.zip"), str(tmp_path / "out")])
    assert '"王喆",1,1' in (tmp_path / "out/gradebook.csv").read_text("utf-8")


@pytest.mark.parametrize(("name", "encoding"), [("王喆", "gbk"), ("Hélène", "cp437")])
def test_other_names_matter_only_in_a_class_zip(tmp_path, marked, name, encoding):
    assert scores(marked({"Bo.zip": zip_named(name, encoding)})[0]) == {"Bo": "1"}
    hand_in(tmp_path, {"class.zip": zip_named(name, encoding)})
    with pytest.raises(SystemExit, match="not in UTF-8. Unpack it"):
        main([str(tmp_path / "class.zip"), str(tmp_path / "other")])


def test_bad_zips_are_listed_and_the_rest_are_marked(marked):
    sound = zipped({"a.ipynb": RIGHT}, zipfile.ZIP_STORED)
    locked = bytearray(sound)
    locked[sound.index(b"PK\1\2") + 8] |= 1  # the flag for a password
    bad = {
        "cut": (sound[:-30], "damaged zip"),
        "changed": (sound.replace(b"Correct", b"Cerrect"), "damaged zip"),
        "locked": (bytes(locked), "password"),
        "bzip2": (zipped({"a.ipynb": RIGHT}, zipfile.ZIP_BZIP2), "compression"),
        "large": (zipped(dict.fromkeys(["a.ipynb", "b.ipynb"], " " * 26_000_000)), "over 50 MB"),
        "nested": (zipped({"again.zip": sound}), "unpack it. (nested.zip/again.zip)"),
        "empty": (zipped({}), "empty"),
    }
    rows, _ = marked({f"{name}.zip": content for name, (content, _) in bad.items()} | {"good.zip": sound})  # fmt: skip
    assert scores(rows) == dict.fromkeys(bad, "") | {"good": "1"}
    assert all(why in rows[name]["notes"] for name, (_, why) in bad.items())


def test_the_files_that_moodle_and_blackboard_name_for_a_student_share_a_row(marked):
    other, attempt = notebook(tl.check("spinner_entropy", 1.5)), "w3_bo_attempt_2026-03-01-09-30-00"
    rows, _ = marked(
        {
            "A. Li_41_assignsubmission_file/a.ipynb": RIGHT,
            "A. Li_42_assignsubmission_file_a.ipynb": RIGHT,
            "A. Li_42_assignsubmission_file_b.ipynb": other,
            f"{attempt}_a.ipynb": RIGHT,
            f"{attempt}_b.ipynb": other,
            f"{attempt}.txt": "a receipt",
        }
    )
    assert scores(rows) == {"A. Li_41": "1", "A. Li_42": "2", "w3_bo": "2"}
    assert not any(row["notes"] for row in rows.values())


def test_a_zip_puts_nothing_outside_its_temporary_folder(marked, tmp_path):
    rows, _ = marked({"A.zip": zipped({f"{tmp_path}/in/B.ipynb": RIGHT, f"../../../..{tmp_path}/C.ipynb": RIGHT})})  # fmt: skip
    assert scores(rows) == {"A": "1"} and not list(tmp_path.rglob("*.ipynb"))


def test_a_lesson_in_chinese_is_still_known_when_the_teachers_copy_is_in_english(tmp_path):
    english, chinese = (next(packaged("notebooks").glob(f"{at}02*")) for at in ("", "zh/"))
    cells = json.loads(chinese.read_bytes())["cells"] + json.loads(RIGHT)["cells"]
    hand_in(tmp_path, {f"mine/{english.name}": english.read_bytes(), "mine/Untitled.ipynb": "", "in/A.ipynb": json.dumps({"cells": cells})})  # fmt: skip
    main([str(tmp_path / "in"), str(tmp_path / "out"), "--lessons", str(tmp_path / "mine")])
    assert read(tmp_path / "out")[0]["A"]["notes"] == ""


def test_an_answer_that_was_typed_but_never_run_is_pointed_out(marked):
    saved = json.loads(RIGHT)
    for name, answer in [("spinner_entropy", "1.5"), ("most_entropy", "...")]:
        saved["cells"].append({"cell_type": "code", "source": f'answer = {answer}\ntl.check("{name}", answer)'})  # fmt: skip
    rows, _ = marked({"A.ipynb": json.dumps(saved)})
    assert rows["A"]["notes"].endswith("so these have no mark. (spinner_entropy)")


def test_the_report_ranks_mistakes_and_counts_a_student_once(marked):
    twice = notebook(tl.check("bent_coin", 0.325), tl.check("spinner_entropy", 1.5 * math.log(2)))
    files = {"A.ipynb": twice, "B.ipynb": IN_NATS, "C.ipynb": notebook(tl.check("bent_coin", -COIN))}  # fmt: skip
    files |= {f"{name}.ipynb": notebook(tl.check("bent_coin", 7)) for name in "DEF"}
    _, page = marked(files | {"G.ipynb": RIGHT, "H.ipynb": notebook(tl.check("bent_coin"))})
    assert re.findall(r'class="count">(\d+)</b><div>([^<]+)<br>', page) == [("2", str(slips.NATURAL_LOG)), ("1", str(slips.NO_MINUS))]  # fmt: skip
    assert "1 right, 6 wrong, 1 not answered" in page
    assert re.search(r"<b>3</b>\s*Each answered <code>7</code>", page)


@pytest.mark.parametrize("table", [None, "watermelon_numeric"])
@pytest.mark.parametrize("topic", TOPICS)
def test_sheets_share_their_columns_and_each_is_judged_by_its_own_key(marked, topic, table):
    one, two = (tl.practice(seed, topic, table) for seed in (1, 10**20))
    rows, _ = marked(
        {
            "A.ipynb": notebook(*(one.check(*pair) for pair in one.answers.items())),
            "B.ipynb": notebook(one.check(1, 9), *(two.check(*pair) for pair in two.answers.items())),
            "C.ipynb": notebook(one.check(1, 9)).replace('"correct": false', '"correct": true'),
        }
    )  # fmt: skip
    [number] = [heading for heading in rows["A"] if heading.endswith("number")]
    n = str(len(one.questions))
    assert [(row[number], row["right"]) for row in rows.values()] == [("1", n), (f"\t{10**20}", n), ("1", "0")]  # fmt: skip
    assert "Several sheets" in rows["B"]["notes"] and len(rows["A"]) == int(n) + 6


def test_a_tree_from_the_site_is_judged_afresh(marked):
    tree = f"# mine\nanswer = {tl.practice(1).answers[8]}"
    rows, _ = marked({"A.json": site_file(("sheet-1-8", tree, False, "No."))})
    assert rows["A"]["Sheet (id3) question 8"] == "1"


def test_a_teachers_own_exercises_are_marked(tmp_path):
    cells = [{"cell_type": "markdown", "source": "### Exercise 18.1: Ferns"}, {"cell_type": "code", "source": 'tl.check("ferns", answer)'}]  # fmt: skip
    course = "from teachlib.authoring import *\nexercise('ferns', Number(float(open('n.txt').read()), {3: 'One too few.'}, hint='', solution=''))"
    files = {"mine/course.py": course, "mine/n.txt": "4", "mine/18_ferns.ipynb": json.dumps({"cells": cells})}  # fmt: skip
    hand_in(tmp_path, files | {f"in/{n}.json": site_file(("ferns", x, None, "")) for n, x in ["A4", "B3"]})  # fmt: skip
    command = [sys.executable, "-c", f"from {main.__module__} import main; main()"]
    subprocess.run([*command, "in", "in/out", "--lessons", "mine"], cwd=tmp_path, check=True)
    rows, page = read(tmp_path / "in/out")
    assert [row["Lesson 18_ferns (of 1)"] for row in rows.values()] == ["1", "0"]
    assert "Exercise 18.1: Ferns" in page and "One too few." in page


def test_it_refuses_wrong_folders_and_spares_an_edited_gradebook(marked, tmp_path):
    folder, out = str(tmp_path / "in"), str(tmp_path / "out")
    with pytest.raises(SystemExit, match="Nothing was marked"):
        main([folder, out])
    marked({"A/course.py": "1 / 0", "A/a.ipynb": RIGHT})
    with pytest.raises(SystemExit, match="^2$"):
        main([folder, out, "--lessons", f"{folder}/A"])
    hand_in(tmp_path, {"mine/course.py": "\n1 / 0", "out/gradebook.csv": "with my comments"})
    with pytest.raises(SystemExit, match="line 2"):
        main([folder, out, "--lessons", str(tmp_path / "mine")])
    with pytest.raises(SystemExit, match="gradebook.csv"):
        main([folder, out])
    assert (tmp_path / "out/gradebook.csv").read_text() == "with my comments"


def test_an_exercise_named_like_one_of_the_gradebooks_own_columns_replaces_none(
    marked, monkeypatch
):
    for name in ("student", "right", "notes"):
        monkeypatch.setitem(EXERCISES, name, Number(4, {}, hint="", solution=""))
    answers = [("student", "4", None, ""), ("right", "3", None, ""), ("notes", "4", None, "")]
    rows, _ = marked({"A.json": site_file(*answers)})
    assert (rows["A"]["right"], rows["A"]["notes"]) == ("2", "")
    assert [rows["A"][f"{name} (exercise)"] for name, *_ in answers] == ["1", "0", "1"]
