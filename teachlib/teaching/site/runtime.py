"""Python for the browser: Pyodide, three wheels and teachlib itself, as files for a site."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from teachlib.reading.bundled import packaged
from teachlib.teaching.files import write_whole
from teachlib.words import say

NPM = ["npm", "pack", "--loglevel=error", "--ignore-scripts"]
PIP = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
PIP += ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PYODIDE = "pyodide-314.0.8.tgz"
NUMPY = "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
CALAMINE = "python_calamine-0.12.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
CHARDET = "chardet-7.8.0-py3-none-any.whl"
SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    CALAMINE: "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    CHARDET: "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
}
PYODIDE_FOLDER = f"python/{PYODIDE.removesuffix('.tgz')}/"  # a new version, a new address
FROM_PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"


def runtime_files() -> dict[str, bytes]:
    """All that a browser needs to import teachlib, by name. OSError says why it cannot be had."""
    cache = user_cache_path("teachlib", appauthor=False)
    wanted = {name: _command_for(name) for name in SHA256 if not _is_intact(cache / name)}
    if absent := ", ".join(sorted({c[0] for c in wanted.values() if not shutil.which(c[0])})):
        why = say("It is fetched with programs that are not on the PATH: {names}.", names=absent)
        raise OSError(why)
    for name, command in wanted.items():
        _fetch(command, cache / name)
    files = {wheel: (cache / wheel).read_bytes() for wheel in (NUMPY, CALAMINE, CHARDET)}
    with tarfile.open(cache / PYODIDE) as package:
        for name in FROM_PYODIDE.split():
            if member := package.extractfile(f"package/{name}"):
                files[name.replace(".mjs", ".js")] = member.read()  # many servers do not know .mjs
    return files | {"teachlib.zip": zipped(_teachlib_files())}


def for_the_worker(runtime: dict[str, bytes], addresses: dict[str, str]) -> dict[str, Any]:
    """Where worker.js finds each part, and how many bytes its progress bar should expect."""
    readers = [CALAMINE, CHARDET]
    counted = [name for name in runtime if name not in readers and not name.endswith(".js")]
    return {
        "teachlib": addresses[f"{PYODIDE_FOLDER}teachlib.zip"],
        "folder": PYODIDE_FOLDER,
        "numpy": NUMPY,
        "readers": readers,
        "size": sum(len(runtime[name]) for name in counted),
        "readersSize": sum(len(runtime[name]) for name in readers),
    }


def zipped(files: dict[str, Path], added_to: bytes = b"") -> bytes:
    """A zip file with no dates in it, so that the same files always give the same bytes."""
    packed = io.BytesIO(added_to)
    with zipfile.ZipFile(packed, "a") as archive:
        for name, path in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _is_intact(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[path.name]


def _command_for(file: str) -> list[str]:
    package, version, *_ = file.removesuffix(".tgz").split("-")
    return [*NPM, f"{package}@{version}"] if file == PYODIDE else [*PIP, f"{package}=={version}"]


def _fetch(command: list[str], cached: Path) -> None:
    print(say("Fetching {package}", package=command[-1]), flush=True)
    run = [shutil.which(command[0]) or command[0], *command[1:]]  # on Windows, npm is npm.cmd
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(run, cwd=folder, capture_output=True, text=True, errors="replace")
        name = cached.name
        if result.returncode:
            failed = say("`{command}` failed.", command=" ".join(command))
            raise OSError(f"{failed}\n{result.stderr[-600:]}")
        if not _is_intact(Path(folder, name)):
            raise OSError(say("What was fetched is not the {file} that we tested.", file=name))
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_whole({cached: Path(folder, name).read_bytes()})


def _teachlib_files() -> dict[str, Path]:
    """The package's code, translations and tables."""
    package = Path(__file__).parents[2]
    code = [*package.rglob("*.py"), *package.rglob("*.mo")]
    files = {path.relative_to(package.parent).as_posix(): path for path in code}
    return files | {f"teachlib/data/{path.name}": path for path in packaged("data").glob("*.csv")}
