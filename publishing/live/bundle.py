"""Chooses the part of the course that goes to the browser.

The homework's checks and the generators of problems stay behind, because no module here imports them.
A generator could be made to solve a personal sheet, so the drills are recorded, as they are for a hand-out.
"""

import json
import pkgutil
from modulefinder import ModuleFinder
from pathlib import Path

from grasp_edu.checks import lessons as judges
from grasp_edu.demos import page
from grasp_edu.problems import drill, generators
from grasp_edu.problems.drills import RECORDED_DRILLS, recorded_drills

from ..assets import ROOT
from .markup import drill_texts


def course_files() -> dict[str, bytes]:
    """Return the modules and their data, by their paths in the browser's site-packages."""
    finder = ModuleFinder(path=[str(ROOT)])
    for module in _starting_points():
        finder.import_hook(module)
    files = {}
    for found in finder.modules.values():
        if file := vars(found)["__file__"]:  # a built-in module has no file
            path = Path(file)
            files[path.relative_to(ROOT).as_posix()] = path.read_bytes()
    files |= {f"grasp_edu/problems/{name}": content for name, content in recorded_drills(but=()).items()}
    for lesson in {each.lesson for each in generators().values()}:
        texts = [drill_texts(drill(lesson, number)) for number in range(1, RECORDED_DRILLS + 1)]
        files[f"publishing/live/drills/{lesson}.json"] = json.dumps(texts).encode()
    return files


def _starting_points() -> list[str]:
    """The modules that are imported by name, so that no import statement leads to them."""
    return [
        page.__name__,
        "publishing.live.answering",
        *(module.name for module in pkgutil.iter_modules(judges.__path__, f"{judges.__name__}.")),
        *page.live_modules(),
    ]
