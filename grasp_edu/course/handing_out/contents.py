"""What students may have so far."""

import fnmatch
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import GraspError
from ..files import course_files, material_root, read_released
from ..notebooks import parse_cells
from ..outline import OUTLINE, Outline, Unit, assignments_in, read_outline
from ..release import released_files
from .folder import update_folder, written_files
from .later import Later
from .package import library_copy
from .references import References
from .sheets import Sheets, draw_sheets

_BINDER = {"binder/requirements.txt": b"./library\n", "binder/runtime.txt": b"python-3.12\n"}
# The library's checks open these, so no notebook names them.
_RECORDED_RESULTS = "exercises/*/recorded/*.json"


@dataclass(frozen=True)
class HandOut:
    #: By path, as in "lessons/00_start.ipynb".
    files: dict[str, bytes]
    #: What goes out because a released notebook uses it or links to it.
    companions: list[str]
    #: The teacher's files that nothing released refers to, by their paths in the teacher's folder.
    left_out: list[str]
    #: What a released notebook needs, but is named after a lesson that is not out.
    held_back: list[str]
    sheets: Sheets


def already_out(folder: Path) -> set[str]:
    """The names of the lessons and assignments that earlier releases put in a folder."""
    paths = (path.split("/") for path in written_files(folder))
    return {parts[1].removesuffix(".ipynb") for parts in paths if parts[0] in ("lessons", "exercises")}


def outline_of(whole: Outline, names: set[str]) -> Outline:
    """The part of the course that has these lessons and assignments, with nothing private in it."""
    part = _listed_part(whole, names)
    last_unit = part.units[-1]
    last_name = (last_unit.assignments or last_unit.lessons)[-1]
    return part.through(last_name)


def gather(checkout: Path, folder: Path, whole: Outline, so_far: Outline, *, write: bool) -> HandOut:
    """Gather the files for ``folder``. With ``write``, the sheets' secret is made if there is none."""
    later = Later.between(whole, so_far)
    exercises = _exercises(checkout, so_far)
    lessons = [f"lessons/{path.as_posix()}" for path in course_files(checkout / "lessons")]
    names = [name for name in [*lessons, *exercises] if not later.holds(name)]

    def read(name: str) -> bytes:
        content = exercises[name] if name in exercises else read_released(checkout / name)
        return later.marked(name, content) if name.endswith(".ipynb") else content

    notebooks = [f"lessons/{name}.ipynb" for name in so_far.lessons]
    notebooks += [path for name in so_far.assignments for path in _notebooks_of(name, exercises)]
    needed = References(names, read).needed_by(notebooks)
    waiting = [name for name in lessons if later.holds(name) and not name.endswith(".ipynb")]
    wanted = References([*names, *waiting], read).needed_by(notebooks) if waiting else needed
    recorded = fnmatch.filter(names, _RECORDED_RESULTS)
    material = {name: read(name) for name in sorted({*needed, *recorded})}
    sheets = draw_sheets(checkout, folder, material, write=write)
    material |= sheets.files
    readme = Path(__file__).with_name("student_readme.md").read_bytes()
    extras = _BINDER | {"README.md": readme, OUTLINE: so_far.as_toml().encode()}
    extras["start.py"] = (material_root() / "start.py").read_bytes()
    return HandOut(
        files=material | library_copy(later, material) | extras,
        companions=sorted(needed - set(notebooks)),
        left_out=[_in_teachers_folder(name) for name in names if name not in material],
        held_back=sorted(wanted.intersection(waiting)),
        sheets=sheets,
    )


def update_library(checkout: Path, folder: Path) -> None:
    """Give a hand-out today's library, and leave its lessons and assignments as they are."""
    whole = read_outline(checkout)
    later = Later.between(whole, _listed_part(whole, already_out(folder)))
    names = (name for name in written_files(folder) if name.startswith(("lessons/", "exercises/")))
    material = {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}
    update_folder(folder, library_copy(later, material), write=True, within="library/")


def _listed_part(whole: Outline, names: set[str]) -> Outline:
    units = []
    for unit in whole.units:
        lessons = tuple(name for name in unit.lessons if name in names)
        assignments = tuple(name for name in unit.assignments if name in names)
        if lessons or assignments:
            units.append(Unit(lessons, assignments))
    return replace(whole, units=tuple(units), unlisted=Unit())


def _exercises(checkout: Path, so_far: Outline) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in so_far.assignments:
        if name not in assignments_in(checkout / "solutions"):
            raise GraspError(f"{name} has no master in solutions/. Put it back, or take it out of {OUTLINE}.")
        files |= {f"exercises/{path.as_posix()}": raw for path, raw in released_files(checkout, name).items()}
    return files


def _notebooks_of(assignment: str, exercises: dict[str, bytes]) -> list[str]:
    """A notebook with no nbgrader cell, beside one that has some, is the teacher's scratch work."""
    files = [name for name in exercises if name.startswith(f"exercises/{assignment}/")]
    notebooks = [name for name in files if name.endswith(".ipynb")]
    graded = [name for name in notebooks if any(cell.grade_id for cell in parse_cells(exercises[name], name))]
    # An assignment with no notebook, such as an essay, consists of whatever its folder holds.
    return graded or notebooks or files


def _in_teachers_folder(name: str) -> str:
    top, _, rest = name.partition("/")
    return f"solutions/{rest}" if top == "exercises" else name
