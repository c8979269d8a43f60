"""The referee's process: it repeats a teacher's plain tests where a student's code cannot fake a pass.

It works as the judge does, but a plain test may do more with an answer than call it. So an object that is
not a plain value stays in the student's process, and the test gets a `LiveObject` in its place.
"""

import json
import operator
from collections.abc import Callable
from typing import Any

import cloudpickle

from ..messages import Call, CellReport, Found, JudgeTest, LookUp, Message
from .judge import JudgeWorker, Reply
from .recorder import RECORDER
from .values import kept_object, pack, unpack

#: A request takes far longer than a call within one process, so a test with a very long loop is given up.
MAX_REQUESTS = 10_000


class TooManyRequests(BaseException):
    """It is not an `Exception`, so that a test does not catch it by accident."""


class RefereeWorker(JudgeWorker):
    def answer(self, request: Message) -> Message:
        self._requests_left = MAX_REQUESTS
        report = super().answer(request)
        if not (isinstance(request, JudgeTest) and isinstance(report, CellReport)):
            return report
        if report.error or report.value:  # so it may have lost points
            changed = ", ".join(name for name in request.names.given if self._student_changed(name))
            report.doubt = f"The notebook changes {changed}, which a locked cell defines." if changed else ""
        return report

    def _student_changed(self, name: str) -> bool:
        """The referee runs the locked cells itself, but a student may have rescaled their data since."""
        if name in self._names.asked or name not in self._names:
            return False
        theirs = super()._ask(LookUp(name), Found).value
        _, is_plain = unpack(theirs)
        return is_plain and json.dumps(theirs) != json.dumps(pack(self._names[name]))

    def _look_up(self, name: str) -> Any:
        found = self._ask(LookUp(name), Found)
        if found.value is None:
            raise KeyError(name)
        return self._received(found.value)

    def _received(self, packed: Any) -> Any:
        value, _ = unpack(packed, lambda description, number: LiveObject(description, number, self._apply))
        return value

    def _apply(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        return self._call(None, (function, *arguments), options)

    def _pickled(self, value: Any) -> bytes:
        return cloudpickle.dumps(value)  # unlike pickle, it can send the test's own functions

    def _ask(self, request: LookUp | Call, expected: type[Reply]) -> Reply:
        self._requests_left -= 1
        if self._requests_left < 0:
            raise TooManyRequests(f"The test used the student's names more than {MAX_REQUESTS} times.")
        return super()._ask(request, expected)


def _forwarded(function: Callable[..., Any]) -> Callable[..., Any]:
    """A method that has the student's process apply ``function`` to the real object."""

    def method(self: "LiveObject", /, *arguments: Any, **options: Any) -> Any:
        return self._apply_there(function, self, *arguments, **options)

    return method


def _between_objects(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """An operator that works only if both of its operands are the student's objects."""

    def method(self: "LiveObject", other: Any) -> Any:
        if not isinstance(other, LiveObject):
            return NotImplemented
        return self._apply_there(function, self, other)

    return method


class LiveObject:
    """Stands for an object in the student's process, such as a function or an instance of their class.

    It is never compared with a plain value, nor subtracted from one.
    Otherwise an object that claims to equal everything would pass any test.
    """

    def __init__(self, description: str, number: int, apply_there: Callable[..., Any]) -> None:
        vars(self).update(_description=description, _kept_number=number, _apply_there=apply_there)

    def __repr__(self) -> str:
        return self._description

    def __reduce__(self) -> tuple:
        """When it is sent back as an argument, it turns into the real object."""
        return kept_object, (self._kept_number,)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):  # NumPy would read memory at an address that the student chose
            raise AttributeError(name)
        attribute = self._apply_there(getattr, self, name)
        RECORDER.report.needs_objects = True
        return attribute

    def __instancecheck__(self, instance: Any) -> bool:
        if not isinstance(instance, LiveObject):
            raise TypeError("A plain copy of a value does not show which of the student's classes it had.")
        return self._apply_there(isinstance, instance, self)

    __call__ = _forwarded(operator.call)
    __setattr__ = _forwarded(setattr)
    __getitem__ = _forwarded(operator.getitem)
    __setitem__ = _forwarded(operator.setitem)
    __len__ = _forwarded(len)
    __iter__ = _forwarded(iter)
    __next__ = _forwarded(next)
    __bool__ = _forwarded(bool)
    __str__ = _forwarded(str)
    __hash__ = _forwarded(hash)
    __eq__ = _between_objects(operator.eq)
    __lt__ = _between_objects(operator.lt)
    __le__ = _between_objects(operator.le)
    __add__ = _between_objects(operator.add)
    __sub__ = _between_objects(operator.sub)
    __mul__ = _between_objects(operator.mul)
    __matmul__ = _between_objects(operator.matmul)
