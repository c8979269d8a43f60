"""Builds the static site: the lessons with their stills, the homework as released, the manual and the API."""

import json
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import nbformat
from sphinx.cmd.build import main as sphinx

from .api import write_api_pages
from .assets import BUILD, ROOT, fetch_assets
from .contents import front_page, published_files
from .pictures import embed_pictures
from .stills import DEMO_LABEL, is_demo, without_notice

_SETTINGS = Path(__file__).with_name("site")
_LINK_TO_HEADING = re.compile(r"(\]\((?:[^):#\s]+\.ipynb)?#)([^)\s]+)")


def build_site(folder: Path) -> int:
    """Build into ``folder/site``, with warnings as errors. Return Sphinx's exit status."""
    source, site = folder / "site-source", folder / "site"
    for stale in (source, site):
        shutil.rmtree(stale, ignore_errors=True)
    _gather(source)
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", str(source / ".doctrees")]
    return sphinx([*options, "--conf-dir", str(source), str(source), str(site)])


def _gather(source: Path) -> None:
    published = published_files(ROOT)
    for name in published:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (_copy_notebook if name.endswith(".ipynb") else shutil.copy)(ROOT / name, source / name)
    for path in (ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", ROOT / "LICENSE", _SETTINGS / "conf.py"):
        shutil.copy(path, source)
    shutil.copytree(fetch_assets(), source / "_static", ignore=shutil.ignore_patterns("reveal*"))
    for asset in ("site.css", "site.js"):
        shutil.copy(_SETTINGS / asset, source / "_static")
    scorer = (_SETTINGS / "scorer.js").read_text(encoding="utf-8")
    terms = f"const INTRODUCED_IN = {json.dumps(glossary_lessons())};\n"
    (source / "scorer.js").write_text(terms + scorer, encoding="utf-8")
    (source / "index.md").write_text(front_page(ROOT, published), encoding="utf-8")
    write_api_pages(source / "api")


def glossary_lessons() -> dict[str, str]:
    """Each term of the glossary, as it might be typed, and the page of the lesson that introduces it."""
    glossary = nbformat.read(ROOT / "lessons/reference/glossary.ipynb", 4)
    text = "\n".join(cell.source for cell in glossary.cells)
    rows = re.findall(r"^\| \*\*(.+?)\*\*.*\|[^|]*?\(\.\./(\w+)\.ipynb[^|]*\|$", text, re.MULTILINE)
    return {term.lower().replace("-", " "): f"lessons/{lesson}" for term, lesson in rows}


def _copy_notebook(original: Path, copy: Path) -> None:
    notebook = nbformat.read(original, 4)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    embed_pictures(notebook, original.parent)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK_TO_HEADING.sub(_with_sites_anchor, cell.source)
        if "practice" in cell.metadata.get("tags", []):
            cell.metadata.tags.append("remove-cell")  # there is no kernel to check an answer
        if "drill-check" in cell.metadata.get("tags", []):
            cell.metadata.tags += ["remove-input", "remove-stdout"]  # which leaves the worked solution
        for output in cell.get("outputs", []):
            still = output.get("metadata", {}).get("image/png", {})
            if {"alt", "width"} <= set(still):
                cell.metadata.mystnb = {"image": {"alt": still["alt"], "width": f"{still['width']}px"}}
                if is_demo(output):
                    output.data["image/png"] = without_notice(output.data["image/png"])
                    cell.metadata.mystnb["figure"] = {"caption": DEMO_LABEL, "classes": "demo-still"}
    nbformat.write(notebook, copy)


def _with_sites_anchor(link: re.Match[str]) -> str:
    """Jupyter's anchor for a heading keeps its capitals and punctuation, and the site's does not."""
    return link[1] + re.sub(r"[^\w-]", "", unquote(link[2]).lower())


if __name__ == "__main__":
    status = build_site(BUILD)
    if status == 0:
        print("Open build/site/index.html")
    sys.exit(status)
