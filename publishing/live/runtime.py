"""Writes the files that a page downloads when the reader first presses a button.

Each file is compressed here and named after its content. So the host needs to know nothing about
compression or media types, and a page can never be given a file of another version of the site.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grasp_edu.demos import page

from ..assets import BUILD, NUMPY, PYODIDE, ROOT, making, node_program, npm_package, numpy_wheel
from .bundle import course_files

_HERE = Path(__file__).parent
_PACKED = BUILD / "packed"
_SCRIPTS = ("session.js", "worker.js", "demos.js", "exercises.js")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NOTICE = f"""\
The files in this folder are compressed with gzip. Besides grasp-edu, they hold these programs:

{PYODIDE}, under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide.
Python, which is a part of Pyodide, under the Python Software Foundation License.
{NUMPY}, under the licences that follow.
"""


@dataclass(frozen=True)
class Runtime:
    #: For each name that the scripts use, the name of the published file and its size in bytes.
    files: Mapping[str, tuple[str, int]]

    def starter(self, root: str, install: str) -> str:
        """Return the HTML that makes a page's buttons work.

        ``root`` leads from the page to the folder that holds ``live/``, and ``install`` to the guide
        to installing. The HTML is part of the page, so nothing else is downloaded before a press.
        """
        settings = json.dumps({"folder": f"{root}live/", "install": install, "files": self.files})
        style, script = ((_HERE / name).read_text(encoding="utf-8") for name in ("live.css", "starter.js"))
        return (
            f'<style>\n{style}</style>\n<script type="module">\nconst SITE = {settings};\n{script}</script>'
        )


def write_runtime(folder: Path) -> Runtime:
    """Replace ``folder/live``."""
    live = folder / "live"
    shutil.rmtree(live, ignore_errors=True)
    live.mkdir(parents=True)
    files = {}
    for path in [*_python().iterdir(), *_course().iterdir()]:
        content = path.read_bytes()
        published = f"{path.name}.{_digest(content)}.bin"
        (live / published).write_bytes(content)
        files[path.name] = published, len(content)
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/licenses/" in name and name[-1] != "/"]
        (live / "LICENSES.txt").write_bytes(b"\n\n".join([_NOTICE.encode(), *map(wheel.read, names)]))
    return Runtime(dict(sorted(files.items())))


def _python() -> Path:
    """Pyodide and NumPy, which seldom change, so a reader keeps them when the site is published again."""

    def write(folder: Path) -> None:
        pyodide = npm_package(PYODIDE)
        for name in _PYODIDE_FILES:
            shutil.copy(pyodide / name, folder)
        shutil.copy(pyodide / "python_stdlib.zip", folder / "stdlib.zip")
        # With no packages in its list, Pyodide has nothing to fetch from elsewhere.
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        (folder / "lock.json").write_text(json.dumps(lock), encoding="utf-8")
        shutil.copy(numpy_wheel(), folder / "numpy.zip")
        _compile(folder, "compile_python")

    return _packed("python", [], write)


def _course() -> Path:
    def write(folder: Path) -> None:
        with zipfile.ZipFile(folder / "course.zip", "w") as archive:
            for name, content in course_files().items():
                archive.writestr(name, content)
        (folder / "numpy.zip").write_bytes(gzip.decompress((_python() / "numpy.zip").read_bytes()))
        _compile(folder, "compile_course")
        (folder / "numpy.zip").unlink()
        for name in _SCRIPTS:
            shutil.copy(_HERE / name, folder)
        for name, text in page.files().items():
            (folder / name).write_text(text, encoding="utf-8")

    paths = [*(ROOT / "grasp_edu").rglob("*"), *(ROOT / "publishing").rglob("*")]
    sources = sorted(path for path in paths if path.suffix in (".py", ".js", ".css"))
    return _packed("course", sources, write)


def _packed(name: str, sources: list[Path], write: Callable[[Path], None]) -> Path:
    """Return a folder of compressed files. Packing is slow, so it is repeated only if a source changes."""
    recipe = [Path(__file__), _HERE / "compiling.py"]
    versions = f"{PYODIDE} {NUMPY}".encode()
    contents = [path.read_bytes() for path in recipe + sources]
    key = _digest(b"\0".join([versions, *contents]))
    folder = _PACKED / f"{name}-{key}"
    if not folder.is_dir():
        for outdated in set(_PACKED.glob(f"{name}-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        with making(folder) as draft:
            write(draft)
            for path in draft.iterdir():
                path.write_bytes(gzip.compress(path.read_bytes(), compresslevel=6, mtime=0))
    return folder


def _compile(folder: Path, function: str) -> None:
    """Bytecode belongs to one version of Python, so Pyodide itself compiles it, under Node.js."""
    command = [node_program("node"), _HERE / "compiling.mjs", npm_package(PYODIDE), folder, function]
    done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"Pyodide could not compile the site's Python.\n{done.stderr[-3000:]}")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
