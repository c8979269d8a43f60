"""Keeping started processes from one notebook to the next, where that is safe."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from .messages import Role
from .process import Files, Process
from .sandbox import Sandbox


class ProcessPool:
    """Lends processes to any number of threads. This is where the teacher's files are kept from students."""

    def __init__(
        self,
        sandbox: Sandbox,
        imports: list[str],
        given: Files,
        judge_files: dict[str, bytes],
        hidden_paths: Sequence[Path],
    ) -> None:
        self._sandbox, self._imports, self._hidden_paths = sandbox, imports, hidden_paths
        self._files: dict[Role, Files] = {
            "student": given,
            "judge": given if isinstance(given, Path) else given | judge_files,
        }
        #: The processes that are waiting for a notebook, by their role and whether their work is trusted.
        self._idle: dict[tuple[Role, bool], list[Process]] = {
            ("judge", True): [],
            ("student", True): [],
            ("student", False): [],
            ("referee", False): [],
        }

    @contextlib.contextmanager
    def trusted(self, role: Role) -> Iterator[Process]:
        """A process that runs only trusted code, and so may serve one notebook after another."""
        idle = self._take_idle(role, trusted=True)
        process = idle or self._new_process(role, trusted=True)
        try:
            if not idle:
                process.put_files(self._files[role])
            process.launch()
            yield process
        except BaseException:
            process.close()  # it may be in the middle of a test
            raise
        self._idle[role, True].append(process)

    def for_submission(self, files: Files) -> contextlib.AbstractContextManager[Process]:
        self.close_idle("student", trusted=True)  # the master has been tried, so its memory can go
        return self._for_one_notebook("student", files)

    def referee(self) -> contextlib.AbstractContextManager[Process]:
        """A plain test may change a library or write a file, so each notebook gets a new referee."""
        return self._for_one_notebook("referee", self._files["student"])

    @contextlib.contextmanager
    def _for_one_notebook(self, role: Role, files: Files) -> Iterator[Process]:
        """Its fork server is used again only if it isolates each notebook from the next."""
        process = self._take_idle(role, trusted=False) or self._new_process(role, trusted=False)
        with contextlib.ExitStack() as stack:
            stack.callback(process.close)
            process.put_files(files)
            process.launch()
            yield process
            if self._sandbox.isolates_forks:
                process.end_notebook()
                stack.pop_all()
                self._idle[role, False].append(process)

    def close_idle(self, role: Role, *, trusted: bool) -> None:
        while process := self._take_idle(role, trusted=trusted):
            process.close()

    def close(self) -> None:
        for role, trusted in self._idle:
            self.close_idle(role, trusted=trusted)

    def _take_idle(self, role: Role, *, trusted: bool) -> Process | None:
        with contextlib.suppress(IndexError):  # testing first would race with the other threads
            return self._idle[role, trusted].pop()
        return None

    def _new_process(self, role: Role, *, trusted: bool) -> Process:
        hidden = () if role == "judge" else self._hidden_paths
        return Process(self._sandbox, role, self._imports, trusted=trusted, hidden=hidden)
