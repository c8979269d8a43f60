"""Grading the copies that count and have changed, several at a time, with a progress bar."""

import contextlib
import itertools
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from tqdm import tqdm

from ..adapter.assignment_book import AssignmentBook
from ..running.sandbox import Sandbox
from .earlier_statements import group_by_statement
from .marking import Marker
from .master import Master
from .saved_run import Marked, read_record
from .sheet_numbers import group_by_numbers
from .submissions import Submission
from .terminal import say

#: It ends each fingerprint. Change it in any release whose checks could give the same work another mark.
_GRADER = " grader-2"


def grade_changed(
    submissions: list[Submission],
    digests: dict[str, str],
    master: Master,
    book: AssignmentBook,
    sandbox: Sandbox,
    jobs: int,
    *,
    regrade: bool,
) -> int:
    """Return how many ran. Each is saved as it ends, so an interruption loses only those under way."""
    ran = 0
    earlier = []
    if not regrade:
        earlier = [one for one in submissions if _has_earlier_marks(book, one.id, digests[one.id])]
    try:
        for version, group in _group_by_version(master, submissions):
            setting = f"{version.digest} {sandbox.limits} {sandbox.unprotected is None}{_GRADER}"
            fingerprints = {one.id: f"{digests[one.id]} {setting}" for one in group}
            due = [one for one in group if one not in earlier]
            if not regrade:
                due = [one for one in due if book.current_fingerprint(one.id) != fingerprints[one.id]]
            if due:
                with contextlib.closing(Marker(version, sandbox, jobs=min(jobs, len(due)))) as marker:
                    _grade_all(due, fingerprints, marker, book, sandbox, jobs)
            ran += len(due)
    finally:
        sandbox.stop()
    if earlier:
        say(
            f"{len(earlier)} of the submissions keep the marks that an earlier version of grasp-edu gave "
            "them. To run them again, as after a change to the master, add --regrade."
        )
    return ran


def _group_by_version(master: Master, submissions: list[Submission]) -> list[tuple[Master, list[Submission]]]:
    """Students may have seen different numbers or statements, so each group gets its own master."""
    groups = []
    for numbered, students in group_by_numbers(master, submissions):
        groups += group_by_statement(numbered, students)
    return groups


def _has_earlier_marks(book: AssignmentBook, submission: str, digest: str) -> bool:
    """An upgrade may bring other hidden cases, and must not change a mark that has already been given."""
    record = read_record(book.folder(submission))
    if record is None or record.failure or record.digest != digest or record.fingerprint.endswith(_GRADER):
        return False
    return book.current_fingerprint(submission) is not None


def _grade_all(
    due: list[Submission],
    fingerprints: dict[str, str],
    marker: Marker,
    book: AssignmentBook,
    sandbox: Sandbox,
    jobs: int,
) -> None:
    marker.try_master()
    if names := ", ".join(marker.exposed):
        say(
            f"The points of these tests cannot be confirmed outside the student's process: {names}. "
            "To rule out a faked pass, let a test look only at what the answers return."
        )
    queue = iter(due)
    running: dict[Future[Marked], Submission] = {}
    interval = 0.1 if sys.stderr.isatty() else 30  # in a log, each redraw takes a line
    with (
        ThreadPoolExecutor(jobs) as pool,
        tqdm(total=len(due), unit=" submissions", mininterval=interval) as bar,
    ):
        try:
            while True:
                # Only a few wait their turn, so that memory does not grow with the class.
                for one in itertools.islice(queue, 2 * jobs - len(running)):
                    running[pool.submit(marker.mark, one.files, fingerprints[one.id])] = one
                if not running:
                    return
                # Without a timeout, Windows would not notice Ctrl-C.
                for task in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    submission = running.pop(task)
                    book.save(submission.id, task.result())
                    bar.update()
        except BaseException:
            sandbox.stop()  # otherwise the pool would wait for the submissions under way
            raise
