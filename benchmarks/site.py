"""The site: its weight, its sliders, and its Python beside bare Pyodide."""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import duration, heading, row
from teachlib.teaching.site.command import preview
from teachlib.teaching.site.runtime import NUMPY, PYODIDE_FOLDER, runtime_files

BARE_WORKER = f"""
import createPyodideModule from "./{PYODIDE_FOLDER}pyodide.asm.js";
import {{ loadPyodide }} from "./{PYODIDE_FOLDER}pyodide.js";
const indexURL = new URL("{PYODIDE_FOLDER}", location).href;
const pyodide = await loadPyodide({{ indexURL, createPyodideModule, packages: [indexURL + "{NUMPY}"] }});
pyodide.runPython("import numpy");
postMessage("ready");
"""
TIME_BARE = """() => new Promise((done) => {
    const start = performance.now();
    new Worker("bare.js", { type: "module" }).onmessage = () => done((performance.now() - start) / 1000);
})"""
# The code is put in without typing it, because typing would give Python a head start.
TIME_CHECK = """() => new Promise((done) => {
    const box = document.querySelector("#write_surprise"), start = performance.now();
    memory.set(box.id, "def surprise(p): return -math.log2(p) if p else math.inf");
    new MutationObserver(() => box.matches(".right") && done((performance.now() - start) / 1000))
        .observe(box, { attributes: true });
    box.querySelector("form").requestSubmit();
})"""
# From the input until the new picture has been laid out.
TIME_SLIDERS = """async () => {
    const times = [];
    for (const input of document.querySelectorAll("input[type=range]"))
        for (let place = 0; place <= input.max; place++) {
            const start = performance.now();
            input.value = place;
            input.dispatchEvent(new Event("input", { bubbles: true }));
            while (input.closest("[aria-busy=true]")) await new Promise((done) => scheduler.postTask(done));
            document.body.offsetHeight;
            times.push((performance.now() - start) / 1000);
        }
    return times;
}"""


def compressed(*paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def in_a_new_browser(browser, address, *scripts):
    with browser.new_context() as device:
        page = device.new_page()
        page.goto(address)
        return [page.evaluate(script) for script in scripts]


def run(_):
    runtime_files()  # so that fetching is not timed
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as name:
        folder, start = Path(name), time.perf_counter()
        build = "from teachlib.teaching.site.command import main; main()"
        subprocess.run([sys.executable, "-c", build, folder], check=True, capture_output=True)
        heading("The site", "what", "measured", "target")
        row("building it", duration(time.perf_counter() - start), "")
        lessons, shared = (
            sorted(folder.glob("[01]*.html")),
            [*folder.glob("*.js"), *folder.glob("*.css")],
        )
        heaviest = max(map(compressed, lessons)) + compressed(*shared)
        row("the heaviest lesson, compressed", f"{heaviest / 1e3:.0f} KB", "500 KB")
        row(
            "all of its Python, compressed",
            f"{compressed(*folder.glob('python/*/*')) / 1e6:.1f} MB",
            "",
        )

        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        moves = [t for p in lessons for t in in_a_new_browser(browser, p.as_uri(), TIME_SLIDERS)[0]]
        both = f"{duration(statistics.median(moves))}, {duration(max(moves))}"
        row("a slider move: median, slowest", both, "16 ms")

        (folder / "bare.js").write_text(BARE_WORKER)
        with preview(folder) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            lesson = f"http://127.0.0.1:{server.server_port}/01_information.html"
            runs = [
                in_a_new_browser(browser, lesson, TIME_BARE)
                + in_a_new_browser(browser, lesson, TIME_CHECK, TIME_CHECK)
                for _ in range(5)
            ]
            server.shutdown()
        bare, first, later = map(statistics.median, zip(*runs, strict=True))
        row("bare Pyodide, starting with NumPy", duration(bare), "")
        row(
            "the first check of a function",
            f"{duration(first)}, {first / bare:.2f} times that",
            "1.3 times",
        )
        row("a later check", duration(later), "no restart")
