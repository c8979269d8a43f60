"""Loading the teacher's side of an assignment, solutions/NAME/feedback/, which students do not have."""

import copy
import hashlib
import importlib
import importlib.machinery
import importlib.util
import itertools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import GraspError
from ..feedback import CommonMistake

#: nbgrader never copies a folder of this name, so none of its commands can give one to students.
TEACHER_FOLDER = "feedback"
_CLONE = Path(__file__).parents[2]


@dataclass(frozen=True)
class TeacherAnswers:
    """What a question's module on the teacher's side defines. Each of its names is optional.

    Attributes
    ----------
    expected
        The function ``expected``. It takes a case's arguments, and returns what the judge compares with.
    mistakes
        The list ``MISTAKES``. The answer of each is a function that takes a case's arguments.
    together
        The number ``TOGETHER``: how many of those mistakes to look for in one answer.
    no_credit
        The list ``NO_CREDIT``: the kinds of mistake that avoid the question's work, and so earn nothing.
    """

    expected: Callable[..., Any] | None
    mistakes: Sequence[CommonMistake]
    together: int
    no_credit: Sequence[str]

    def expected_for(self, case: tuple[Any, ...]) -> Any:
        return self.expected(*copy.deepcopy(case)) if self.expected else None

    def wrong_answers(self) -> Iterator[tuple[tuple[int, ...], Callable[..., Any]]]:
        """Yield each set of mistakes that one answer could make, by their indices, with that answer."""
        for size in range(1, self.together + 1):
            for indices in itertools.combinations(range(len(self.mistakes)), size):
                if answer := self.wrong_answer(indices):
                    yield indices, answer

    def wrong_answer(self, indices: Sequence[int]) -> Callable[..., Any] | None:
        """Return the answer that makes all of these mistakes, or None if they cannot be combined.

        They can be combined if each is a ``partial`` of the same function, and no two set the same keyword.
        """
        answers = [self.mistakes[index].answer for index in indices]
        if len(answers) == 1:
            return answers[0]
        if not all(isinstance(answer, partial) and answer.func is answers[0].func for answer in answers):
            return None
        changes: dict[str, Any] = {}
        for answer in answers:
            if changes.keys() & answer.keywords.keys():
                return None
            changes |= answer.keywords
        return partial(answers[0].func, **changes)


def mistake_maker(answer: Callable[..., Any]) -> Callable[..., CommonMistake]:
    """Return a function that makes a mistake by changing steps of ``answer``, which are its keywords."""

    def mistake(kind: str, advice: str, **changes: Any) -> CommonMistake:
        return CommonMistake(kind, advice, partial(answer, **changes))

    return mistake


def teacher_module(name: str) -> ModuleType:
    """Import one of the teacher's modules: "project/loads" is solutions/project/feedback/loads.py.

    Only a hidden test may call this, because students do not have these files.
    """
    folder = find_teacher_folder(name, Path.cwd())
    if folder is None:
        assignment, _, module = name.partition("/")
        raise GraspError(
            f"This test needs the teacher's file solutions/{assignment}/{TEACHER_FOLDER}/{module}.py, which "
            "is not in this course. Copy its folder from the project's solutions/ into your own."
        )
    return import_from(folder, name)


def find_teacher_folder(name: str, start: Path) -> Path | None:
    """Return the folder that has the module ``name``, or None on a student's computer.

    It is in the course that holds the folder ``start``, or else in the clone that the library runs from.
    """
    assignment, _, module = name.partition("/")
    for course in (start, *start.parents, _CLONE):
        folder = course / "solutions" / assignment / TEACHER_FOLDER
        if os.path.isfile(folder / f"{module}.py"):  # noqa: PTH113 (Path.is_file raises for a locked folder)
            return folder
    return None


def import_from(folder: Path, name: str) -> ModuleType:
    """Each version of each assignment's folder is imported as a package with a name of its own."""
    version = f"{folder}{sources_digest(folder)}{data_digest(folder.parent)}"
    package = "teacher_" + hashlib.sha256(version.encode()).hexdigest()[:16]
    if package not in sys.modules:
        spec = importlib.machinery.ModuleSpec(package, loader=None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = importlib.util.module_from_spec(spec)
    _, _, module = name.partition("/")
    return importlib.import_module(f"{package}.{module}")


def sources_digest(*folders: Path) -> str:
    """Return a hash that changes whenever a Python file in one of the folders changes."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.glob("[!.]*.py"), key=lambda path: path.name):
            digest.update(path.read_text(encoding="utf-8").encode())  # as text, so line endings do not count
    return digest.hexdigest()[:16]


def data_digest(assignment: Path) -> str:
    """Return a hash of the data files in an assignment's folder, or "" if it has none."""
    contents = []
    for path in sorted(assignment.rglob("*"), key=Path.as_posix):
        parts = path.relative_to(assignment).parts
        is_made_by_a_tool = any(part.startswith(".") or part in ("recorded", "__pycache__") for part in parts)
        if path.is_file() and path.suffix not in (".py", ".ipynb") and not is_made_by_a_tool:
            contents.append(path.read_bytes().replace(b"\r\n", b"\n"))
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16] if contents else ""


def answers_in(module: ModuleType) -> TeacherAnswers:
    names = vars(module)
    answers = TeacherAnswers(
        expected=names.get("expected"),
        mistakes=names.get("MISTAKES", ()),
        together=names.get("TOGETHER", 1),
        no_credit=names.get("NO_CREDIT", ()),
    )
    if unknown := set(answers.no_credit) - {mistake.kind for mistake in answers.mistakes}:
        raise GraspError(
            f"NO_CREDIT in {module.__file__} lists {min(unknown)!r}, but no mistake has that kind."
        )
    return answers
