"""Writes a deck of slides for each lesson."""

import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import jinja2
import nbformat

from grasp_edu.course.outline import read_outline
from grasp_edu.errors import GraspError

from .assets import BUILD, ROOT, fetch_assets
from .links import copy_tagged_files
from .live.runtime import write_runtime
from .pictures import embed_pictures
from .rendering import MARKDOWN
from .slides import cut_into_slides, for_a_deck, render_title

_DECK = Path(__file__).with_name("deck")
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(_DECK), autoescape=True)
_TEMPLATES.filters["inline"] = render_title


def build_decks(folder: Path, lessons: Sequence[Path]) -> list[Path]:
    """Write ``folder/slides``, which needs neither the site nor a network, and can be copied anywhere."""
    slides = folder / "slides"
    shutil.rmtree(slides, ignore_errors=True)  # it may have the deck of a lesson that was since dropped
    starter = write_runtime(slides).starter(root="", install="assets/install.html")
    decks = write_decks(slides, lessons, starter)
    guide = for_a_deck((ROOT / "docs/how-to/install.md").read_text(encoding="utf-8"))
    page = _TEMPLATES.get_template("install.html").render(guide=MARKDOWN.render(guide))
    (slides / "assets/install.html").write_text(page, encoding="utf-8")
    return decks


def write_decks(slides: Path, lessons: Sequence[Path], starter: str) -> list[Path]:
    """``starter`` is the HTML that makes a deck's demos run."""
    shutil.copytree(fetch_assets(), slides / "assets", dirs_exist_ok=True)
    for name in ("deck.css", "deck.js"):
        shutil.copy(_DECK / name, slides / "assets")
    decks = []
    for lesson in lessons:
        notebook = nbformat.read(lesson, as_version=4)
        embed_pictures(notebook, lesson.parent)
        copy_tagged_files(notebook, lesson.parent, slides)
        cut = cut_into_slides(notebook)
        title = cut[0].title if cut else lesson.stem
        page = _TEMPLATES.get_template("deck.html").render(title=title, slides=cut, starter=starter)
        decks.append(slides / f"{lesson.stem}.html")
        decks[-1].write_text(page, encoding="utf-8")
    return decks


def listed_lessons() -> list[Path]:
    """The lessons in course.toml. Any other notebook may be a draft."""
    units = read_outline(ROOT).units
    return [ROOT / "lessons" / f"{name}.ipynb" for unit in units for name in unit.lessons]


def preview_command(folder: str) -> str:
    """A browser starts Python only in a page that comes from a server."""
    return f"{shlex.quote(sys.executable)} -m http.server --bind 127.0.0.1 --directory build/{folder}"


if __name__ == "__main__":
    try:
        count = len(build_decks(BUILD, listed_lessons()))
    except GraspError as error:
        sys.exit(str(error))
    print(f"Wrote {count} decks to build/slides. Run this, and then open the address that it prints:")
    print(f"    {preview_command('slides')}")
