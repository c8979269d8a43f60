"""Builds the static site: the lessons and their slides, the homework as released, the manual and the API."""

import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
from sphinx.cmd.build import main as sphinx

from grasp_edu.errors import GraspError

from .api import write_api_pages
from .assets import BUILD, ROOT, fetch_assets
from .contents import front_page, published_files
from .decks import listed_lessons, preview_command, write_decks
from .links import copy_tagged_files, relinked
from .live.runtime import Runtime, write_runtime
from .pages import INSTALL_PAGE, as_page, has_a_heading

_SETTINGS = Path(__file__).with_name("site")


def build_site(folder: Path) -> int:
    """Build into ``folder/site``, with warnings as errors. Return Sphinx's exit status."""
    source, site = folder / "site-source", folder / "site"
    for stale in (source, site):
        shutil.rmtree(stale, ignore_errors=True)
    runtime = write_runtime(site)
    _gather(source, site, runtime)
    write_decks(site / "slides", listed_lessons(), runtime.starter("../", f"../{INSTALL_PAGE}"))
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", str(source / ".doctrees")]
    return sphinx([*options, "--conf-dir", str(source), str(source), str(site)])


def _gather(source: Path, site: Path, runtime: Runtime) -> None:
    published = published_files(ROOT)
    for name in [*published, "CHANGELOG.md", "CONTRIBUTING.md"]:
        original, copy = ROOT / name, source / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".ipynb"):
            page = as_page(original, runtime)
            for cell in page.cells:
                if cell.cell_type == "markdown":
                    cell.source = relinked(cell.source, name, ROOT, source, published)
            copy_tagged_files(page, original.parent, (site / name).parent)
            nbformat.write(page, copy)
        elif name.endswith(".md"):
            text = relinked(original.read_text("utf-8-sig", "replace"), name, ROOT, source, published)
            title = "" if has_a_heading(text) else f"# {original.stem}\n\n"
            copy.write_text(title + text, encoding="utf-8")
        else:
            shutil.copy(original, copy)
    for path in (ROOT / "LICENSE", _SETTINGS / "conf.py"):
        shutil.copy(path, source)
    shutil.copytree(fetch_assets(), source / "_static", ignore=shutil.ignore_patterns("reveal*"))
    for asset in ("site.css", "site.js"):
        shutil.copy(_SETTINGS / asset, source / "_static")
    scorer = (_SETTINGS / "scorer.js").read_text(encoding="utf-8")
    terms = f"const INTRODUCED_IN = {json.dumps(glossary_lessons())};\n"
    (source / "scorer.js").write_text(terms + scorer, encoding="utf-8")
    front = relinked(front_page(ROOT, published), "index.md", ROOT, source, published)
    (source / "index.md").write_text(front, encoding="utf-8")
    write_api_pages(source / "api")


def glossary_lessons() -> dict[str, str]:
    """Each term of the glossary, as it might be typed, and the page of the lesson that introduces it."""
    glossary = nbformat.read(ROOT / "lessons/reference/glossary.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in glossary.cells)
    # A row of the table starts with its term in bold, and its last cell links to the lesson.
    rows = re.findall(r"^\| \*\*(.+?)\*\*.*\|[^|]*?\(\.\./(\w+)\.ipynb[^|]*\|$", text, re.MULTILINE)
    return {term.lower().replace("-", " "): f"lessons/{lesson}" for term, lesson in rows}


if __name__ == "__main__":
    try:
        status = build_site(BUILD)
    except GraspError as error:
        sys.exit(str(error))
    if status == 0:
        print("Wrote build/site. To see it, run this, and then open the address that it prints:")
        print(f"    {preview_command('site')}")
    else:
        print("The site has the faults above. Correct them in your own files, not in build/site-source.")
    sys.exit(status)
