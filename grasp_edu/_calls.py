"""Calling a student's function, and noting what it returned, raised and borrowed from the library.

A check calls an answer this way in a notebook, and so does the student's process under `grasp-edu grade`.
"""

import contextlib
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import Any


@dataclass(frozen=True)
class Failure:
    """An exception, as plain text."""

    name: str
    message: str
    #: The student's line that raised it, if that is known.
    line: str = ""
    #: Its nearest built-in base class, such as ValueError for NumPy's LinAlgError.
    built_in: str = "Exception"


@dataclass(frozen=True)
class CallResult:
    value: Any = None
    failure: Failure | None = None
    #: The first function that the student's code called in a module that is off limits.
    borrowed: str = ""


@dataclass
class Watch:
    """The modules that are off limits during a call, and the functions called in them so far."""

    modules: Collection[str] = ()
    calls: list[str] = field(default_factory=list)


#: The watch on the current call. If the student's function runs in another process, its proxy sends the
#: modules to that process, and adds the calls that were made there.
WATCH: ContextVar[Watch] = ContextVar("watch")


def attempt(function: Callable[[], Any], off_limits: Collection[str], output: Any, source: str) -> CallResult:
    """Call ``function``, sending its prints to ``output``. ``source`` is the file name of its code."""
    value, failure = None, None
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        _watching(off_limits) as watch,
    ):
        try:
            value = function()
        except (Exception, SystemExit) as error:
            failure = _failure(error, source)
    return CallResult(value, failure, watch.calls[0] if watch.calls else "")


def source_of(function: Callable[..., Any]) -> str:
    """The file name of a function's code, or "" for a callable that has no code of its own."""
    code = getattr(function, "__code__", None)
    return getattr(code, "co_filename", "")


def _failure(error: BaseException, source: str) -> Failure:
    relayed = getattr(error, "relayed", None)
    if isinstance(relayed, Failure):  # it was raised in another process, and described there
        return relayed
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    line = (lines[-1] or "") if lines else ""
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return Failure(type(error).__name__, str(error)[:300], line, built_in.__name__)


@contextlib.contextmanager
def _watching(modules: Collection[str]) -> Iterator[Watch]:
    """Record calls as they happen: reading the source would miss an alias or a helper."""
    watch = Watch(modules)

    def record(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and frame.f_globals.get("__name__") in modules:
            watch.calls.append(frame.f_code.co_name)

    previous = sys.getprofile()
    token = WATCH.set(watch)
    sys.setprofile(record if modules else previous)
    try:
        yield watch
    finally:
        sys.setprofile(previous)
        WATCH.reset(token)
