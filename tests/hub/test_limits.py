"""One student uses up their disk space or keeps the processors busy, and another still hands in."""

import json
import os

import psutil
import pytest

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.kernel import Kernel
from tests.hub.server import Visitor, wait_until

MEGABYTES = 60
# Each of these stops by itself, so a missing limit fails the test and does not fill the machine.
FILL = """
import errno, os
def fill(folder, size, count):
    try:
        for number in range(count):
            with open(f"{folder}/filler{size}-{number}", "wb") as file:
                file.write(bytes(size))
    except OSError as error:
        return errno.errorcode[error.errno]
    return "no limit"
def empty(folder, count):
    for size in (0, 4096, 1_000_000):
        for number in range(count):
            if os.path.exists(path := f"{folder}/filler{size}-{number}"):
                os.remove(path)
"""
SPIN = """
import subprocess
def spin(count, processor):
    command = ["prlimit", "--cpu=20", "taskset", "-c", str(processor), "sh", "-c", "while :; do :; done"]
    spinning = [subprocess.Popen(command, start_new_session=True) for _ in range(count)]
    print([one.pid for one in spinning])
"""


@pytest.fixture(scope="module")
def students(hub):
    """Cy has work on a disk of the default size when the limit is lowered."""
    hub.teach("release", "hw1")
    Visitor(hub, "cy").start().ask("PUT", "api/contents/notes.txt", text_file("Cy's notes."))
    hub.start("--disk", MEGABYTES)
    yield Visitor(hub, "cy").start(), Visitor(hub, "di").start()
    hub.start("--disk", 1000)


def text_file(text):
    return {"type": "file", "format": "text", "content": text}


def saves_and_hands_in(hub, student):
    before = len(hand_ins(hub.site.mailbox(student.login), "own1"))
    student.ask("PUT", "api/contents/exercises/own1/notes.txt", text_file("Still working."))
    student.press("submit", "own1")
    return len(hand_ins(hub.site.mailbox(student.login), "own1")) == before + 1


def test_a_new_limit_keeps_the_work(hub, students):
    assert students[0].ask("GET", "api/contents/notes.txt")["content"] == "Cy's notes."
    assert psutil.disk_usage(hub.course_of("cy")).total < MEGABYTES * 1_000_000


@pytest.mark.parametrize(("size", "count"), [(1_000_000, 150), (0, 11_000)], ids=["bytes", "files"])
def test_every_folder_that_a_student_can_write_to_fills_up_for_them_alone(hub, students, size, count):
    cy, di = students
    folders = [
        hub.course_of("cy"),
        hub.site.mailbox("cy").inbound,
        hub.site.runtime("cy"),
        "/tmp",
        "/dev/shm",
    ]
    with Kernel(cy) as kernel:
        kernel.run(f"{FILL}\nfolders = {list(map(str, folders))}")
        try:
            filled = kernel.run(f"print(*(fill(folder, {size}, {count}) for folder in folders))")
            assert filled.split()[-len(folders) :] == ["ENOSPC"] * len(folders)
            with Kernel(di) as other:
                assert other.run(f"{FILL}\nprint(fill('/tmp', 4096, 2))") == "no limit\n"
            assert saves_and_hands_in(hub, di)
        finally:
            kernel.run(f"for folder in folders: empty(folder, {count})")


def test_a_student_can_write_nowhere_else(hub, students):
    (shared := hub.folder / "open-to-all").mkdir()
    shared.chmod(0o1777)
    with Kernel(students[0]) as kernel:
        assert kernel.run(f"{FILL}\nprint(fill('{shared}', 0, 1))") == "EROFS\n"
        assert kernel.run("print(os.access('/var/tmp', os.W_OK), os.access('/run/lock', os.W_OK))") == (
            "False False\n"
        )


def test_a_student_with_a_full_home_can_sign_in_hand_in_and_make_room(hub, students):
    cy = students[0]
    with Kernel(cy) as kernel:
        assert kernel.run(f"{FILL}\nprint(fill('.', 1_000_000, 150), fill('.', 4096, 1000))").endswith(
            "ENOSPC ENOSPC\n"
        )
    cy.stop()
    cy.start()
    before = len(hand_ins(hub.site.mailbox("cy"), "own1"))
    cy.press("submit", "own1")
    assert len(hand_ins(hub.site.mailbox("cy"), "own1")) == before + 1
    cy.ask("DELETE", "api/contents/filler1000000-0")
    assert saves_and_hands_in(hub, cy)
    with Kernel(cy) as kernel:
        kernel.run(f"{FILL}\nempty('.', 1000)")


def test_many_processes_get_no_more_of_a_processor_than_one(hub, students):
    cy, di = students

    def spin(kernel, count):
        started = kernel.run(f"{SPIN}\nspin({count}, {min(os.sched_getaffinity(0))})")
        return [psutil.Process(pid) for pid in json.loads(started)]

    def seconds(processes):
        return sum(process.cpu_times().user for process in processes)

    with Kernel(cy) as first, Kernel(di) as second:
        many, one = spin(first, 16), spin(second, 1)
        many_before, one_before = seconds(many), seconds(one)
        wait_until(lambda: seconds(one) > one_before + 1, "a second of processor time")
        assert seconds(many) - many_before < 3 * (seconds(one) - one_before)
        assert saves_and_hands_in(hub, di)
        for process in many + one:
            process.kill()
