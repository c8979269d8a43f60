"""Holding each student to their share of the memory, however many kernels they start."""

import contextlib
import pwd
import time
from collections import defaultdict

import psutil

from .site import Site, this_site


def end_the_largest_of_those_over(site: Site) -> None:
    """Jupyter tells the student that the kernel died, and starts it again."""
    students = [(login, one.account) for login, one in site.people().items() if not one.teacher]
    logins = {pwd.getpwnam(account).pw_uid: login for login, account in students}
    held = defaultdict(list)
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if (owner := process.uids().real) in logins:
                held[owner].append((process.memory_info().rss, process))
    for owner, sizes in held.items():
        megabytes = sum(size for size, _ in sizes) // 1_000_000
        if megabytes > site.settings().memory:
            print(f"{logins[owner]} holds {megabytes} MB, so their largest process is ended.", flush=True)
            _, largest = max(sizes, key=lambda pair: pair[0])
            with contextlib.suppress(psutil.Error):
                largest.kill()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):  # this is how the hub stops its services
        while True:
            end_the_largest_of_those_over(this_site())
            time.sleep(1)
