"""An IPython shell that accepts what a Jupyter kernel accepts, with nobody at the keyboard."""

import ast
import contextlib
import functools
import hashlib
import itertools
import json
import linecache
import pdb
import pickle
import sys
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.autocall import ZMQExitAutocall
from IPython.core.debugger import Pdb
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...files import write_whole
from .recorder import RECORDER, TEST_FILE

#: Magics that need a screen, a person or the network. A kernel has them all, and here they do nothing.
IDLE_MAGICS = (
    *("autosave", "clear", "cls", "connect_info", "edit", "ed", "less", "man", "more", "qtconsole"),
    *("subshell", "debug", "pdb", "gui", "pip", "conda", "mamba", "micromamba", "uv"),
)
_TEST_NUMBERS = itertools.count()


class Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        RECORDER.show(data, metadata)

    def clear_output(self, wait: bool = False) -> None:
        RECORDER.report.printed, RECORDER.report.pictures = "", []


class LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        """There are no prompts."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        RECORDER.show(format_dict, md_dict)


class Formatter(DisplayFormatter):
    draws = True
    #: Where the judges keep their pictures. A class makes the same few mistakes, so each is drawn once.
    picture_cache: Path | None = None

    def format(self, obj: Any, *arguments: Any, **options: Any) -> Any:
        if not self.draws:
            return {}, {}
        cached = self._cache_file(obj)
        if cached and cached.exists():
            return json.loads(cached.read_bytes())
        drawn = super().format(obj, *arguments, **options)
        if cached:
            with contextlib.suppress(OSError):  # it can be drawn again
                write_whole(cached, json.dumps(drawn).encode())
        return drawn

    def _cache_file(self, obj: Any) -> Path | None:
        if self.picture_cache and type(obj).__module__.startswith("grasp_edu.plots."):
            with contextlib.suppress(pickle.PicklingError, TypeError, AttributeError):
                return self.picture_cache / hashlib.sha256(pickle.dumps(obj)).hexdigest()
        return None


class Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` calls this, and needs no event loop."""

    def enable_matplotlib(self, gui: Any = None) -> Any:
        """Whichever way the student draws, a picture comes back."""
        return super().enable_matplotlib("inline")

    def ask_exit(self) -> None:
        """`exit()` must not cost the cells after it."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        if error := sys.exception():
            RECORDER.fail(error)

    showsyntaxerror = showtraceback  # type: ignore[assignment]

    def show_usage_error(self, exc: BaseException) -> None:
        RECORDER.fail(exc)

    def begin(self, *, draw: bool) -> None:
        """Start a cell. Drawing takes longer than most tests, so it is done only where it is shown."""
        RECORDER.begin()
        self.display_formatter.draws = draw  # type: ignore[union-attr]

    def init_display_formatter(self) -> None:
        self.display_formatter = Formatter(parent=self)
        self.configurables.append(self.display_formatter)

    def run_test(self, source: str, names: dict[str, Any]) -> Any:
        """Run a test by plain Python, so that no setting of the shell can skip it or hide its failure."""
        statements, last_expression = _compiled(source)
        exec(statements, names)
        value = eval(last_expression, names) if last_expression else None
        RECORDER.report.value = "" if value is None else repr(value)[:200]
        self.events.trigger("post_execute")
        return value


@functools.cache  # a judge runs each test once for every student
def _compiled(source: str) -> tuple[CodeType, CodeType | None]:
    """A test's statements, and apart from them its last line, if a notebook would show that line's value."""
    code, file = TransformerManager().transform_cell(source), f"{TEST_FILE}{next(_TEST_NUMBERS)}"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    body = ast.parse(code, file).body
    if body and isinstance(last := body[-1], ast.Expr) and not code.rstrip().endswith(";"):
        statements = compile(ast.Module(body[:-1], []), file, "exec")
        return statements, compile(ast.Expression(last.value), file, "eval")
    return compile(code, file, "exec"), None


def start_shell(picture_cache: str | None) -> Shell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, display_pub_class=Publisher, displayhook_class=LastValue)
    if picture_cache:
        shell.display_formatter.picture_cache = Path(picture_cache)  # type: ignore[union-attr]
    shell.exiter = ZMQExitAutocall(shell)
    shell.push(dict.fromkeys(["exit", "quit"], shell.exiter), interactive=False)
    for name in IDLE_MAGICS:
        shell.register_magic_function(_do_nothing, magic_name=name)
    sys.breakpointhook = pdb.Pdb.set_trace = Pdb.set_trace = _do_nothing  # type: ignore[method-assign]
    return shell


def _do_nothing(*_: Any, **__: Any) -> None:
    pass
