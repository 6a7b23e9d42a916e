"""What the four commands share: their language, and how they speak in a terminal."""

import io
import sys
from argparse import ArgumentParser
from importlib.metadata import distributions
from typing import Any

from teachlib.words import language, languages, later, say


def new_parser(
    command: str, description: later, arguments: list[str] | None, **options: Any
) -> ArgumentParser:
    """Switch to the language that --lang names. It is read first, so that the help is in it too."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # its encoding may lack the letters of a name
            stream.reconfigure(errors="backslashreplace")
    first = ArgumentParser(command, add_help=False)
    first.add_argument("--lang", choices=languages(), default="en")
    language(first.parse_known_args(arguments)[0].lang)

    version = next((found.version for found in distributions(name="teachlib")), "?")
    parser = ArgumentParser(command, description=str(description), add_help=False, **options)
    add = parser.add_argument
    add("-h", "--help", action="help", help=say("show this help"))
    add("--version", action="version", version=version, help=say("show the version"))
    add("--lang", choices=languages(), default="en", help=say("the language; default: en"))
    return parser


def reason(error: Exception) -> str:
    """What went wrong, without the "[Errno 2]" that Python puts before the system's words."""
    if isinstance(error, OSError) and error.strerror:
        path = error.filename2 or error.filename  # when renaming, the first is only a spare name
        return f"{path}: {error.strerror}" if path else error.strerror
    return str(error)
