import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

import teachlib as tl
from teachlib.teaching import launcher, worksheets
from teachlib.teaching.marking import command as marking
from teachlib.teaching.site import command as site

COMMANDS = pytest.mark.parametrize("command", [launcher, worksheets, marking, site])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    tl.language("en")


@COMMANDS
def test_the_help_is_in_the_language_that_is_asked_for(command, capsys):
    with pytest.raises(SystemExit, match="^0$"):
        command.main(["--help", "--lang", "zh"])
    _, said = capsys.readouterr().out.split("\n\n", 1)
    assert "显示这份帮助" in said and not re.search(r"\b(the|default)\b", said)


@COMMANDS
def test_asking_for_the_version_writes_nothing(command, capsys, tmp_path):
    with pytest.raises(SystemExit, match="^0$"):
        command.main(["--version"])
    assert capsys.readouterr().out.strip() == version("teachlib") and not any(tmp_path.iterdir())


def test_chinese_worksheets_are_made_in_a_terminal_that_has_no_chinese(tmp_path):
    code = "from teachlib.teaching.worksheets import main; main()"
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, "-c", code, "1", "--lang", "zh"], env=western, check=True)
    assert (tmp_path / "worksheets/keys_zh_1-1.html").exists()


def test_a_table_too_small_for_so_many_sheets_is_pointed_out(capsys):
    worksheets.main(["40", "--table", "matchmaking"])
    assert "Some sheets have the same answers" in capsys.readouterr().out


def test_a_missing_file_is_named_in_plain_words():
    with pytest.raises(SystemExit, match=r"marked\. absent: \w"):
        marking.main(["absent", "out"])


@pytest.mark.filterwarnings("error")
def test_a_notice_about_a_table_is_printed_and_is_no_warning(tmp_path, capsys):
    rows = tl.load("weather").to_csv(index=False)
    (tmp_path / "mine.csv").write_text("Two weeks of tennis\n\n" + rows)
    worksheets.main(["1", "--table", "mine.csv"])
    assert "line 3" in capsys.readouterr().out
