"""The student's process: it runs their cells, and answers the calls of the judge and the referee."""

import builtins
import contextlib
import io
import pickle
import sys
import traceback
from collections.abc import Callable
from typing import Any

from ...._calls import Failure, attempt, source_of
from ..messages import (
    Call,
    Found,
    LookUp,
    Message,
    OutOfMemory,
    RecallNames,
    RememberNames,
    Returned,
    RunCell,
    RunPlainTest,
)
from ..python_source import bound_names
from .plain_tests import PlainTestNames
from .recorder import RECORDER, TEST_FILE
from .seeds import seed_everything
from .shell import Shell
from .values import keep, pack


class StudentWorker:
    def __init__(self, shell: Shell, megabytes: int) -> None:
        self._shell, self._names = shell, shell.user_ns
        self._most_bytes = _peak_bytes() + megabytes * 1_000_000
        self._test_names = PlainTestNames(self._names)
        self._remembered: dict[int, dict[str, Any]] = {}
        self._final_names: dict[str, Any] | None = None

    def answer(self, request: Message) -> Message:
        self._shell.begin(draw=isinstance(request, RunCell | RunPlainTest) and request.draw)
        reply: Message
        match request:
            case LookUp():
                reply = self._look_up(request.name)
            case Call():
                reply = self._call(request)
            case _:
                try:
                    self._run(request)
                except BaseException as error:
                    RECORDER.fail(error)
                reply = RECORDER.report
        # The grader looks only now and then, so a brief peak would pass on one run and not on the next.
        return OutOfMemory() if _peak_bytes() > self._most_bytes else reply

    def _run(self, request: Message) -> None:
        match request:
            case RunCell():
                self._shell.run_cell(request.source, store_history=True)
            case RunPlainTest():
                self._run_test(request)
            case RememberNames():
                self._remembered[request.place] = dict(self._names)
                seed_everything()
            case RecallNames():
                self._recall(request.place)
                seed_everything()

    def _run_test(self, request: RunPlainTest) -> None:
        self._test_names.enter(request.names)
        try:
            self._shell.run_test(request.source, self._test_names)
        except (NameError, ImportError, OSError) as error:
            in_test = traceback.extract_tb(error.__traceback__)[-1].filename.startswith(TEST_FILE)
            RECORDER.report.broken = in_test and getattr(error, "name", None) not in request.names.asked
            raise
        finally:
            self._test_names.offer(bound_names(request.visible))

    def _recall(self, place: int) -> None:
        """Put the names back as they were at a test. Later names stay, unless they hide a built-in."""
        if self._final_names is None:
            self._final_names = {k: v for k, v in self._names.items() if not hasattr(builtins, k)}
        self._names.clear()
        self._names.update(self._final_names | self._remembered[place])

    def _look_up(self, name: str) -> Found:
        if name not in self._names:
            return Found()
        value = self._names[name]
        if callable(value):
            return Found(is_function=True, value=keep(value, name))
        return Found(value=pack(value))

    def _call(self, request: Call) -> Returned:
        try:
            function = _apply if request.name is None else self._names[request.name]
            arguments, options = pickle.loads(request.arguments)
            tried = attempt(
                lambda: function(*arguments, **options), request.off_limits, RECORDER, source_of(function)
            )
            return Returned(pack(tried.value), tried.failure, tried.borrowed, RECORDER.report.printed)
        except BaseException as error:  # such as KeyboardInterrupt, which no check catches
            RECORDER.fail(error)
            return Returned(failure=Failure("Error", RECORDER.report.error), printed=RECORDER.report.printed)


def _apply(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """Call a function for the referee, whose test may compare what it prints, but not its warnings."""
    with contextlib.redirect_stderr(io.StringIO()):
        return function(*arguments, **options)


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
