"""Turning a master into what the students get, with nbgrader's own preprocessors."""

import copy
import logging
import logging.handlers
import shutil
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor, SaveCells

from ...errors import GraspError
from ..files import course_files, read_released
from .settings import load_config


class Generated(NamedTuple):
    #: What the students get, by its path in exercises/.
    files: dict[Path, bytes]
    #: Each notebook as nbgrader's gradebook would hold it, with the hidden tests and no solutions.
    stored: dict[str, NotebookNode]


def generate(checkout: Path, name: str) -> Generated:
    """Release one assignment in a scratch folder, so that no gradebook is touched."""
    stored: dict[str, NotebookNode] = {}

    class KeepCells(NbGraderPreprocessor):
        def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
            stored[resources["nbgrader"]["notebook"]] = copy.deepcopy(nb)
            return nb, resources

    # Where nbgrader would save the cells to its database, take a copy instead.
    config = load_config(checkout)
    steps = config.GenerateAssignment.get("preprocessors")
    steps = steps if isinstance(steps, list) else GenerateAssignment.preprocessors.default()
    saves = (SaveCells, "nbgrader.preprocessors.SaveCells")
    config.GenerateAssignment.preprocessors = [KeepCells if step in saves else step for step in steps]
    config.GenerateAssignment.no_database = True

    with tempfile.TemporaryDirectory() as scratch:
        _copy_masters(checkout / "solutions", Path(scratch, "solutions"))
        config.CourseDirectory.update(
            root=scratch, assignment_id=name, source_directory="solutions", release_directory="exercises"
        )
        log = logging.Logger("release", logging.ERROR)
        records = logging.handlers.BufferingHandler(capacity=1000)
        log.addHandler(records)
        try:
            GenerateAssignment(coursedir=CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException as error:
            raise refusal(name, _cause(records.buffer) or str(error)) from None
        released = Path(scratch, "exercises")
        return Generated({path: read_released(released / path) for path in course_files(released)}, stored)


def _copy_masters(source: Path, target: Path) -> None:
    """Copy the contents alone: nbgrader would pass a read-only folder's permissions on, and then fail."""
    for path in course_files(source):
        if path.parts[1:2] == ("feedback",):  # the teacher's answers, whatever nbgrader_config.py says
            continue
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / path, target / path)


def refusal(name: str, cause: str) -> GraspError:
    return GraspError(
        f"Cannot release solutions/{name}: {cause}\nFix that master, and run this again. Nothing was changed."
    )


def _cause(records: list[logging.LogRecord]) -> str:
    """The last line of the traceback that nbgrader logged."""
    tracebacks = [record.getMessage() for record in records if "Traceback" in record.getMessage()]
    return tracebacks[0].strip().splitlines()[-1] if tracebacks else ""
