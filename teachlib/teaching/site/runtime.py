"""Python for the browser: Pyodide, three wheels and teachlib itself, as files for a site."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from teachlib.reading.bundled import packaged
from teachlib.teaching.files import write_whole
from teachlib.words import say

NPM = ["npm", "pack", "--loglevel=error", "--ignore-scripts"]
PIP = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
PIP += ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


class Download(NamedTuple):
    command: list[str]
    file: str
    sha256: str


PYODIDE = Download(
    [*NPM, "pyodide@314.0.8"],
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Download(
    [*PIP, "numpy==2.6.0"],
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
FILE_READERS = [
    Download(
        [*PIP, "python-calamine==0.12.0"],
        "python_calamine-0.12.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
    Download(
        [*PIP, "chardet==7.8.0"],
        "chardet-7.8.0-py3-none-any.whl",
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
    ),
]
PYODIDE_FOLDER = f"python/{PYODIDE.file.removesuffix('.tgz')}/"  # a new version, a new address
# What we take from Pyodide's package, and its new name. Many servers do not know .mjs as a script.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}


class Unavailable(Exception):
    """A part of the runtime is not in the cache, and could not be fetched."""


def runtime_files() -> dict[str, bytes]:
    """Everything that a browser needs in order to import teachlib, by file name."""
    downloads = [PYODIDE, NUMPY, *FILE_READERS]
    wanted = [download for download in downloads if not _is_intact(_place(download), download)]
    if absent := sorted({d.command[0] for d in wanted if not shutil.which(d.command[0])}):
        raise Unavailable(
            say(
                "It is fetched with programs that are not on the PATH: {names}.",
                names=", ".join(absent),
            )
        )
    for download in wanted:
        print(say("Fetching {package}", package=download.command[-1]), flush=True)
        _fetch(download)
    with tarfile.open(_place(PYODIDE)) as package:
        members = {new: package.extractfile(f"package/{old}") for old, new in PYODIDE_FILES.items()}
        files = {name: member.read() for name, member in members.items() if member}
    files |= {wheel.file: _place(wheel).read_bytes() for wheel in [NUMPY, *FILE_READERS]}
    return files | {"teachlib.zip": zipped(_teachlib_files())}


def for_the_worker(runtime: dict[str, bytes], addresses: dict[str, str]) -> dict[str, Any]:
    """Where worker.js finds each part, and how many bytes its progress bar should expect."""
    readers = [wheel.file for wheel in FILE_READERS]
    counted = [name for name in runtime if name not in readers and not name.endswith(".js")]
    return {
        "teachlib": addresses[f"{PYODIDE_FOLDER}teachlib.zip"],
        "folder": PYODIDE_FOLDER,
        "numpy": NUMPY.file,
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


def _place(download: Download) -> Path:
    return user_cache_path("teachlib", appauthor=False) / download.file


def _is_intact(path: Path, download: Download) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256


def _fetch(download: Download) -> None:
    program, *arguments = download.command
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(
            [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
        )
        fetched = Path(folder, download.file)
        if result.returncode:
            failed = say("`{command}` failed.", command=" ".join(download.command))
            raise Unavailable(f"{failed}\n{result.stderr[-600:]}")
        if not _is_intact(fetched, download):
            raise Unavailable(
                say("What was fetched is not the {file} that we tested.", file=download.file)
            )
        _place(download).parent.mkdir(parents=True, exist_ok=True)
        write_whole({_place(download): fetched.read_bytes()})


def _teachlib_files() -> dict[str, Path]:
    """The package's code, translations and tables."""
    package = Path(__file__).parents[2]
    code = [*package.rglob("*.py"), *package.rglob("*.mo")]
    files = {path.relative_to(package.parent).as_posix(): path for path in code}
    return files | {f"teachlib/data/{path.name}": path for path in packaged("data").glob("*.csv")}
