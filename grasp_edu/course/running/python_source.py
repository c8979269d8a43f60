"""Reading a cell's Python without running it."""

import ast
import contextlib
import functools
import threading
from collections.abc import Iterator

_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# Submissions are graded in threads, and Python 3.11 can raise SystemError if two of them parse at once.
_PARSING = threading.Lock()


@functools.lru_cache(maxsize=512)
def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, with IPython's magics as calls, or none if it is not Python."""
    # Deep or enormous code can exhaust the parser.
    unreadable = (SyntaxError, ValueError, RecursionError, MemoryError)
    with contextlib.suppress(*unreadable), _PARSING:
        return ast.parse(source).body
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import, and seldom needed

    with contextlib.suppress(*unreadable, RuntimeError), _PARSING:
        return ast.parse(TransformerManager().transform_cell(source)).body
    return []


def is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def is_trial(node: ast.AST) -> bool:
    """Whether a statement of a test tries the answer, rather than prepares for that."""
    return isinstance(node, ast.Expr | ast.Assert)


def bound_names(source: str) -> set[str]:
    """The names that a cell assigns, defines or imports at its top level."""
    return {name for node in statements(source) for name in names_bound_by(node)}


def names_bound_by(statement: ast.AST) -> Iterator[str]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, _SCOPES):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            waiting.extend(ast.iter_child_nodes(node))


def imported_names(source: str) -> set[str]:
    return {name for node in statements(source) if is_import(node) for name in names_bound_by(node)}


def calls_to(name: str, source: str) -> list[ast.Call]:
    """The calls of anything with this name, as in ``Sheet(...)`` or ``problems.Sheet(...)``."""
    calls = []
    for statement in statements(source):
        for node in ast.walk(statement):
            match node:
                case ast.Call(ast.Name(called) | ast.Attribute(attr=called)) if called == name:
                    calls.append(node)
    return calls


def used_names(source: str) -> set[str]:
    return {node.id for top in statements(source) for node in ast.walk(top) if isinstance(node, ast.Name)}
