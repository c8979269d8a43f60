"""A class signs in to a real class server at once, runs a lesson at once, and hands in at once.

As a baseline, a class of the same size first signs in to stock single-user servers on the same hub.
It needs root. Each student is a thread that makes a browser's requests, and draws nothing.
"""

import argparse
import contextlib
import json
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
import psutil

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.kernel import Kernel
from tests.hub.server import ROOT, Visitor, class_server

LESSON = "lessons/01_contacts.ipynb"
# JupyterHub's own spawner and server, with none of this course's settings, limits or extensions.
STOCK = """
from jupyterhub.spawner import LocalProcessSpawner, set_user_setuid

class StockSpawner(LocalProcessSpawner):
    def user_env(self, env):
        return env | dict(HOME="{homes}/{name}-" + self.user.name, JUPYTER_CONFIG_PATH="{settings}")

    def make_preexec_fn(self, login):
        return set_user_setuid("{name}-" + login)

c.JupyterHub.spawner_class = StockSpawner
c.Spawner.cmd = ["jupyterhub-singleuser"]
"""
NBGRADERS_EXTENSIONS = ("assignment_list", "course_list", "formgrader", "validate_assignment")


def all_at_once(what: str, step: Callable[[str], object], logins: list[str]) -> float:
    """Return the median wait."""

    def timed(login: str) -> float:
        start = time.perf_counter()
        step(login)
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(logins)) as pool:
        waits = list(pool.map(timed, logins))
    print(f"{what:16} median {statistics.median(waits):5.1f} s, slowest {max(waits):5.1f} s", flush=True)
    return statistics.median(waits)


def megabytes(processes: list[Any], kind: str) -> float:
    """The kind "pss" divides shared libraries among their users, and "rss" counts them whole."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += getattr(process.memory_full_info(), kind)
    return total / 1e6


def report_memory(hub: Any, logins: list[str], when: str) -> None:
    own = [hub.processes(login) for login in logins]
    shares, whole = ([megabytes(one, kind) for one in own] for kind in ("pss", "rss"))
    print(
        f"  each student {when}: mean {statistics.fmean(shares):.0f} MB, most {max(shares):.0f} MB "
        f"({max(whole):.0f} MB against the limit)",
        flush=True,
    )


def sign_in(hub: Any, what: str, visitors: dict[str, Any]) -> tuple[float, float]:
    """Return the median wait, and the processor time for each student, which includes the hub's share."""

    def processor_seconds() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in hub.processes())

    before = processor_seconds()
    wait = all_at_once(what, lambda login: visitors[login].start(), list(visitors))
    seconds = (processor_seconds() - before) / len(visitors)
    print(f"  processor time for each student: {seconds:.2f} s")
    report_memory(hub, list(visitors), "with no kernel")
    return wait, seconds


def use_stock_servers(hub: Any) -> Path:
    """Return the file of settings that does so."""
    settings, local = hub.folder / "stock", hub.site.private / "local.py"
    settings.mkdir()
    disabled = {f"nbgrader.server_extensions.{name}": False for name in NBGRADERS_EXTENSIONS}
    (settings / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": {"jpserver_extensions": disabled}})
    )
    local.write_text(STOCK.format(homes=hub.site.homes, name=hub.name, settings=settings))
    return local


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    logins = [f"s{number:03}" for number in range(parser.parse_args().students)]
    cells = [cell.source for cell in nbformat.read(ROOT / LESSON, 4).cells if cell.cell_type == "code"]

    with class_server() as hub:
        others = [f"stock-{login}" for login in logins]
        hub.start(hub.roster(*logins, *others), "--teacher", "teacher")
        hub.teach("release", "hw1")
        print(f"{len(logins)} students, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
        print(f"The hub alone: {megabytes(hub.processes(), 'pss'):.0f} MB", flush=True)

        hub.stop()
        local = use_stock_servers(hub)
        hub.start()
        stock_wait, stock_seconds = sign_in(
            hub, "Sign in (stock)", {one: Visitor(hub, one) for one in others}
        )
        hub.stop()
        local.unlink()
        hub.start()
        visitors = {login: Visitor(hub, login) for login in logins}
        wait, seconds = sign_in(hub, "Sign in", visitors)
        print(
            f"  relative to stock: wait {wait / stock_wait:.2f}, processor time {seconds / stock_seconds:.2f}"
        )

        def run_lesson(login: str) -> None:
            kernel = Kernel(visitors[login], "lessons")
            if "Raised " in (said := "".join(map(kernel.run, cells))):
                raise RuntimeError(f"The lesson failed for {login}: {said}")

        def hand_in(login: str) -> None:
            visitors[login].write_answers("hw1", {"hw1-q8-answer": f"The essay of {login}."})
            visitors[login].press("submit", "hw1")

        all_at_once("Run the lesson", run_lesson, logins)
        report_memory(hub, logins, "with one kernel")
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
