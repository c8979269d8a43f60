"""What a person does in JupyterLab on a class server."""

import re

from playwright.sync_api import expect

from tests.hub.pages import sign_in
from tests.hub.server import wait_until


def open_jupyterlab(browser, hub, login, typed=None):
    page = sign_in(browser, hub, login, typed)
    page.context.set_default_timeout(150_000)
    page.context.route("https://example.org/**", lambda route: route.fulfill(body="A page on the web"))
    expect(page.locator(".lm-DockPanel .lm-TabBar-tab.jp-mod-current")).to_be_visible()
    return page


def choose(page, menu, item):
    page.locator(".lm-MenuBar-item", has_text=menu).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def tab(page, title):
    return page.locator(".lm-DockPanel .lm-TabBar-tab", has_text=title)


def open_file(page, path):
    choose(page, "File", "Open from Path…")
    page.locator(".jp-Dialog input").fill(path)
    page.keyboard.press("Enter")
    expect(tab(page, path.rpartition("/")[2])).to_have_class(re.compile("jp-mod-current"))


def assignment(page, name):
    """Open Assignment List, and return one assignment's part of it."""
    choose(page, "Nbgrader", "Assignment List")
    return page.get_by_role("region", name=name, exact=True)


def submit(page, name):
    """Press Submit, and return the message that answers it."""
    row = assignment(page, name)
    row.get_by_role("button", name="Submit").click()
    return row.get_by_role("alert")


def notice(page, text):
    return page.locator(".Toastify__toast", has_text=text)


def document(page, title):
    return page.get_by_role("tabpanel", name=title)


def type_answer(page, name, text):
    """Type over the first answer of a homework, and do not save."""
    assignment(page, name).get_by_role("button", name=f"{name}.ipynb").click()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    editor = document(page, f"{name}.ipynb").locator(".jp-CodeCell .cm-content", has_text="def ").first
    editor.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    expect(tab(page, f"{name}.ipynb")).to_have_class(re.compile("jp-mod-dirty"))


def shown_page(page):
    return page.frame_locator(".jp-HTMLViewer iframe")


def open_terminal(page):
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
    page.locator(".jp-LauncherCard", has_text="Terminal").click()
    # Keys that are typed before the shell shows its prompt are dropped.
    wait_until(lambda: page.wait_for_timeout(100) or "_staff@" in "".join(heard), "the prompt")


def in_terminal(page, command, out):
    """The terminal is drawn as a picture, so its words are read from a file."""
    tab(page, re.compile("Terminal|_staff")).click()
    page.locator(".jp-Terminal").click()
    page.keyboard.type(f"{command} > {out} 2>&1; echo status $? >> {out}\n")
    said = wait_until(lambda: out.exists() and re.search(r"(?s).*status \d+\n$", out.read_text()), command)[0]
    out.unlink()
    assert said.endswith("status 0\n"), said
    return said
