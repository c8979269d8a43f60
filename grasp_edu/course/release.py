"""Generating the students' homework in exercises/ from the masters in solutions/."""

import ast
import json
import re
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ..errors import GraspError
from .adapter.generating import generate, refusal
from .adapter.markers import marker_faults
from .files import PACKAGE, course_files, read_released, remove_partial_files, write_whole
from .notebooks import notebook_bytes, read_cells
from .outline import assignments_in
from .running.python_source import calls_to, statements

_MARKER = re.compile(rb"### *BEGIN +(SOLUTION|HIDDEN +TESTS|MARK +SCHEME)")


@dataclass(frozen=True)
class ReleaseReport:
    #: Files in exercises/ that were missing, or differed from what the masters give.
    changed: list[Path]
    #: Files in exercises/ that no master gives. They may be someone's work, so they are left alone.
    strays: list[Path]
    #: The recorded results of the teacher's answers that were out of date, by their full paths.
    recorded: list[Path]


def release(checkout: Path, *, write: bool) -> ReleaseReport:
    """Compare exercises/ with the masters, and bring it up to date if ``write``."""
    exercises = checkout / "exercises"
    if write:
        remove_partial_files(exercises)
    fresh: dict[Path, bytes] = {}
    recorded: list[Path] = []
    for assignment in assignment_names(checkout):
        recorded += _record_answers(checkout, assignment, write=write)
        fresh |= _students_copy(checkout, assignment)
    present = {name: read_released(exercises / name) for name in course_files(exercises)}
    changed = [name for name, content in fresh.items() if present.get(name) != content]
    try:
        if write:
            for name in changed:
                write_whole(exercises / name, fresh[name])
    except OSError as error:
        raise GraspError(
            f"Cannot write in {exercises}: {error.strerror}. Make that folder writable, or work in a copy "
            "of the course that is your own. Then run this again."
        ) from None
    return ReleaseReport(changed, [name for name in present if name not in fresh], recorded)


def released_files(checkout: Path, name: str) -> dict[Path, bytes]:
    """What the students get of one assignment, by its path in exercises/.

    The recorded results of its answers are brought up to date first, since they go out with it.
    """
    _record_answers(checkout, name, write=True)
    return _students_copy(checkout, name)


def _record_answers(checkout: Path, name: str, *, write: bool) -> list[Path]:
    from ..checks.releasing import new_recordings

    if fault := next(answers_faults(checkout, name), None):
        raise refusal(name, fault)
    try:
        recordings = new_recordings(checkout.absolute(), name)
    except Exception as error:  # the teacher's own code may raise anything
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(checkout / "solutions")]
        where = f" at line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else ""
        raise refusal(
            name, f"its judges or answers stopped{where}. {type(error).__name__}: {error}"
        ) from None
    if not write:
        return list(recordings)
    for path, text in recordings.items():
        try:
            write_whole(path, text.encode())
        except OSError as error:
            raise GraspError(
                f"The answers of {name} have changed, but their results cannot be recorded in "
                f"{path.parent}: {error.strerror}. Make the change in a clone that you can write to."
            ) from None
    return list(recordings)


def _students_copy(checkout: Path, name: str) -> dict[Path, bytes]:
    folder = checkout / "solutions" / name
    for master in (folder / path for path in course_files(folder) if path.suffix == ".ipynb"):
        if fault := next(marker_faults(checkout, master), None):
            raise refusal(name, f"{fault}. As it is, the students could see what it is meant to hide.")
        if fault := next(points_faults(master), None):
            raise refusal(name, fault)
    files = generate(checkout, name).files
    if fault := next(helper_faults(files), None):
        raise refusal(name, fault)
    return {path: _without_leftovers(raw) if path.suffix == ".ipynb" else raw for path, raw in files.items()}


def _without_leftovers(content: bytes) -> bytes:
    """nbgrader clears a solution's text and outputs, but leaves its pasted pictures and saved widgets."""
    notebook = json.loads(content)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        source = unquote("".join(cell["source"]))
        for name in list(cell.get("attachments", {})):
            if f"attachment:{unquote(name)}" not in source:
                del cell["attachments"][name]
    if notebook == json.loads(content):
        return content
    return notebook_bytes(notebook)


def assignment_names(checkout: Path) -> list[str]:
    return assignments_in(checkout / "solutions")


def points_faults(master: Path) -> Iterator[str]:
    """A test that ends in `Question.score` must share out just the points that its cell is worth."""
    for cell in (cell for cell in read_cells(master) if cell.is_test and cell.is_code):
        match list(statements(cell.source))[-1:]:
            case [ast.Expr(ast.Call(ast.Attribute(attr="score"), arguments, keywords))]:
                given = [*arguments[1:2], *(word.value for word in keywords if word.arg == "points")]
                worth = cell.nbgrader.get("points")
                for points in (node.value for node in given if isinstance(node, ast.Constant)):
                    if points != worth:
                        yield f"{cell.grade_id} is worth {worth} points, but score() gives out {points!r}."


def answers_faults(checkout: Path, name: str) -> Iterator[str]:
    """After a folder or a file is copied or renamed, a question's ``answers`` may still have the old name."""
    folder = checkout / "solutions" / name
    for judges in sorted(folder.glob("[!.]*.py")):
        for answers in _answers_named_in(judges.read_text("utf-8-sig", "replace")):
            assignment, _, module = answers.partition("/")
            file = f"solutions/{assignment}/feedback/{module}.py"
            named = f'{judges.name} has answers="{answers}", which stands for {file}.'
            if assignment != name and (folder / "feedback" / f"{module}.py").is_file():
                yield f'{named} To use this assignment\'s own file, write answers="{name}/{module}".'
            elif not any((course / file).is_file() for course in (checkout, PACKAGE.parent)):
                yield f"{named} There is no such file."


def _answers_named_in(source: str) -> Iterator[str]:
    for call in calls_to("Question", source):
        for keyword in call.keywords:
            if keyword.arg == "answers" and isinstance(keyword.value, ast.Constant) and keyword.value.value:
                yield str(keyword.value.value)


def helper_faults(released: Mapping[Path, bytes]) -> Iterator[str]:
    for path, content in released.items():
        if path.suffix != ".ipynb" and _MARKER.search(content):
            yield (
                f"{path.name} marks a part as hidden, but only notebooks can hide anything, and students "
                "get every other file whole. Move that part into the notebook, or into the folder feedback/."
            )
