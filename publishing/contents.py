"""Which pages the site has, and in which order its sidebar lists them."""

import re
from collections.abc import Collection
from pathlib import Path

from grasp_edu.course.files import course_files
from grasp_edu.course.handing_out.later import Later
from grasp_edu.course.handing_out.references import References
from grasp_edu.course.notebooks import parse_cells
from grasp_edu.course.outline import Outline, read_outline

from .api import MODULES

_PAGE_SUFFIXES = (".ipynb", ".md", ".rst")
_KINDS_OF_PAGE = {"How-to guides": "how-to", "Reference": "reference", "Explanation": "explanation"}


def published_files(root: Path) -> list[str]:
    """The manual, the notebooks that course.toml lists, and the files that those notebooks refer to.

    As in a hand-out, a teacher's drafts and notes stay private, and nothing comes from solutions/.
    A link does not bring back a lesson or an assignment that was taken out of course.toml.
    """
    outline = _listed(root)
    dropped = Later.between(read_outline(root), outline)
    material = [*_files_in(root, "lessons"), *_files_in(root, "exercises")]
    names = [name for name in material if not dropped.holds(name)]
    notebooks = [*_lessons(outline), *_homework(root, outline, names)]
    needed = References(names, lambda name: (root / name).read_bytes()).needed_by(notebooks)
    return sorted({*needed, *_files_in(root, "docs")})


def front_page(root: Path, published: Collection[str]) -> str:
    """The README, followed by the sidebar's contents."""
    readme = (root / "README.md").read_text(encoding="utf-8")
    groups = _contents(root, published, readme)
    trees = [
        f"```{{toctree}}\n:caption: {caption}\n:hidden:\n\n" + "\n".join(pages) + "\n```"
        for caption, pages in groups.items()
        if pages
    ]
    return "\n\n".join([readme, *trees])


def _contents(root: Path, published: Collection[str], readme: str) -> dict[str, list[str]]:
    outline = _listed(root)
    pages = [name for name in published if name.endswith(_PAGE_SUFFIXES)]
    lessons, homework = _lessons(outline), _homework(root, outline, pages)
    look_up = [name for name in pages if name.startswith("lessons/reference/")]
    manual = _in_order_of_readme([name for name in pages if name.startswith("docs/")], readme)
    placed = {*lessons, *homework, *look_up, *manual}
    return {
        "Lessons": lessons,
        "Companion pages": [name for name in pages if name not in placed],
        "Look it up": look_up,
        "Homework": homework,
        **{
            caption: [name for name in manual if name.startswith(f"docs/{folder}/")]
            for caption, folder in _KINDS_OF_PAGE.items()
        },
        "API reference": [f"api/{module}" for module in MODULES],
        "The project": ["CHANGELOG", "CONTRIBUTING"],
    }


def _in_order_of_readme(pages: list[str], readme: str) -> list[str]:
    """The README ends with the manual's contents. A page that those do not list comes last."""
    listed = re.findall(r"\]\((docs/[^)#]+)", readme.partition("\n## Manual\n")[2])
    in_order = [name for name in listed if name in pages] + pages
    return list(dict.fromkeys(in_order))  # each page once, where it first appears


def _listed(root: Path) -> Outline:
    return Outline(read_outline(root).units)


def _lessons(outline: Outline) -> list[str]:
    return [f"lessons/{name}.ipynb" for name in outline.lessons]


def _homework(root: Path, outline: Outline, names: Collection[str]) -> list[str]:
    """A notebook with no nbgrader cell, beside one that has some, is the teacher's scratch work."""
    found = []
    for assignment in outline.assignments:
        folder = f"exercises/{assignment}/"
        notebooks = [name for name in names if name.startswith(folder) and name.endswith(".ipynb")]
        graded = [name for name in notebooks if _is_graded(root / name)]
        found += graded or notebooks
    return found


def _is_graded(notebook: Path) -> bool:
    return any(cell.grade_id for cell in parse_cells(notebook.read_bytes(), notebook.name))


def _files_in(root: Path, folder: str) -> list[str]:
    return [f"{folder}/{path.as_posix()}" for path in course_files(root / folder)]
