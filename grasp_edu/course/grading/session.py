"""Running a notebook's cells in a worker, so that a hang or a crash costs only its own cell."""

import base64
import contextlib
import json
import secrets
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...errors import GraspError
from ..notebooks import plain_text
from ..stopping import CRASHED, timed_out
from .sandbox import CAN_FORK, Sandbox, Stopped

_START_SECONDS = 120
_MAX_REPLY_BYTES = 5_000_000
_MAX_PICTURE_BYTES = 10_000_000


class WorkerError(RuntimeError):
    """Python would not start, which is no fault of the submission."""


@dataclass(frozen=True)
class Outcome:
    """What one cell did. It comes from the student's process, so it is checked on the way in."""

    printed: str = ""
    error: str = ""
    #: The repr of a test's last line.
    value: str = ""
    pictures: list[tuple[str, str]] = field(default_factory=list)
    #: The method, the kind of mistake if any, and the lesson, for each verdict of a Question.
    verdicts: list[tuple[str, str, str]] = field(default_factory=list)
    #: Whether the cell had to be stopped. The grader then wrote ``error`` itself.
    fatal: bool = False


class Session:
    def __init__(self, sandbox: Sandbox, folder: Path, imports: list[str], trusted: bool) -> None:
        self._sandbox, self._folder, self._imports, self._trusted = sandbox, folder, imports, trusted
        self._process: subprocess.Popen | None = None
        self._talk: threading.Thread | None = None
        self._deadline = time.monotonic() + sandbox.limits.total_seconds

    def run(self, cells: list[tuple[str, bool]], stopped: dict[int, Outcome], *, draw: bool) -> list[Outcome]:
        """Run (source, is_test) pairs. A fatal cell joins ``stopped``, and the rest start afresh."""
        while True:
            self._refresh()
            outcomes, room = [], _MAX_PICTURE_BYTES
            for index, (source, is_test) in enumerate(cells):
                outcome = stopped.get(index) or self._run_cell(source, is_test, draw and room > 0)
                if outcome.fatal and index not in stopped:
                    stopped[index] = outcome
                    break
                room -= sum(len(picture) for picture, _ in outcome.pictures)
                if room < 0:
                    outcome.pictures.clear()
                outcomes.append(outcome)
            else:
                return outcomes

    def close(self) -> None:
        if process := self._process:
            self._process = None
            self._sandbox.end(process)
            if self._talk:
                self._talk.join(2)
            if not (self._talk and self._talk.is_alive()):  # closing would wait for that thread
                for pipe in filter(None, [process.stdin, process.stdout]):
                    with contextlib.suppress(OSError):
                        pipe.close()

    def _refresh(self) -> None:
        if self._process and CAN_FORK:
            with contextlib.suppress(TimeoutError):
                if self._ask("null", 10) == "ended" and self._ask("start", 10) == "ready":
                    return
        self.close()
        self._process = self._sandbox.start(self._folder, self._imports, trusted=self._trusted)
        with contextlib.suppress(TimeoutError):
            if self._ask(None, _START_SECONDS) == "ready":
                return
        log = (self._folder / "log").read_text(errors="replace").strip().splitlines()
        raise WorkerError(f"Python did not start: {log[-1] if log else 'it gave no reason'}")

    def _run_cell(self, source: str, is_test: bool, draw: bool) -> Outcome:
        if not source.strip():
            return Outcome()
        limits = self._sandbox.limits
        if time.monotonic() > self._deadline:
            raise GraspError(
                f"It was still running after {limits.total_seconds} s. --timeout raises the limit."
            )
        token = secrets.token_hex(8)
        request = json.dumps({"source": source, "is_test": is_test, "draw": draw, "token": token})
        try:
            reply = self._ask(request, limits.cell_seconds)
            if reply == "out of memory":
                return Outcome(error=f"Stopped at the memory limit of {limits.megabytes} MB.", fatal=True)
            if reply["token"] == token:
                return _outcome(reply)
            reason = CRASHED
        except TimeoutError:
            reason = timed_out(limits.cell_seconds)
        except (KeyError, TypeError, ValueError, AttributeError):
            reason = CRASHED
        self.close()
        return Outcome(error=reason, fatal=True)

    def _ask(self, line: str | None, seconds: float) -> Any:
        """Send a line and return the reply, or None if there is no readable one."""
        process, replies = self._process, []

        def talk() -> None:
            assert process and process.stdin and process.stdout
            with contextlib.suppress(OSError, ValueError, RecursionError):
                if line is not None:
                    process.stdin.write(line.encode() + b"\n")
                    process.stdin.flush()
                replies.append(json.loads(process.stdout.readline(_MAX_REPLY_BYTES)))

        # A thread is the one way to wait on a pipe that works on every system.
        self._talk = threading.Thread(target=talk, daemon=True)
        self._talk.start()
        self._talk.join(seconds)
        if self._sandbox.stopped:
            raise Stopped
        if self._talk.is_alive():
            raise TimeoutError
        return replies[0] if replies else None


@contextlib.contextmanager
def open_session(
    sandbox: Sandbox, files: dict[str, bytes], imports: list[str], *, trusted: bool = False
) -> Iterator[Session]:
    with tempfile.TemporaryDirectory(dir=sandbox.scratch, ignore_cleanup_errors=True) as scratch:
        root = Path(scratch, "inbox", "files")
        root.mkdir(parents=True)
        for name, content in files.items():
            # A name that this system cannot hold is left out, and the cell that needs it will say so.
            with contextlib.suppress(OSError, ValueError):
                if (path := (root / name).resolve()).is_relative_to(root.resolve()):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        session = Session(sandbox, Path(scratch), imports, trusted)
        try:
            yield session
        finally:
            session.close()


def clean_base64(text: str) -> str:
    return base64.b64encode(base64.b64decode(text)).decode()


def _outcome(reply: dict) -> Outcome:
    def text(value: str) -> str:
        return plain_text(value[:6000])

    return Outcome(
        text(reply["printed"]),
        text(reply["error"]),
        text(reply["value"]),
        [(clean_base64(picture), text(description)) for picture, description in reply["pictures"]],
        [(text(method), text(kind), text(lesson)) for method, kind, lesson in reply["verdicts"][:1000]],
    )
