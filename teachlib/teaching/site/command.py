"""The `teachlib-site` command: build the site and its slides, and preview them."""

import argparse
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from teachlib.reading.bundled import packaged
from teachlib.teaching.files import write_files
from teachlib.teaching.own_course import load_course
from teachlib.teaching.site.lessons import Lesson
from teachlib.teaching.site.own_code import packed_with
from teachlib.teaching.site.own_lessons import with_own, working_copy
from teachlib.teaching.site.pages import DOCS, filled_in, folder_of, site_files
from teachlib.teaching.site.runtime import Unavailable, runtime_files
from teachlib.words import languages

USUAL_PORT = 8000
WITHOUT_PYTHON = """
This site has no Python for the browser. {why}
Lessons, sliders, slides and plain answers work. Code, arithmetic, "Your table" and practice
sheets do not. To add them, run this again with npm (from Node.js), pip and a network."""


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="teachlib-site",
        description="Build the course as a site for any static host.\n"
        "The first build fetches Python for the browser, with npm and pip.",
        epilog=f"The teacher's guide is the site's teaching.html, and\n{DOCS / 'teaching.md'}",
        formatter_class=argparse.RawDescriptionHelpFormatter,  # so that the path is not wrapped
    )
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to write to")
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="your edited and added lessons"
    )
    parser.add_argument("--serve", action="store_true", help="then preview it on this computer")
    options = parser.parse_args(arguments)
    try:
        runtime, missing = runtime_files(), ""
    except (Unavailable, OSError) as error:
        runtime, missing = {}, WITHOUT_PYTHON.format(why=error)
    try:
        write_files(options.out, _built(runtime, options.lessons))
    except ValueError as error:
        sys.exit(f"{error}\nNothing was written.")
    except OSError as error:
        sys.exit(f"Cannot write the site to {options.out}: {error.strerror or error}")
    print(f"The site is in {(options.out / 'index.html').resolve().as_uri()}{missing}", flush=True)
    print(f"The teacher's guide is {(options.out / 'teaching.html').resolve().as_uri()}")
    if not options.serve:
        print("Its Python runs only from a web server. To preview it, add --serve.")
        return
    with preview(options.out) as server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ and stop with Ctrl-C.", flush=True)
        server.serve_forever()


def _built(runtime: dict[str, bytes], folder: Path | None) -> dict[str, bytes]:
    ours = {
        code: sorted((packaged("notebooks") / folder_of(code)).glob("*.ipynb"))
        for code in languages()
    }
    if folder is None:
        found = {code: [Lesson(path) for path in ours[code]] for code in ours}
        return site_files(runtime, filled_in(found))
    with working_copy(folder) as (copy, top):
        load_course(copy)
        if runtime and (copy / "course.py").exists():
            runtime = runtime | {"teachlib.zip": packed_with(runtime["teachlib.zip"], copy)}
        found = {code: with_own(ours[code], top / folder_of(code)) for code in ours}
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
