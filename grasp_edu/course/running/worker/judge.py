"""The judge's process: it runs the master's tests, with stand-ins for the student's functions."""

import builtins
import contextlib
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from IPython.display import display

from ...._calls import WATCH, Failure, Watch
from ..messages import Call, Found, JudgeTest, LookUp, Message, Ready, Reset, Returned, RunLockedCell
from .pipe import Pipe
from .recorder import RECORDER
from .seeds import seed_everything
from .shell import Shell
from .values import unpack

Reply = TypeVar("Reply", Found, Returned)


class JudgeNames(dict[str, Any]):
    """The teacher's names. Any other, unless it is Python's own, is looked up in the student's process."""

    def __init__(self) -> None:
        super().__init__(__name__="__main__")
        self.asked: list[str] = []
        self.look_up: Callable[[str], Any] = _nothing

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name) and name not in self.asked:
            raise KeyError(name)
        return self.look_up(name)

    def __contains__(self, name: Any) -> bool:
        """A test may ask `"answer" in globals()`."""
        if name not in self.asked:
            return super().__contains__(name)
        try:
            self[name]
        except KeyError:
            return False
        return True


class JudgeWorker:
    def __init__(self, shell: Shell, pipe: Pipe) -> None:
        self._shell, self._pipe, self._names = shell, pipe, JudgeNames()
        self._has_imports = False
        self._folder, self._installed = Path.cwd(), set(sys.modules)

    def answer(self, request: Message) -> Message:
        if isinstance(request, Reset):
            self._forget()
            return Ready()
        assert isinstance(request, RunLockedCell | JudgeTest)
        self._shell.begin(draw=request.draw)
        try:
            if isinstance(request, JudgeTest):
                self._prepare(request)
                self._shell.run_test(request.source, self._names)
            else:
                self._names.look_up = _nothing
                if (value := self._shell.run_test(request.source, self._names)) is not None:
                    display(value)
        except BaseException as error:
            RECORDER.fail(error)
            is_unanswered = isinstance(error, NameError) and error.name in self._names.asked
            is_answers_fault = is_unanswered or isinstance(error, AssertionError) or hasattr(error, "relayed")
            RECORDER.report.broken = not is_answers_fault
        return RECORDER.report

    def _forget(self) -> None:
        """Start afresh, but keep the libraries warm. The teacher's own modules may hold state, so they go."""
        self._names, self._has_imports = JudgeNames(), False
        imported = set(sys.modules) - self._installed
        own = {name for name in imported if "." not in name and self._is_in_folder(name)}
        for name in imported:
            if name.partition(".")[0] in own:
                del sys.modules[name]
        seed_everything()

    def _is_in_folder(self, name: str) -> bool:
        module = sys.modules[name]
        places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", [])]
        return any(Path(place).is_relative_to(self._folder) for place in places)

    def _prepare(self, request: JudgeTest) -> None:
        names = self._names
        names.asked = request.names.asked
        names.look_up = self._look_up if request.has_student else lambda _: _unanswered
        if not self._has_imports:  # an answer's cell or a plain test may hold some
            self._has_imports = True
            imported: dict[str, Any] = {}
            for statement in request.names.imports:
                with contextlib.suppress(Exception):  # the cell with this import reports the error
                    exec(statement, imported)
            names.update(imported | names)
        for name in names.asked:
            names.pop(name, None)

    def _look_up(self, name: str) -> Any:
        found = self._ask(LookUp(name), Found)
        if found.is_function:
            return self._stand_in(name)
        if found.value is None:
            raise KeyError(name)
        return self._received(found.value)

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            profile = sys.getprofile()
            sys.setprofile(None)  # what the judge calls here is not the student's borrowing
            try:
                return self._call(name, arguments, options)
            finally:
                sys.setprofile(profile)

        call.__name__ = call.__qualname__ = name
        return call

    def _call(self, name: str | None, arguments: tuple, options: dict) -> Any:
        watch = WATCH.get(Watch())
        try:
            packed = self._pickled((arguments, options))
        except Exception:
            RECORDER.report.needs_objects = True
            raise
        returned = self._ask(Call(name, packed, list(watch.modules)), Returned)
        sys.stdout.write(returned.printed)
        if returned.borrowed:
            watch.calls.append(returned.borrowed[:100])
        if returned.failure:
            raise _relayed(returned.failure)
        return self._received(returned.value)

    def _pickled(self, value: Any) -> bytes:
        return pickle.dumps(value)

    def _received(self, packed: Any) -> Any:
        value, is_whole = unpack(packed)
        if not is_whole:
            RECORDER.report.needs_objects = True
        return value

    def _ask(self, request: LookUp | Call, expected: type[Reply]) -> Reply:
        self._pipe.send(request)
        reply = self._pipe.receive()
        if not isinstance(reply, expected):  # the grader has gone
            os._exit(0)
        return reply


def _relayed(failure: Failure) -> Exception:
    """The student's exception, as the built-in kind that it belongs to."""
    failure = Failure(failure.name[:300], failure.message[:300], failure.line[:300], failure.built_in)
    RECORDER.note_missing_name(failure.message)
    message = failure.message if failure.name == failure.built_in else f"{failure.name}: {failure.message}"
    error: Exception = RuntimeError(message)
    kind = getattr(builtins, failure.built_in, None)
    if isinstance(kind, type) and issubclass(kind, Exception):
        with contextlib.suppress(TypeError):  # a few take other arguments
            error = kind(message)
    error.relayed = failure  # type: ignore[attr-defined]
    return error


def _unanswered(*_: Any, **__: Any) -> None:
    raise NotImplementedError


def _nothing(name: str) -> Any:
    raise KeyError(name)
