"""The stamp in a personal sheet's notebook, which says where its numbers come from.

A sheet begins with a cell such as ``own1 = Sheet("sloping_face", numbers="public")``. Handing it out
replaces "public" with the stamp of the teacher's secret. So the notebook that a student hands in
says which problems that student saw, whatever has happened to the teacher's folder since.
"""

import ast
import json
import re
from collections.abc import Iterable

from ..errors import GraspError
from .notebooks import Cell, notebook_bytes
from .running.python_source import calls_to

#: The numbers depend on the student's id alone, as in a clone of the course.
PUBLIC = "public"
#: Sheets were first handed out with no stamp. Their numbers are the public ones.
UNSTAMPED = ""


def is_secret(stamp: str | None) -> bool:
    return bool(stamp and re.fullmatch("[0-9a-f]{12}", stamp))


def stamp_in(cells: Iterable[Cell]) -> str | None:
    """Return a notebook's stamp, or None if its cells do not make a sheet."""
    return max(map(_stamp_of, _sheet_calls(cells)), key=is_secret, default=None)


def kinds_in(cells: Iterable[Cell]) -> list[str]:
    """Return the names of the generators that a sheet uses."""
    names = [name for call in _sheet_calls(cells) for name in call.args]
    if not all(isinstance(name, ast.Constant) for name in names):
        raise GraspError('Write each name in Sheet(...) as plain text, as in Sheet("sizing_job").')
    return list(dict.fromkeys(ast.literal_eval(name) for name in names))


def stamped(source: str, stamp: str) -> str:
    """Return a cell of a sheet with this stamp in place of its own, and nothing else changed."""
    code = source.encode()  # ast counts columns in bytes
    for call in sorted(_calls_in(source), key=lambda call: _end(call, code), reverse=True):
        keyword = _keyword(call)
        start, end = _end(call.args[-1], code), _end(keyword or call.args[-1], code)
        comma = code[start:end].partition(b"numbers")[0] if keyword else b", "
        replacement = comma + f'numbers="{stamp}"'.encode() if stamp else b""
        code = code[:start] + replacement + code[end:]
    return code.decode()


def stamped_notebook(content: bytes, stamp: str) -> bytes:
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["source"] = stamped("".join(cell["source"]), stamp).splitlines(keepends=True)
    return notebook_bytes(notebook)


def _sheet_calls(cells: Iterable[Cell]) -> list[ast.Call]:
    sources = [cell.source for cell in cells if cell.is_code]
    # A teacher's own assignment may have another class of the same name.
    if not any("grasp_edu.problems" in source for source in sources):
        return []
    return [call for source in sources for call in _calls_in(source)]


def _calls_in(source: str) -> list[ast.Call]:
    if "Sheet" not in source:
        return []
    return [call for call in calls_to("Sheet", source) if call.args]


def _keyword(call: ast.Call) -> ast.keyword | None:
    return next((keyword for keyword in call.keywords if keyword.arg == "numbers"), None)


def _stamp_of(call: ast.Call) -> str:
    keyword = _keyword(call)
    return str(keyword.value.value) if keyword and isinstance(keyword.value, ast.Constant) else UNSTAMPED


def _end(node: ast.expr | ast.keyword, code: bytes) -> int:
    lines_before = code.splitlines(keepends=True)[: (node.end_lineno or 1) - 1]
    return sum(map(len, lines_before)) + (node.end_col_offset or 0)
