"""Talking to one worker, and stopping it if it hangs, crashes or fills the memory."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TypeVar

from .messages import END, FORK, Message, OutOfMemory, Ready, Reset, Role, WorkerSettings, decode, encode
from .outcome import CRASHED, Outcome
from .sandbox import CAN_FORK, Sandbox, Stopped
from .temporary import is_disk_full

_START_SECONDS = 120
_RESET_SECONDS = 10
_POLL_SECONDS = 0.1
_MAX_REPLY_BYTES = 30_000_000

#: The files that a process finds around it: by name, for a scratch copy, or a folder to work in.
Files = dict[str, bytes] | Path
Reply = TypeVar("Reply", bound=Message)


class WorkerError(RuntimeError):
    """Python would not start, which is no fault of the submission."""


class Fatal(Exception):
    """A worker had to be stopped."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Process:
    """A worker in any role. Give it files with `put_files`, and then call `refresh`.

    On Linux, a student's or a referee's process is forked from a server that has done the imports already.
    """

    def __init__(
        self, sandbox: Sandbox, role: Role, imports: list[str], *, trusted: bool, hidden: Sequence[Path] = ()
    ) -> None:
        self._sandbox, self._role, self._imports = sandbox, role, imports
        self._trusted, self._hidden = trusted, hidden
        self._scratch = tempfile.TemporaryDirectory(dir=sandbox.scratch, ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self._working_folder: str | None = None
        self._process: subprocess.Popen | None = None
        self._watchdog: _Watchdog | None = None
        self._fork_server: socket.socket | None = None
        self._requests: IO[bytes] | None = None
        self._replies: IO[bytes] | None = None
        self._is_ready = False

    def put_files(self, files: Files) -> None:
        if isinstance(files, Path):
            self._working_folder, files = str(files.resolve()), {}
        _lay_out(files, self._folder / "inbox" / "files")

    def launch(self) -> None:
        """Let Python start and do its imports, without waiting for it."""
        if self._process:
            return
        forks = CAN_FORK and self._role != "judge"
        settings = WorkerSettings(self._role, self._imports, self._working_folder, forks=forks)
        with contextlib.ExitStack() as stack:
            stdin = subprocess.PIPE
            if forks:
                self._fork_server, theirs = socket.socketpair()
                stdin = stack.enter_context(theirs).fileno()
            self._process = self._sandbox.start(
                self._folder, settings, stdin, trusted=self._trusted, hidden=self._hidden
            )
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._watchdog = _Watchdog(self._sandbox, self._process)

    def refresh(self) -> None:
        """Give the worker a fresh namespace."""
        if self._is_ready and self._role == "judge":
            with contextlib.suppress(Fatal):
                self.ask(Reset(), Ready, _RESET_SECONDS)
                return
        self.end_notebook()
        self.launch()
        try:
            if self._fork_server:
                self._fork(self._fork_server)
            self.ask(None, Ready, _START_SECONDS)
        except (Fatal, ConnectionError):
            self.end()
            log = (self._folder / "log").read_text(errors="replace").strip().splitlines()
            raise WorkerError(f"Python did not start: {log[-1] if log else 'it gave no reason'}") from None
        self._is_ready = True
        assert self._watchdog
        self._watchdog.start_counting_memory()

    def ask(
        self, request: Message | None, expected: type[Reply] | tuple[type[Reply], ...], seconds: float
    ) -> Reply:
        """Send a request, if there is one, and return the worker's next message. Otherwise raise Fatal."""
        if not (self._watchdog and self._requests and self._replies):
            raise self._stop(Outcome(error=CRASHED, fatal=True))
        line = b""
        self._watchdog.begin(seconds)
        with contextlib.suppress(OSError):
            if request:
                self._requests.write(encode(request))
                self._requests.flush()
            line = self._replies.readline(_MAX_REPLY_BYTES)
        at_limit = self._watchdog.finish()
        if self._sandbox.stopped:
            raise Stopped
        if at_limit:
            raise self._stop(at_limit)
        reply = decode(line)
        if isinstance(reply, OutOfMemory):
            raise self._stop(_out_of_memory(self._sandbox))
        if not isinstance(reply, expected):
            raise self._stop(Outcome(error=CRASHED, fatal=True))
        return reply

    def timed_out(self) -> Fatal:
        return self._stop(_out_of_time(self._sandbox))

    def end_notebook(self) -> None:
        """End the worker that ran a notebook. A fork server stays, if it confirms that the worker is gone."""
        if not self._is_ready:
            return
        self._is_ready = False
        if self._fork_server:
            self._close_pipes()
            with contextlib.suppress(OSError):
                self._fork_server.settimeout(_RESET_SECONDS)
                self._fork_server.sendall(END)
                if self._fork_server.recv(1) == END:
                    return
        self.end()

    def end(self) -> None:
        if self._process and self._watchdog:
            self._watchdog.cancel()
            self._sandbox.end(self._process)
        if self._fork_server:
            self._fork_server.close()
        self._close_pipes()
        self._process = self._watchdog = self._fork_server = None
        self._is_ready = False

    def close(self) -> None:
        self.end()
        self._scratch.cleanup()

    def _fork(self, server: socket.socket) -> None:
        """Each worker gets new pipes, so nothing that one leaves unread can reach the next."""
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        self._requests, self._replies = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            socket.send_fds(server, [FORK], [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)

    def _close_pipes(self) -> None:
        for pipe in filter(None, [self._requests, self._replies]):
            with contextlib.suppress(OSError):
                pipe.close()
        self._requests = self._replies = None

    def _stop(self, outcome: Outcome) -> Fatal:
        self.end()
        return Fatal(outcome)


class _Watchdog:
    """Kills a worker that passes a limit while the grader is waiting for it, which ends that wait."""

    def __init__(self, sandbox: Sandbox, process: subprocess.Popen) -> None:
        self._sandbox, self._process = sandbox, process
        self._lock, self._cancelled = threading.Lock(), threading.Event()
        #: When the present wait began and when it must end, or None between waits.
        self._wait: tuple[float, float] | None = None
        self._most_bytes: int | None = None
        self._at_limit: Outcome | None = None
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def start_counting_memory(self) -> None:
        """What Python and the imports use does not count towards the limit."""
        if self._most_bytes is None:
            allowed = self._sandbox.limits.megabytes * 1_000_000
            self._most_bytes = self._sandbox.bytes_in_use(self._process) + allowed

    def begin(self, seconds: float) -> None:
        now = time.monotonic()
        self._wait = (now, now + seconds)

    def finish(self) -> Outcome | None:
        """Return the limit at which the worker was killed, if it was."""
        with self._lock:
            self._wait = None
            return self._at_limit

    def cancel(self) -> None:
        self._cancelled.set()

    def _watch(self) -> None:
        while not self._cancelled.wait(_POLL_SECONDS):
            wait = self._wait
            at_limit = self._limit_passed(*wait) if wait else None
            with self._lock:
                if at_limit and wait is self._wait:
                    self._at_limit = at_limit
                    self._sandbox.end(self._process)
                    return

    def _limit_passed(self, began: float, deadline: float) -> Outcome | None:
        if time.monotonic() < began + _POLL_SECONDS:  # counting memory takes longer than most requests do
            return None
        if self._most_bytes and self._sandbox.bytes_in_use(self._process) > self._most_bytes:
            return _out_of_memory(self._sandbox)
        return _out_of_time(self._sandbox) if time.monotonic() > deadline else None


def _out_of_time(sandbox: Sandbox) -> Outcome:
    error = f"Stopped after {sandbox.limits.cell_seconds} s. Look for a loop that never ends."
    return Outcome(error=error, fatal=True, at_limit=True)


def _out_of_memory(sandbox: Sandbox) -> Outcome:
    error = f"Stopped at the memory limit of {sandbox.limits.megabytes} MB."
    return Outcome(error=error, fatal=True, at_limit=True)


def _lay_out(files: dict[str, bytes], root: Path) -> None:
    """Make ``root`` hold these files and no others."""
    if root.exists():
        shutil.rmtree(root)
    root.mkdir(parents=True)
    root = root.resolve()
    for name, content in files.items():
        try:
            if (path := (root / name).resolve()).is_relative_to(root):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        except (OSError, ValueError) as error:
            # A name that this system cannot hold is left out, and the cell that needs it will say so.
            if is_disk_full(error):
                raise
