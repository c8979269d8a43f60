"""A class signs in to a real class server at once, runs a lesson at once, and hands in at once.

It needs root. Each student is a thread that makes a browser's requests, and draws nothing.
"""

import argparse
import contextlib
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import nbformat
import psutil

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.kernel import Kernel
from tests.hub.server import ROOT, Visitor, class_server

LESSON = "lessons/01_contacts.ipynb"


def all_at_once(what: str, step: Callable[[str], object], logins: list[str]) -> None:
    def timed(login: str) -> float:
        start = time.perf_counter()
        step(login)
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(logins)) as pool:
        waits = list(pool.map(timed, logins))
    print(f"{what:16} median {statistics.median(waits):5.1f} s, slowest {max(waits):5.1f} s", flush=True)


def megabytes(processes: list[Any], kind: str) -> float:
    """The kind "pss" divides shared libraries among their users, and "rss" counts them whole."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += getattr(process.memory_full_info(), kind)
    return total / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    logins = [f"s{number:03}" for number in range(parser.parse_args().students)]
    cells = [cell.source for cell in nbformat.read(ROOT / LESSON, 4).cells if cell.cell_type == "code"]

    with class_server() as hub:
        hub.start(hub.roster(*logins), "--teacher", "teacher")
        hub.teach("release", "hw1")
        visitors = {login: Visitor(hub, login) for login in logins}
        print(f"{len(logins)} students, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
        print(f"The hub alone: {megabytes(hub.processes(), 'pss'):.0f} MB", flush=True)

        def run_lesson(login: str) -> None:
            kernel = Kernel(visitors[login], "lessons")
            if "Raised " in (said := "".join(map(kernel.run, cells))):
                raise RuntimeError(f"The lesson failed for {login}: {said}")

        def hand_in(login: str) -> None:
            visitors[login].write_answers("hw1", {"hw1-q8-answer": f"The essay of {login}."})
            visitors[login].press("submit", "hw1")

        def report_memory(when: str) -> None:
            own = [hub.processes(login) for login in logins]
            shares, whole = ([megabytes(one, kind) for one in own] for kind in ("pss", "rss"))
            print(
                f"  each student {when}: mean {statistics.fmean(shares):.0f} MB, most {max(shares):.0f} MB "
                f"({max(whole):.0f} MB against the limit)",
                flush=True,
            )

        all_at_once("Sign in", lambda login: visitors[login].start(), logins)
        report_memory("with no kernel")
        all_at_once("Run the lesson", run_lesson, logins)
        report_memory("with one kernel")
        all_at_once("Hand in", hand_in, logins)

        kept = 0
        for login in logins:
            copies = [(path / "hw1.ipynb").read_text() for path in hand_ins(hub.site.mailbox(login), "hw1")]
            kept += len(copies) == 1 and f"The essay of {login}." in copies[0]
        print(f"{kept} of {len(logins)} hand-ins are kept, each under its author's name.")
        if kept != len(logins):
            raise SystemExit("A hand-in was lost.")


if __name__ == "__main__":
    main()
