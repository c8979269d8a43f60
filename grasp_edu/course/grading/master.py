"""An assignment as the teacher wrote it, and as the students received it."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ...errors import GraspError
from ..adapter.generating import generate
from ..files import PACKAGE, library_files
from ..notebooks import parse_cells
from ..release import assignment_names
from ..running.slots import Slot
from ..running.temporary import using_temporary_folder


@dataclass
class GradedQuestion:
    """An answer and the cells that give points for it."""

    notebook: str
    title: str
    slots: list[Slot] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(slot.points or 0 for slot in self.slots)


@dataclass(frozen=True)
class Master:
    name: str
    notebooks: dict[str, list[Slot]]
    kernelspecs: dict[str, dict]
    #: The other files that students were given.
    files: dict[str, bytes]
    #: The course's other assignments.
    siblings: list[str]
    checkout: Path
    #: The files that only the judge's process gets, by their paths in its working folder.
    judge_files: dict[str, bytes] = field(default_factory=dict)
    #: The folders of the library that only the judge's process may read.
    hidden_paths: tuple[Path, ...] = ()

    @cached_property
    def questions(self) -> list[GradedQuestion]:
        return [question for name, slots in self.notebooks.items() for question in _questions(name, slots)]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def takes_answers(self) -> bool:
        return any(slot.is_answer for slots in self.notebooks.values() for slot in slots)

    @cached_property
    def digest(self) -> str:
        """Changes with anything that could change a mark. The judges are in the library, so it counts."""
        cells = [
            (name, slot.source, slot.released.source, slot.metadata.get("nbgrader"))
            for name, slots in self.notebooks.items()
            for slot in slots
        ]
        files = self.files | self.judge_files
        digest = hashlib.sha256(json.dumps([cells, list(files)], sort_keys=True).encode())
        for content in [*files.values(), _library_source()]:
            digest.update(content)
        return digest.hexdigest()


@cache
def _library_source() -> bytes:
    return b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))


def load_master(checkout: Path, name: str) -> Master:
    names = assignment_names(checkout)
    if name not in names:
        raise GraspError(
            f"{checkout / 'solutions'} has no assignment {name!r}. It has: {', '.join(names) or 'none'}."
        )
    with using_temporary_folder():
        released, stored = generate(checkout, name)
    files = {path.relative_to(name).as_posix(): raw for path, raw in released.items()}

    notebooks = {}
    for stem, notebook in sorted(stored.items()):
        file = f"{stem}.ipynb"
        original = parse_cells((checkout / "solutions" / name / file).read_bytes(), file)
        solved = {cell.grade_id: cell.source for cell in original}
        released_cells = parse_cells(files.pop(file), file)
        slots = []
        for cell, node in zip(released_cells, notebook.cells, strict=True):
            solution = solved.get(cell.grade_id, "") if cell.nbgrader.get("solution") else node.source
            slots.append(Slot(released=cell, source=node.source, solved=solution, metadata=node.metadata))
        notebooks[stem] = slots
    kernelspecs = {stem: dict(notebook.metadata.get("kernelspec", {})) for stem, notebook in stored.items()}
    siblings = [other for other in names if other != name]
    master = Master(name, notebooks, kernelspecs, files, siblings, checkout, _judge_files(checkout))
    if any(spec.get("language", "python") != "python" for spec in kernelspecs.values()):
        raise GraspError(f"solutions/{name} is not in Python. Grade it with `nbgrader autograde`.")
    if not master.points:
        raise GraspError(f"No cell of solutions/{name} has points. Give it some with `grasp-edu teach`.")
    return master


def _judge_files(checkout: Path) -> dict[str, bytes]:
    """Every assignment's solutions/NAME/feedback/, since one assignment may use another's questions.

    A file that the course lacks comes from the clone that the library runs from.
    """
    files = {}
    for course in (PACKAGE.parent, checkout):
        for folder in sorted(course.glob("solutions/*/feedback")):
            for name in library_files(folder):
                path = folder / name
                files[path.relative_to(course).as_posix()] = path.read_bytes()
    return files


def _questions(notebook: str, slots: list[Slot]) -> list[GradedQuestion]:
    """Once a question has points, the next heading or the next answer begins a new question."""
    questions: list[GradedQuestion] = []
    heading = None
    for slot in slots:
        if not slot.released.is_code and not slot.is_answer:
            prose = re.sub(r"(?s)```.*?```", "", slot.released.source)
            if headings := re.findall(r"(?m)^#+ +(.+?)(?: *\([\d.]+ (?:points?|marks?)\))? *$", prose):
                heading = headings[-1]
        if slot.takes_comment or slot.points is not None:
            if not questions or (questions[-1].points and (heading or slot.takes_comment)):
                questions.append(GradedQuestion(notebook, heading or slot.name))
            questions[-1].slots.append(slot)
            heading = None
    return questions
