"""What `grasp-edu release` needs from the checks: the recordings that are out of date, as text."""

import contextlib
import importlib
import importlib.util
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

from .question import Question
from .teacher import TEACHER_FOLDER


def new_recordings(course: Path, assignment: str) -> dict[Path, str]:
    """Record each question of an assignment whose judge or answers have changed. Nothing is written."""
    folder = course / "solutions" / assignment
    if not (folder / TEACHER_FOLDER).is_dir():
        return {}
    with _importing_from(folder):
        recordings = {q.recording_file: q.new_recording(course) for q in _questions(folder) if q.answers}
    return {path: text for path, text in recordings.items() if text}


def _questions(folder: Path) -> list[Question]:
    """An assignment's questions are in the library under its name, or in files beside its notebook."""
    namespaces = [
        runpy.run_path(str(path))
        for path in sorted(folder.glob("[!.]*.py"))
        if b"Question" in path.read_bytes()
    ]
    in_library = f"{__package__}.{folder.name}"
    if folder.name.isidentifier() and importlib.util.find_spec(in_library):
        namespaces.append(vars(importlib.import_module(in_library)))
    return [value for names in namespaces for value in names.values() if isinstance(value, Question)]


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Run and import in an assignment's folder, as its notebook does.

    The folder's modules are unloaded afterwards, because the next assignment may use the same names.
    """
    before = set(sys.modules)
    sys.path.append(str(folder))
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None)
            if file and Path(file).parent == folder:
                del sys.modules[name]
