"""Prepares a notebook to be a page of the site, with buttons and forms in the place of its kernel."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from grasp_edu.problems import drill
from grasp_edu.problems.drills import RECORDED_DRILLS, Drill

from .assets import ROOT
from .decks import listed_lessons
from .formulas import set_apart
from .live.markup import demo_box, drill_box, practice_form
from .live.runtime import Runtime
from .pictures import embed_pictures
from .rendering import MARKDOWN
from .stills import image_tag, is_demo, is_picture

INSTALL_PAGE = "docs/how-to/install.html"
_LINK_TO_HEADING = re.compile(r"(\]\((?:[^):#\s]+\.ipynb)?#)([^)\s]+)")
_PRACTICE = re.compile(r"""practice\(["']([\d.]+)["']""")
_FORM_OF_ANSWER = re.compile(r"^answer = ([(\[][^#\n]*)", re.MULTILINE)
_DRILL = re.compile(r"""drill\(["'](\d+)["'](?:, *(?:number *= *)?(\d+))?""")


def as_page(path: Path, runtime: Runtime) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    embed_pictures(notebook, path.parent)
    first_practice = next((cell for cell in notebook.cells if "practice" in _tags(cell)), None)
    cells = [part for cell in notebook.cells for part in _on_the_site(cell, cell is first_practice)]
    if not any(cell.cell_type == "markdown" and has_a_heading(cell.source) for cell in cells):
        cells.insert(0, new_markdown_cell(f"# {path.stem}"))
    root = "../" * (len(path.relative_to(ROOT).parts) - 1)
    if any('class="live-' in cell.source for cell in cells):
        cells.append(_html(runtime.starter(root, root + INSTALL_PAGE)))
    if path in listed_lessons():
        cells.append(_html(f'<p><a href="{root}slides/{path.stem}.html">This lesson as slides</a></p>'))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # a teacher's older notebook may have no ids
    return new_notebook(cells=cells, metadata=notebook.metadata)


def has_a_heading(markdown: str) -> bool:
    """The sidebar lists a page by its first heading, so every page needs one."""
    return any(token.type == "heading_open" for token in MARKDOWN.parse(markdown))


def with_html_rules(markdown: str) -> str:
    """Sphinx refuses a rule, ``---``, beside another or at the end of a page. It accepts HTML's anywhere."""
    lines = markdown.split("\n")
    for token in MARKDOWN.parse(markdown):
        if token.type == "hr" and token.level == 0 and token.map:
            lines[token.map[0]] = "\n<hr>\n"
    return "\n".join(lines)


def _on_the_site(cell: NotebookNode, is_first_practice: bool) -> Iterator[NotebookNode]:
    """The cells that stand for a notebook's cell."""
    tags = _tags(cell)
    if cell.cell_type == "markdown":
        cell.source = _LINK_TO_HEADING.sub(_with_sites_anchor, with_html_rules(set_apart(cell.source)))
        if "drill" in tags:  # below its heading, the text is about running cells
            cell.source = "\n".join(re.findall(r"^#+ .*", cell.source, re.MULTILINE))
        yield cell
    elif "practice" in tags:
        if question := _PRACTICE.search(cell.source):
            form = _FORM_OF_ANSWER.search(cell.source)
            blank = form[1].strip().replace("...", "…") if form else ""
            yield _html(practice_form(question[1], blank, explains=is_first_practice))
    elif "drill" in tags and (chosen := _recorded_drill(cell.source)) is not None:
        images = "".join(image_tag(output) for output in cell.outputs if is_picture(output))
        yield _html(drill_box(chosen, images))
    elif "drill-check" not in tags:
        yield from _with_live_demos(cell)


def _recorded_drill(source: str) -> Drill | None:
    """The drill that a cell's code asks for, or None if it asks for none that the site has recorded."""
    found = _DRILL.search(source)
    if found is None:
        return None
    lesson, number = found[1], int(found[2] or 1)
    return drill(lesson, number) if number <= RECORDED_DRILLS else None


def _with_live_demos(cell: NotebookNode) -> Iterator[NotebookNode]:
    stills = list(filter(is_demo, cell.get("outputs", [])))
    if stills:
        cell.outputs = [output for output in cell.outputs if not is_demo(output)]
    for output in cell.get("outputs", []):
        about = output.get("metadata", {}).get("image/png", {})
        if {"alt", "width"} <= set(about):
            cell.metadata.mystnb = {"image": {"alt": about["alt"], "width": f"{about['width']}px"}}
    yield cell
    for still in stills:
        yield _html(demo_box(cell.source, image_tag(still)))


def _tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def _html(html: str) -> NotebookNode:
    return new_markdown_cell(f"````{{raw}} html\n{html}\n````")


def _with_sites_anchor(link: re.Match[str]) -> str:
    """Jupyter's anchor for a heading keeps its capitals and punctuation, and the site's does not."""
    return link[1] + re.sub(r"[^\w-]", "", unquote(link[2]).lower())
