"""Replaces the source in the site's archives with bytecode. It runs in Pyodide, while the site is built.

A browser would otherwise spend most of its start on compiling.
"""

import importlib
import py_compile
import site
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

_ARCHIVES = Path("/archives")
_UNUSED_IN_NUMPY = {"tests", "testing", "f2py", "include", "_pyinstaller", "_examples"}


def compile_python() -> None:
    _compile(_ARCHIVES / "stdlib.zip", keep=lambda path: True)
    _compile(
        _ARCHIVES / "numpy.zip",
        keep=lambda path: path.suffix in (".py", ".so") and not _UNUSED_IN_NUMPY & set(path.parts),
    )


def compile_course() -> None:
    for name in ("numpy.zip", "course.zip"):
        with zipfile.ZipFile(_ARCHIVES / name) as archive:
            archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    _compile(_ARCHIVES / "course.zip", keep=lambda path: path.suffix != ".py" or _can_be_imported(path))


def _can_be_imported(path: PurePosixPath) -> bool:
    """A module that needs a package other than NumPy is of no use in a browser."""
    try:
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    except ModuleNotFoundError:
        return False
    return True


def _compile(path: Path, keep: Callable[[PurePosixPath], bool]) -> None:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name[-1] != "/" and keep(PurePosixPath(name))]
        members = {name: archive.read(name) for name in sorted(names)}
    # The members are not compressed, because the whole archive will be, which makes it smaller.
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            if name.endswith(".py"):
                archive.writestr(zipfile.ZipInfo(f"{name}c"), _bytecode(name, content))
            else:
                archive.writestr(zipfile.ZipInfo(name), content)


def _bytecode(name: str, source: bytes) -> bytes:
    Path("source.py").write_bytes(source)
    py_compile.compile(
        "source.py",
        cfile="compiled.pyc",
        dfile=name,
        doraise=True,
        optimize=2,  # without docstrings
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    return Path("compiled.pyc").read_bytes()
