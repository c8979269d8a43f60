"""Talking to one worker, and stopping it if it hangs, crashes or fills the memory."""

import contextlib
import json
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psutil

from .outcome import CRASHED, Outcome
from .sandbox import CAN_FORK, Sandbox, Stopped

_START_SECONDS = 120
_POLL_SECONDS = 0.1
_MAX_REPLY_BYTES = 30_000_000

#: The files that a process finds around it: by name, for a scratch copy, or a folder to work in.
Files = dict[str, bytes] | Path


class WorkerError(RuntimeError):
    """Python would not start, which is no fault of the submission."""


class Fatal(Exception):
    """A worker had to be stopped."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Process:
    """A worker in the role "student" or "judge". It starts at the first `refresh`."""

    def __init__(
        self,
        sandbox: Sandbox,
        role: str,
        files: Files,
        imports: list[str],
        *,
        trusted: bool,
        hidden: Sequence[Path] = (),
    ) -> None:
        self._sandbox, self._trusted, self._hidden = sandbox, trusted, hidden
        self._scratch = tempfile.TemporaryDirectory(dir=sandbox.scratch, ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self._settings = {"role": role, "imports": imports, "folder": _lay_out(files, self._folder)}
        self._process: subprocess.Popen | None = None
        self._talk: threading.Thread | None = None
        self._bytes_at_start = 0

    def refresh(self) -> None:
        """Give the worker a fresh namespace. A judge needs no new start for that, and nor does a fork."""
        if self._process and self._settings["role"] == "judge":
            with contextlib.suppress(Fatal):
                self.ask({"do": "forget"}, 10)
                return
        if self._process and CAN_FORK:
            with contextlib.suppress(Fatal):
                if self._exchange("null", 10) == "ended" and self._exchange("start", 10) == "ready":
                    return
        self.end()
        self._bytes_at_start = 0
        self._process = self._sandbox.start(
            self._folder, self._settings, trusted=self._trusted, hidden=self._hidden
        )
        with contextlib.suppress(Fatal):
            if self._exchange(None, _START_SECONDS) == "ready":
                self._bytes_at_start = self._bytes_in_use()
                return
        log = (self._folder / "log").read_text(errors="replace").strip().splitlines()
        raise WorkerError(f"Python did not start: {log[-1] if log else 'it gave no reason'}")

    def ask(self, request: dict, seconds: float) -> dict:
        """Return the worker's reply, or raise Fatal."""
        reply = self._exchange(json.dumps(request), seconds)
        if isinstance(reply, dict):
            return reply
        raise self._out_of_memory() if reply == "out of memory" else self.crashed()

    def crashed(self) -> Fatal:
        return self._stop(CRASHED)

    def timed_out(self) -> Fatal:
        seconds = self._sandbox.limits.cell_seconds
        return self._stop(f"Stopped after {seconds} s. Look for a loop that never ends.", at_limit=True)

    def end(self) -> None:
        if process := self._process:
            self._process = None
            self._sandbox.end(process)
            if self._talk:
                self._talk.join(2)
            if not (self._talk and self._talk.is_alive()):  # closing would wait for that thread
                for pipe in filter(None, [process.stdin, process.stdout]):
                    with contextlib.suppress(OSError):
                        pipe.close()

    def close(self) -> None:
        self.end()
        self._scratch.cleanup()

    def _exchange(self, line: str | None, seconds: float) -> Any:
        """Send a line and return the reply, or None if there is no readable one."""
        process, replies = self._process, []

        def talk() -> None:
            with contextlib.suppress(OSError, ValueError, RecursionError):
                if process and process.stdin and process.stdout:
                    if line is not None:
                        process.stdin.write(line.encode() + b"\n")
                        process.stdin.flush()
                    replies.append(json.loads(process.stdout.readline(_MAX_REPLY_BYTES)))

        # A thread is the one way to wait on a pipe that works on every system.
        self._talk = threading.Thread(target=talk, daemon=True)
        self._talk.start()
        deadline, limits = time.monotonic() + seconds, self._sandbox.limits
        while True:
            self._talk.join(_POLL_SECONDS)
            if self._sandbox.stopped:
                raise Stopped
            if not self._talk.is_alive():
                return replies[0] if replies else None
            if self._bytes_at_start and self._bytes_in_use() - self._bytes_at_start > limits.megabytes * 1e6:
                raise self._out_of_memory()
            if time.monotonic() > deadline:
                raise self.timed_out()

    def _out_of_memory(self) -> Fatal:
        megabytes = self._sandbox.limits.megabytes
        return self._stop(f"Stopped at the memory limit of {megabytes} MB.", at_limit=True)

    def _stop(self, reason: str, *, at_limit: bool = False) -> Fatal:
        self.end()
        return Fatal(Outcome(error=reason, fatal=True, at_limit=at_limit))

    def _bytes_in_use(self) -> int:
        """By the worker and all that it started. An array that was never written to uses none."""
        total = 0
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(self._process.pid) if self._process else None
            for process in [root, *root.children(recursive=True)] if root else []:
                with contextlib.suppress(psutil.Error):
                    total += process.memory_info().rss
        return total


def _lay_out(files: Files, folder: Path) -> str | None:
    """Put the files in the worker's inbox. Return the folder to work in, if it is not a scratch copy."""
    root = folder / "inbox" / "files"
    root.mkdir(parents=True)
    if isinstance(files, Path):
        return str(files.resolve())
    for name, content in files.items():
        # A name that this system cannot hold is left out, and the cell that needs it will say so.
        with contextlib.suppress(OSError, ValueError):
            if (path := (root / name).resolve()).is_relative_to(root.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    return None
