"""Makes a notebook's links work on the site and the slides, where there is no folder of lessons."""

import posixpath
import re
import shutil
import zipfile
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

#: An address is in angle brackets, or has no spaces. Its parentheses come in pairs, as in "rig(2).png".
ADDRESS = r"""\(\s*(?P<address><[^>]+>|(?:[^()\s]++|\([^()\s]*\))+)(?:\s+"[^"]*")?\s*\)"""
# Code is matched too, so that something in it such as `f[0](x)` is never taken for a link.
_CODE_OR_LINK = re.compile(rf"(?s:(?P<ticks>`+).*?(?P=ticks))|!?\[(?P<words>[^\[\]]*)\]{ADDRESS}")


def relinked(text: str, page: str, root: Path, source: Path, published: Collection[str]) -> str:
    """Return the Markdown of a page, with links that the site can follow.

    A link to a lesson or an assignment that is not published keeps only its words.
    A link to a folder leads to a zip file of it, which is written in ``source``.
    """

    def relink(link: re.Match[str]) -> str:
        if link["address"] is None:
            return link[0]
        path = _path_in(link["address"]).rstrip("/")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
        is_material = path and target.startswith(("lessons/", "exercises/")) and (root / target).exists()
        if target in published or not is_material:
            return link[0]
        inside = [name for name in published if name.startswith(f"{target}/")]
        if not inside:
            return link["words"]
        _write_zip(source / f"{target}-files.zip", root, target, inside)
        archive = posixpath.relpath(f"{target}-files.zip", posixpath.dirname(page) or ".")
        return f"[{link['words']}]({quote(archive)})"

    return _CODE_OR_LINK.sub(relink, text)


def without_local_links(text: str) -> str:
    """Return Markdown that keeps only the words of each link to a file, a folder or a heading."""

    def unlink(link: re.Match[str]) -> str:
        address = link["address"] or ""
        # In a formula, "[a, b](x)" is no link, so an address must look like one.
        is_local = re.search(r"[.#/]", address) and not re.match(r"<?(https?|mailto|data):", address)
        return link["words"] if is_local else link[0]

    return _CODE_OR_LINK.sub(unlink, text)


def copy_tagged_files(notebook: NotebookNode, folder: Path, target: Path) -> None:
    """Copy the files below ``folder`` that the notebook's own HTML names, such as a video, to ``target``."""
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts += [output.get("data", {}).get("text/html", "") for output in outputs]
    for tag in BeautifulSoup(f"<div>{''.join(texts)}</div>", "html.parser")():
        for key in ("href", "src", "data", "poster"):
            name = posixpath.normpath(_path_in(str(tag.get(key, ""))))
            is_below = ":" not in name and not name.startswith(("/", "../"))
            if is_below and not name.endswith(".ipynb") and (folder / name).is_file():
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(folder / name, target / name)


def _path_in(address: str) -> str:
    return unquote(re.split("[#?]", address.strip("<>"))[0])


def _write_zip(archive: Path, root: Path, folder: str, names: Collection[str]) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for name in names:
            packed.write(root / name, posixpath.relpath(name, posixpath.dirname(folder)))
