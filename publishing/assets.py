"""The third-party packages that the site and the slides serve. They are downloaded once, into build/."""

import contextlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build"
DOWNLOADS = BUILD / "downloads"

PYODIDE = "pyodide@314.0.7"
NUMPY = "numpy==2.6.0"
# The wheel must be the one for that version of Pyodide.
_WHEEL_TAGS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
# Package, and the files that we take from it.
_SCRIPTS = {
    "mathjax@3.2.2": ["es5/tex-svg-full.js"],
    "reveal.js@5.2.1": ["dist/reveal.js", "dist/reveal.css"],
}


def fetch_assets() -> Path:
    """Return a folder with the scripts that typeset formulas and show slides, and their licences."""
    folder = DOWNLOADS / "+".join(_SCRIPTS)
    if not folder.is_dir():
        with making(folder) as draft:
            for package, members in _SCRIPTS.items():
                shutil.copy(npm_package(package) / "LICENSE", draft / f"{package}.LICENSE")
                for member in members:
                    shutil.copy(npm_package(package) / member, draft)
    return folder


def npm_package(package: str) -> Path:
    """Return the folder of an unpacked package."""
    folder = DOWNLOADS / package
    if not folder.is_dir():
        with making(folder) as draft:
            _download(package, [node_program("npm"), "pack", "--silent", package], draft)
            (packed,) = draft.glob("*.tgz")
            with tarfile.open(packed) as archive:
                archive.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
                archive.extractall(draft)
            packed.unlink()
    return folder / "package"


def numpy_wheel() -> Path:
    folder = DOWNLOADS / NUMPY.replace("==", "-")
    if not folder.is_dir():
        with making(folder) as draft:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
            _download(NUMPY, [*pip, *_WHEEL_TAGS, NUMPY], draft)
    return next(folder.glob("*.whl"))


def node_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise SystemExit(f"The build needs {name}, which is not on the PATH. Install Node.js, and try again.")
    return path


@contextlib.contextmanager
def making(folder: Path) -> Iterator[Path]:
    """Yield a draft that becomes the folder when it is complete, so the folder is never half written."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # if it is, another build finished first
                raise


def _download(package: str, command: Sequence[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{package} could not be downloaded. Check your connection.\n{done.stderr}")
