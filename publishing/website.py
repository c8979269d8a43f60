"""Builds the static site: the lessons with their stills, the homework as released, the manual and the API."""

import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
from sphinx.cmd.build import main as sphinx

from grasp_edu.course.files import course_files
from grasp_edu.course.outline import read_outline

from .assets import BUILD, ROOT, fetch_assets
from .stills import DEMO_LABEL, is_demo, without_notice

_SETTINGS = Path(__file__).with_name("site")
# solutions/ is never among these.
_PUBLISHED = ("lessons", "exercises", "docs")
_SUBPACKAGES = ("shapes", "plots", "demos", "holds", "cubesat", "hands", "friction", "simulation", "planning")
_MODULES = ("grasp_edu", *(f"grasp_edu.{name}" for name in _SUBPACKAGES))


def build_site(folder: Path) -> int:
    """Build into ``folder/site``, with warnings as errors. Return Sphinx's exit status."""
    source, site = folder / "site-source", folder / "site"
    for stale in (source, site):
        shutil.rmtree(stale, ignore_errors=True)
    _gather(source)
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", str(source / ".doctrees")]
    return sphinx([*options, "--conf-dir", str(source), str(source), str(site)])


def _contents() -> dict[str, list[str]]:
    outline = read_outline(ROOT)
    return {
        "Lessons": [f"lessons/{name}" for name in outline.lessons],
        "Companion notebooks": ["lessons/[0-9]*/*"],
        "Look it up": ["lessons/reference/*"],
        "Homework": [f"exercises/{name}/*" for name in outline.assignments],
        "How-to guides": ["docs/how-to/*"],
        "Reference": ["docs/reference/*", "CHANGELOG"],
        "Explanation": ["docs/explanation/*", "CONTRIBUTING"],
        "API reference": [f"api/{module}" for module in _MODULES],
    }


def _gather(source: Path) -> None:
    for top in _PUBLISHED:
        for name in course_files(ROOT / top):
            (source / top / name).parent.mkdir(parents=True, exist_ok=True)
            (_copy_notebook if name.suffix == ".ipynb" else shutil.copy)(
                ROOT / top / name, source / top / name
            )
    for path in (ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", ROOT / "LICENSE", _SETTINGS / "conf.py"):
        shutil.copy(path, source)
    shutil.copytree(fetch_assets(), source / "_static", ignore=shutil.ignore_patterns("reveal*"))
    for asset in ("site.css", "site.js"):
        shutil.copy(_SETTINGS / asset, source / "_static")
    scorer = (_SETTINGS / "scorer.js").read_text(encoding="utf-8")
    terms = f"const INTRODUCED_IN = {json.dumps(glossary_lessons())};\n"
    (source / "scorer.js").write_text(terms + scorer, encoding="utf-8")

    contents = [
        f"```{{toctree}}\n:caption: {caption}\n:hidden:\n:glob:\n\n" + "\n".join(pages) + "\n```"
        for caption, pages in _contents().items()
    ]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (source / "index.md").write_text("\n\n".join([readme, *contents]), encoding="utf-8")
    (source / "api").mkdir()
    for module in _MODULES:
        page = f"{module}\n{'=' * len(module)}\n\n.. automodule:: {module}\n   :members:\n"
        (source / "api" / f"{module}.rst").write_text(page)


def glossary_lessons() -> dict[str, str]:
    """Each term of the glossary, as it might be typed, and the page of the lesson that introduces it."""
    glossary = nbformat.read(ROOT / "lessons/reference/glossary.ipynb", 4)
    text = "\n".join(cell.source for cell in glossary.cells)
    rows = re.findall(r"^\| \*\*(.+?)\*\*.*\|[^|]*?\(\.\./(\w+)\.ipynb[^|]*\|$", text, re.MULTILINE)
    return {term.lower().replace("-", " "): f"lessons/{lesson}" for term, lesson in rows}


def _copy_notebook(original: Path, copy: Path) -> None:
    notebook = nbformat.read(original, 4)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if "practice" in cell.metadata.get("tags", []):
            cell.metadata.tags.append("remove-cell")  # there is no kernel to check an answer
        if "drill-check" in cell.metadata.get("tags", []):
            cell.metadata.tags += ["remove-input", "remove-stdout"]  # which leaves the worked solution
        for output in cell.get("outputs", []):
            if still := output.get("metadata", {}).get("image/png"):
                cell.metadata.mystnb = {"image": {"alt": still["alt"], "width": f"{still['width']}px"}}
                if is_demo(output):
                    output.data["image/png"] = without_notice(output.data["image/png"])
                    cell.metadata.mystnb["figure"] = {"caption": DEMO_LABEL, "classes": "demo-still"}
    nbformat.write(notebook, copy)


if __name__ == "__main__":
    status = build_site(BUILD)
    if status == 0:
        print("Open build/site/index.html")
    sys.exit(status)
