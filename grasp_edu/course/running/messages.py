"""What the grader and its worker processes say to each other. Each message is one line of JSON.

A student's code can write anything at all in its reply, so `decode` checks every field's type.
"""

from json import dumps, loads  # by name, since a cell may replace the module's functions
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from ..._calls import Failure
from ...feedback.announcing import Judgement, Measurements, SheetUsed

Role = Literal["student", "judge", "referee"]


class WorkerSettings(Struct, frozen=True):
    """What a worker reads from its inbox when it starts."""

    role: Role
    #: The import statements to run ahead of the notebook.
    imports: list[str]
    #: The folder to work in, or None for a scratch copy of the files in the inbox.
    folder: str | None
    megabytes: int = 0
    #: The system's limits on the process, by their names in the `resource` module.
    system_limits: dict[str, int] = field(default_factory=dict)
    #: The folder in which judges keep the pictures that they have drawn.
    picture_cache: str | None = None
    #: Whether it is a fork server, which makes a fresh worker on request.
    forks: bool = False
    #: Whether it gives each of those workers namespaces of its own, with a new /tmp of this size.
    isolated_bytes: int | None = None
    #: The read-only paths under /tmp that must be in each new /tmp as well.
    kept_paths: list[str] = field(default_factory=list)


class NotebookNames(Struct, frozen=True):
    """What the tests may take from the student's namespace."""

    #: What the answers are to define.
    asked: list[str]
    #: What the teacher's other cells define.
    given: list[str]
    imports: list[str]


class Message(Struct, tag=True):
    """A message carries the name of its class."""


# From the grader to the student's process.


class RunCell(Message):
    source: str
    draw: bool


class RunPlainTest(Message):
    """Run a teacher's test beside the student's code. Later cells may use what ``visible`` defines."""

    source: str
    visible: str
    names: NotebookNames
    draw: bool


class RememberNames(Message):
    """Note the student's names as they are at a test."""

    place: int


class RecallNames(Message):
    """Put the student's names back as they were at a test."""

    place: int


# From the grader to the judge's process, or the referee's.


class Reset(Message):
    """Forget the last notebook."""


class RunLockedCell(Message):
    source: str
    draw: bool


class JudgeTest(Message):
    source: str
    names: NotebookNames
    draw: bool
    #: If not, there is no student's process to ask, and every answer raises NotImplementedError.
    has_student: bool = True


# From the judge or the referee to the student's process during a test, and back. The grader passes them on.


class LookUp(Message):
    name: str


class Found(Message):
    is_function: bool = False
    #: As `worker.values.pack` gives it. None if the name is not defined.
    value: Any = None


class Call(Message):
    #: The student's name for the function. If it is None, the first argument is the function.
    name: str | None
    #: The positional and keyword arguments, pickled. Nothing is ever unpickled in the other direction.
    arguments: bytes
    #: The modules that would do the question's work.
    off_limits: list[str]


class Returned(Message):
    #: As `worker.values.pack` gives it.
    value: Any = None
    failure: Failure | None = None
    #: The first function that was called in a module that is off limits.
    borrowed: str = ""
    printed: str = ""


# From a worker to the grader.


class Ready(Message):
    """The worker has started."""


class OutOfMemory(Message):
    """The worker's peak use of memory has passed the limit."""


class CellReport(Message):
    """What one cell did. `outcome.Outcome` describes the fields."""

    printed: str = ""
    error: str = ""
    value: str = ""
    pictures: list[tuple[bytes, str]] = field(default_factory=list)
    judgements: list[Judgement] = field(default_factory=list)
    broken: bool = False
    missing: str = ""
    needs_objects: bool = False
    sheet: SheetUsed | None = None
    measurements: Measurements | None = None
    doubt: str = ""


StudentRequest = RunCell | RunPlainTest | RememberNames | RecallNames | LookUp | Call
JudgeRequest = Reset | RunLockedCell | JudgeTest
_ANY_MESSAGE = StudentRequest | JudgeRequest | Found | Returned | Ready | OutOfMemory | CellReport

#: What the grader asks of a fork server, as one byte on its socket. The server echoes END when that is done.
FORK, END = b"f", b"e"


def encode(message: Message) -> bytes:
    # Unlike msgspec's own JSON, Python's keeps NaN, infinity and any text that a cell can print.
    return dumps(msgspec.to_builtins(message)).encode() + b"\n"


def decode(line: bytes) -> Message | None:
    """Return None if the line is not a whole, well-formed message."""
    try:
        return msgspec.convert(loads(line), _ANY_MESSAGE)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
