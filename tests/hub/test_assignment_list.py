"""A student's Assignment List in Chromium: unsaved work, fixes, late work and failures."""

import os
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.jupyterlab import (
    assignment,
    document,
    notice,
    open_file,
    open_jupyterlab,
    submit,
    tab,
    type_answer,
)
from tests.hub.server import Visitor, wait_until

NOTEBOOK = "exercises/hw2/hw2.ipynb"


@pytest.fixture(scope="module")
def fay(hub, browser):
    """Only this module uses hw2, so it takes hw2 back at the end."""
    assert hub.install(hub.roster("fay", "gus"), "--yes").returncode == 0
    hub.teach("release", "hw2")
    outline = (hub.site.course / "course.toml").read_text()
    settings = "lab/api/settings/@jupyterlab/docmanager-extension:plugin"
    Visitor(hub, "fay").start().ask(
        "PUT", settings, {"raw": '{"autosave": false}'}
    )  # or unsaved work would not last
    page = open_jupyterlab(browser, hub, "fay")
    yield page
    page.context.close()
    (hub.site.course / "course.toml").write_text(outline)
    hub.teach("release", "hw1", "--withdraw")


def handed_in(hub, name="hw2.ipynb"):
    return [
        (path / name).read_text()
        for path in hand_ins(hub.site.mailbox("fay"), "hw2")
        if (path / name).exists()
    ]


def answer(number):
    return f"def answer_{number}(): pass"


def change_on_disk(hub, old, new):
    path = hub.course_of("fay") / NOTEBOOK
    assert old in path.read_text()
    # After Overwrite, JupyterLab goes by the file's time, and ignores a change within half a second.
    later = path.stat().st_mtime + 1
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, (later, later))


def release_a_fix(hub, word):
    master = hub.site.course / "solutions/hw2/hw2.ipynb"
    master.write_text(master.read_text().replace('"# ', f'"# {word} ', 1))
    hub.teach("release", "hw2")


def expect_refusal(message, reason):
    expect(message).to_have_text(re.compile(rf"^hw2 was NOT handed in: .*{reason}.*, so .*\.$"))
    assert ". " not in message.inner_text()


def test_submit_saves_every_document_of_the_hand_in_and_no_other(hub, fay):
    student = Visitor(hub, "fay").start()
    for path in ("exercises/hw2/helpers.py", "notes.txt"):
        student.ask("PUT", f"api/contents/{path}", {"type": "file", "format": "text", "content": ""})
        open_file(fay, path)
        document(fay, path.rpartition("/")[2]).get_by_role("textbox").click()
        fay.keyboard.insert_text("unsaved = True")
    type_answer(fay, "hw2", answer(1))
    expect(submit(fay, "hw2")).to_contain_text("This copy counts.")
    assert answer(1) in handed_in(hub)[-1] and handed_in(hub, "helpers.py") == ["unsaved = True"]
    assert (hub.course_of("fay") / "notes.txt").read_text() == ""


def test_nothing_is_handed_in_while_a_save_fails(hub, fay):
    before = handed_in(hub)
    type_answer(fay, "hw2", answer(2))
    fay.route(
        f"**/api/contents/{NOTEBOOK}*",
        lambda route: route.abort() if route.request.method == "PUT" else route.fallback(),
    )
    message = submit(fay, "hw2")
    fay.locator(".jp-Dialog").get_by_role("button").last.click()  # JupyterLab's own report
    expect_refusal(message, "hw2.ipynb could not be saved")
    fay.unroute_all()
    assert handed_in(hub) == before
    expect(submit(fay, "hw2")).to_contain_text("This copy counts.")
    assert answer(2) in handed_in(hub)[-1]


def test_the_student_settles_a_conflict_with_the_file(hub, fay):
    before = handed_in(hub)
    type_answer(fay, "hw2", answer(3))
    change_on_disk(hub, answer(2), answer(4))
    message = submit(fay, "hw2")
    fay.locator(".jp-Dialog").get_by_role("button", name="Cancel").click()
    expect_refusal(message, "differs from its file")
    assert handed_in(hub) == before

    for choice, kept in [("Overwrite", answer(3)), (re.compile("Revert|Reload"), answer(4))]:
        message = submit(fay, "hw2")
        fay.locator(".jp-Dialog").get_by_role("button", name=choice).click()
        expect(message).to_contain_text("This copy counts.")
        assert kept in handed_in(hub)[-1]
        if choice == "Overwrite":  # the second conflict is with a tab that has no unsaved changes
            change_on_disk(hub, answer(3), answer(4))


def test_unsaved_work_in_another_browser_tab_is_not_left_behind(hub, fay):
    tab(fay, "hw2.ipynb").locator(".lm-TabBar-tabCloseIcon").click()
    other = fay.context.new_page()
    other.goto(f"{hub.url_of('fay')}/lab/workspaces/other")
    type_answer(other, "hw2", answer(5))
    expect_refusal(submit(fay, "hw2"), "unsaved changes in another browser tab")
    other.keyboard.press("Control+s")
    expect(tab(other, "hw2.ipynb")).not_to_have_class(re.compile("jp-mod-dirty"))
    expect(submit(fay, "hw2")).to_contain_text("This copy counts.")
    assert answer(5) in handed_in(hub)[-1]
    other.close()


def test_one_click_gets_a_fix_and_keeps_unsaved_work(hub, fay):
    type_answer(fay, "hw2", answer(6))
    release_a_fix(hub, "<i>Corrected</i>")
    notice(fay, "Your teacher has updated hw2.").get_by_role("button", name="Fetch").click()
    expect(fay.locator(".ge-news ins")).to_have_text("<i>Corrected</i>")
    expect(fay.locator(".ge-news ins")).to_be_in_viewport()
    tab(fay, "hw2.ipynb").click()
    expect(document(fay, "hw2.ipynb")).to_contain_text(answer(6))
    expect(document(fay, "hw2.ipynb").locator("h1")).to_contain_text("Corrected")
    expect(submit(fay, "hw2")).to_contain_text("This copy counts.")
    assert answer(6) in handed_in(hub)[-1] and "Corrected" in handed_in(hub)[-1]


def test_a_fix_is_announced_at_the_next_open_jupyterlab(hub, browser, fay):
    gus = open_jupyterlab(browser, hub, "gus")
    expect(assignment(gus, "hw2")).to_contain_text("You have not handed this in.")
    expect(gus.locator(".Toastify__toast")).to_have_count(0)
    panel = gus.context.new_page()
    panel.goto(f"{hub.url}/hub/home")
    # The page attaches the button's handler some time after it has loaded.
    panel.wait_for_function("window.jQuery?._data(document.getElementById('stop'), 'events')")
    panel.locator("#stop").click()
    wait_until(lambda: not hub.processes("gus"), "the server to stop")
    gus.get_by_role("region", name="hw2").get_by_role("button", name="Submit").dispatch_event("click")
    expect(gus.locator(".ge-assignment .ge-problem")).to_have_text(
        re.compile("^There is no receipt for hw2: .*has stopped")
    )
    gus.context.close()

    release_a_fix(hub, "Overnight")
    gus = open_jupyterlab(browser, hub, "gus")
    notice(gus, "has been updated").get_by_role("button", name="See what changed").click()
    expect(gus.locator(".ge-news ins")).to_have_text("Overnight")
    gus.context.close()
    notice(fay, "Your teacher has updated hw2.").get_by_role("button", name="Fetch").click()
    expect(fay.locator(".ge-news ins")).to_have_text("Overnight")


def test_each_refusal_is_one_sentence(hub, fay):
    folder, before = hub.course_of("fay") / "exercises/hw2", handed_in(hub)
    with (folder / "scan.bin").open("wb") as file:
        file.truncate(50_000_001)
    expect_refusal(submit(fay, "hw2"), "more than 50 MB")
    (folder / "scan.bin").write_bytes(b"")
    (folder / "scan.bin").chmod(0)
    expect_refusal(submit(fay, "hw2"), "cannot use scan.bin")
    (folder / "scan.bin").unlink()
    (folder / "hw2.ipynb").rename(folder.parent / "hw2.ipynb")
    expect_refusal(submit(fay, "hw2"), "holds no notebook")
    (folder.parent / "hw2.ipynb").rename(folder / "hw2.ipynb")

    fay.route("**/assignments/submit*", lambda route: route.abort())
    expect(submit(fay, "hw2")).to_have_text(
        re.compile("^There is no receipt for hw2: the server cannot be reached")
    )
    fay.unroute_all()
    assert handed_in(hub) == before


def test_a_late_copy_replaces_an_earlier_one_only_if_the_student_agrees(hub, fay):
    path, before = hub.site.course / "course.toml", handed_in(hub)
    due = datetime.now(UTC)
    path.write_text(
        f"{path.read_text()}\n[late]\npercent_a_day = 10\n[assignment.hw2]\ndue = {due.isoformat()}\n"
    )
    expect(assignment(fay, "hw2")).to_contain_text("It was due on")
    submit(fay, "hw2")
    expect(fay.locator(".jp-Dialog")).to_contain_text("1 day late, which costs 10% of its score")
    fay.get_by_role("button", name="Keep the earlier hand-in").click()
    expect(fay.get_by_role("region", name="hw2").get_by_role("button", name="Submit")).to_be_enabled()
    assert handed_in(hub) == before
    message = submit(fay, "hw2")
    fay.get_by_role("button", name="Hand in late").click()
    expect(message).to_contain_text("This copy counts. It is 1 day late, which costs 10% of its score.")

    path.write_text(f"{path.read_text()}extensions.fay = {(due + timedelta(days=2)).isoformat()}\n")
    row = assignment(fay, "hw2")
    expect(row).to_contain_text("With your extension, it is due on")
    expect(row.get_by_role("listitem").first).to_have_text(re.compile(r"This copy counts\.$"))


def test_a_withdrawn_assignment_says_so_and_keeps_its_receipts(hub, fay):
    hub.teach("release", "hw1", "--withdraw")
    row = assignment(fay, "hw2")
    expect(row).to_contain_text("Your teacher has withdrawn this assignment")
    expect(row.get_by_role("button", name="Submit")).to_have_count(0)
    expect(row.get_by_role("listitem")).to_have_count(len(handed_in(hub)))
    assert answer(6) in (hub.course_of("fay") / NOTEBOOK).read_text()
