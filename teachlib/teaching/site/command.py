"""The `teachlib-site` command: build the site and its slides, and preview them."""

import argparse
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from teachlib.reading.bundled import packaged
from teachlib.teaching.command_line import new_parser, reason
from teachlib.teaching.files import write_files
from teachlib.teaching.own_course import load_course
from teachlib.teaching.site.lessons import Lesson
from teachlib.teaching.site.own_code import files_for_the_browser
from teachlib.teaching.site.own_lessons import own_lessons, working_copy
from teachlib.teaching.site.pages import DOCS, filled_in, folder_of, site_files
from teachlib.teaching.site.runtime import runtime_files, zipped
from teachlib.words import languages, later, say

USUAL_PORT = 8000
DESCRIPTION = later(
    "Build the course as a site for any static host.\n"
    "The first build fetches Python for the browser, with npm and pip."
)
WITHOUT_PYTHON = later(
    "This site has no Python for the browser. {why}\n"
    'Lessons, sliders, slides and plain answers work. Code, arithmetic, "Your table" and practice\n'
    "sheets do not. To add them, run this again with npm (from Node.js), pip and a network."
)


def main(arguments: list[str] | None = None) -> None:
    options = _options(arguments)
    try:
        runtime, why_not = runtime_files(), ""
    except OSError as error:
        runtime, why_not = {}, reason(error)
    try:
        write_files(options.out, _built(runtime, options.lessons))
    except ValueError as error:
        sys.exit(f"{error}\n" + say("Nothing was written."))
    except OSError as error:
        why = error.strerror or error
        sys.exit(say("Cannot write the site to {folder}: {why}", folder=options.out, why=why))

    home = (options.out.resolve() / folder_of(options.lang)).as_uri()
    print(say("The site is in {address}", address=home + "/index.html"))
    print(say("The teacher's guide is {address}", address=home + "/teaching.html"))
    if why_not:
        print(WITHOUT_PYTHON.with_values(why=why_not))
    if options.serve:
        with preview(options.out) as server, suppress(KeyboardInterrupt):
            address = f"http://127.0.0.1:{server.server_port}/{folder_of(options.lang)}"
            print(say("Open {address} and stop with Ctrl-C.", address=address), flush=True)
            server.serve_forever()
    else:
        print(say("Its Python runs only from a web server. To preview it, add --serve."))


def _options(arguments: list[str] | None) -> argparse.Namespace:
    unwrapped = argparse.RawDescriptionHelpFormatter  # or the guide's path would be broken
    parser = new_parser("teachlib-site", DESCRIPTION, arguments, formatter_class=unwrapped)
    parser.epilog = say(
        "The teacher's guide is the site's teaching.html, and\n{path}", path=DOCS / "teaching.md"
    )
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help=say("the folder to write to"))
    add("--lessons", type=Path, metavar="FOLDER", help=say("your edited and added lessons"))
    add("--serve", action="store_true", help=say("then preview it on this computer"))
    return parser.parse_args(arguments)


def _built(runtime: dict[str, bytes], folder: Path | None) -> dict[str, bytes]:
    ours = {code: packaged("notebooks") / folder_of(code) for code in languages()}
    found = {code: [*map(Lesson, ours[code].glob("*.ipynb"))] for code in ours}
    if folder is None:
        return site_files(runtime, filled_in(found))
    with working_copy(folder) as (copy, top):
        load_course(copy)
        if runtime and (copy / "course.py").exists():
            package = zipped(files_for_the_browser(copy), added_to=runtime["teachlib.zip"])
            runtime = runtime | {"teachlib.zip": package}
        for code in ours:
            found[code] += own_lessons(top / folder_of(code), ours[code])
        return site_files(runtime, filled_in(found))


class _Files(SimpleHTTPRequestHandler):
    # Windows can have other ideas about these, and a browser refuses a script of the wrong type.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}

    def log_message(self, *_: Any) -> None:
        pass


def preview(folder: Path) -> ThreadingHTTPServer:
    """A server for this computer alone. Answers are kept by port, so it tries for the same one."""
    handler = partial(_Files, directory=folder)
    try:
        return ThreadingHTTPServer(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
