"""Finding the files that a notebook uses or links to, without running it."""

import ast
import fnmatch
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeGuard
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from ..notebooks import parse_cells
from ..running.python_source import statements

# Files of these kinds name their own meshes, textures or pictures.
_MODELS = (".dae", ".gltf", ".mtl", ".obj", ".svg", ".urdf", ".xml")
_LISTS_A_FOLDER = re.compile(r"\b(?:iterdir|listdir|scandir|walk)\(|glob\([\"']\*[\"']\)")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]")
# A pattern with neither a folder nor an extension, such as f"{size} N", is not about files.
_FILE_PATTERN = re.compile(r".*\.[A-Za-z]\w*|[^*]*\w/.*")


class References:
    """``names`` are the paths of the files that could go out, and ``read`` returns the content of one."""

    def __init__(self, names: Collection[str], read: Callable[[str], bytes]) -> None:
        self._names, self._read = set(names), read
        self._folders = {name[:end] for name in names for end, letter in enumerate(name) if letter == "/"}

    def needed_by(self, notebooks: Iterable[str]) -> set[str]:
        """Return these notebooks, the files that they refer to, the files that those refer to, and so on."""
        # Code finds a file from the folder of the notebook that runs it, so that folder is passed along.
        waiting = {(name, posixpath.dirname(name)) for name in notebooks}
        seen = set(waiting)
        while waiting:
            name, working_folder = waiting.pop()
            for found in self._in_file(name, working_folder):
                folder = posixpath.dirname(found) if found.endswith(".ipynb") else working_folder
                entry = (found, folder)
                if entry not in seen:
                    seen.add(entry)
                    waiting.add(entry)
        return {name for name, _ in seen}

    def _in_file(self, name: str, working_folder: str) -> set[str]:
        folder, suffix = posixpath.dirname(name), posixpath.splitext(name)[1].lower()
        if suffix == ".ipynb":
            cells = parse_cells(self._read(name), name)
            prose = "\n\n".join(cell.source for cell in cells if not cell.is_code)
            page = _page(MarkdownIt().render(prose))
            # A folded solution is code in a Markdown cell, which students copy and run.
            code = [cell.source for cell in cells if cell.is_code] + [block.text for block in page("pre")]
            # An assignment may leave it to the student to open a file, and only say what it is called.
            mentioned = self._mentioned(prose, folder) if name.startswith("exercises/") else set()
            return self._linked(page, folder) | self._used(code, {folder}) | mentioned
        if suffix not in (".py", ".md", ".html", *_MODELS):
            return set()
        text = self._read(name).decode(errors="replace")
        if suffix == ".py":
            return self._used([text], {folder, working_folder})
        if suffix in _MODELS:
            return self._mentioned(text, folder)
        html = MarkdownIt().render(text) if suffix == ".md" else text
        return self._linked(_page(html), folder)

    def _linked(self, page: BeautifulSoup, folder: str) -> set[str]:
        addresses = (tag.get(key) for tag in page() for key in ("href", "src", "data", "poster"))
        paths = (re.split("[#?]", str(address))[0] for address in addresses if address)
        targets = {_joined(folder, unquote(path)) for path in paths if path}
        return (targets & self._names) | self._inside(targets, folder)

    def _used(self, sources: list[str], folders: set[str]) -> set[str]:
        """The files that some code may open or import, when it runs in any of these folders."""
        trees = [tree for source in sources for tree in statements(source)]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        # In "data/" + name + ".csv", the first sum alone would match the whole folder.
        unfinished = {node.left for node in nodes if _is_sum(node) and _is_sum(node.left)}
        texts = {text for node in nodes if node not in unfinished for text in _texts(node)}
        # Path("data") / "scan.stl" names its folder and its file in separate strings.
        bases = set(folders)
        while subfolders := (_every_path(bases, texts) & self._folders) - bases:
            bases |= subfolders
        found = _every_path(bases, texts) & self._names
        patterns = {text for text in texts if "*" in text and _FILE_PATTERN.fullmatch(text)}
        for pattern in _every_path(bases, patterns):
            found |= {name for name in self._names if _matches(name, pattern)}
        for folder in folders:
            if any(_LISTS_A_FOLDER.search(source) for source in sources):
                found |= self._inside(bases, folder)
            for html in (text for text in texts if "<" in text and "=" in text):
                found |= self._linked(_page(html), folder)
        modules = {module for node in nodes for module in _module_files(node)}
        return found | (_every_path(bases, modules) & self._names)

    def _mentioned(self, text: str, folder: str) -> set[str]:
        """The files in or below a folder whose names appear in a text."""
        below = {name: posixpath.basename(name) for name in self._names if name.startswith(f"{folder}/")}
        return {
            name
            for name, base in below.items()
            if "." in base and base in text and re.search(rf"(?<![\w.-]){re.escape(base)}(?![\w-])", text)
        }

    def _inside(self, targets: set[str], own_folder: str) -> set[str]:
        """The files in some folders. A notebook's own folder holds other things too, so it does not count."""
        folders = [
            target for target in targets & self._folders if not f"{own_folder}/".startswith(f"{target}/")
        ]
        prefixes = tuple(f"{folder}/" for folder in folders if "/" in folder)
        return {name for name in self._names if name.startswith(prefixes)}


def _page(html: str) -> BeautifulSoup:
    return BeautifulSoup(f"<div>{html}</div>", "html.parser")


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def _every_path(folders: set[str], paths: set[str]) -> set[str]:
    return {_joined(folder, path) for folder in folders for path in paths}


def _matches(name: str, pattern: str) -> bool:
    """A pattern never brings in a notebook, which could be a draft of a later lesson."""
    is_as_deep = "**" in pattern or name.count("/") == pattern.count("/")
    return (
        is_as_deep and not name.endswith(".ipynb") and fnmatch.fnmatchcase(name, pattern.replace("**/", "*"))
    )


def _is_sum(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def _texts(node: ast.AST) -> Iterator[str]:
    """The strings that a piece of code makes, with * for each part that is only known when it runs."""
    if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("get_ipython()"):
        for argument in node.args:  # a line such as `%run helpers.py` or `!cat notes.txt`
            yield from (word.strip("\"'") for word in _text(argument).split())
    elif (text := _text(node)) != "*":
        yield text
        yield _PLACEHOLDER.sub("*", text)


def _text(node: ast.AST) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.JoinedStr(values=parts):
            return "".join(map(_text, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _text(left) + _text(right)
    return "*"


def _module_files(node: ast.AST) -> Iterator[str]:
    """The files that an import statement could load, relative to the importer's folder."""
    if isinstance(node, ast.Import):
        parents, modules = "", [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        parents = "../" * max(node.level - 1, 0)
        modules = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
    else:
        return
    for parts in (module.split(".") for module in modules):
        for count in range(1, len(parts) + 1):
            path = parents + "/".join(parts[:count])
            yield from (f"{path}.py", f"{path}/__init__.py")
