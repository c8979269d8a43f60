"""Grading the submissions that have changed, several at a time, with a progress bar."""

import contextlib
import itertools
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from tqdm import tqdm

from ..adapter.gradebook import Book
from ..running.sandbox import Sandbox
from .choose import digest_of
from .marking import Marker
from .master import Master
from .record import Marked
from .sheet_numbers import group_by_numbers
from .students import Student
from .terminal import say


def grade_changed(
    students: list[Student], master: Master, book: Book, sandbox: Sandbox, jobs: int, *, regrade: bool
) -> int:
    """Return how many ran. Each is saved as it ends, so an interruption loses only those under way."""
    groups = group_by_numbers(master, students)
    return sum(
        _grade_group(group, version, book, sandbox, jobs, regrade=regrade) for version, group in groups
    )


def _grade_group(
    students: list[Student], master: Master, book: Book, sandbox: Sandbox, jobs: int, *, regrade: bool
) -> int:
    setting = f"{master.digest} {sandbox.limits} {sandbox.unprotected is None}"
    fingerprints = {student.id: f"{digest_of(student.files)} {setting}" for student in students}
    due = [s for s in students if regrade or book.current_fingerprint(s.id) != fingerprints[s.id]]
    if not due:
        return 0
    queue = iter(due)
    running: dict[Future[Marked], Student] = {}
    with contextlib.closing(Marker(master, sandbox)) as marker, ThreadPoolExecutor(jobs) as pool:
        try:
            marker.try_master()
            if marker.exposed:
                names = ", ".join(marker.exposed)
                say(f"These tests need live objects, so they run in the student's process: {names}")
            # In a log, each redraw takes a line.
            with tqdm(
                total=len(due), unit=" submissions", mininterval=0.1 if sys.stderr.isatty() else 30
            ) as bar:
                while True:
                    # Only a few wait their turn, so that memory does not grow with the class.
                    for student in itertools.islice(queue, 2 * jobs - len(running)):
                        running[pool.submit(marker.mark, student.files, fingerprints[student.id])] = student
                    if not running:
                        return len(due)
                    # Without a timeout, Windows would not notice Ctrl-C.
                    for task in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                        book.save(running.pop(task).id, task.result())
                        bar.update()
        except BaseException:
            sandbox.stop()
            raise
