"""Drives a real JupyterLab in the system's Chromium, for the browser tests and the benchmark."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
WEBGL_WITH_NO_GRAPHICS_CARD = "--enable-unsafe-swiftshader"
# They would take the processor from the work that they wait for.
NO_SPINNERS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#jupyterlab-splash *, .jp-Spinner * { animation: none !important; }");
    document.adoptedStyleSheets.push(sheet);
}"""
KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""
ALL_RUN = """() => [...jupyterapp.shell.currentWidget.content.model.cells]
    .every((cell) => cell.type !== "code" || (cell.executionCount && cell.executionState === "idle"))"""


def find_chromium():
    """The headless shell is the same browser without its window, and does less work."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def serve(*command, cwd=None, program="grasp_edu.cli"):
    """Run `grasp-edu COMMAND` with no user settings, and yield the server's address and token."""
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w") as log:
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(Path(home, name)) for name in folders}
        options = ["--no-browser", "--ip", "127.0.0.1", "--port", "0", "--LabApp.expose_app_in_browser=True"]
        server = subprocess.Popen(
            [sys.executable, "-m", program, *map(str, command), *options],
            env=environment,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            yield _wait_for_address(server, Path(home))
        finally:
            server.terminate()
            server.wait(60)


def _wait_for_address(server, home):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        # The file is first missing, then empty, and then names a port on which nobody listens yet.
        with contextlib.suppress(StopIteration, json.JSONDecodeError, ConnectionError):
            info = json.loads(next(home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")).read_text())
            socket.create_connection(("127.0.0.1", info["port"])).close()
            return f"http://127.0.0.1:{info['port']}", info["token"]
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "log").read_text())


@contextlib.contextmanager
def chromium(*more_options):
    with sync_playwright() as playwright:
        options = [*QUIET, WEBGL_WITH_NO_GRAPHICS_CARD, *more_options]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=options)
        yield browser
        browser.close()


def write_notebook(path, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Tab:
    """One notebook in a projector-sized window. `problems` collects script errors and outside requests."""

    def __init__(self, browser, server, notebook=None, **options):
        address, token = server
        self.page = browser.new_page(**({"viewport": {"width": 1280, "height": 720}} | options))
        self.page.set_default_timeout(90_000)
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(f"{error}\n{error.stack}"))
        self.page.route(re.compile(f"^(?!{re.escape(address)})http"), self._refuse)
        self.page.add_init_script(NO_SPINNERS)
        path = f"/lab/workspaces/{uuid.uuid4().hex}/tree/{notebook}" if notebook else "/"
        self.page.goto(f"{address}{path}?token={token}")
        self.wait_for(KERNEL_READY)

    def switch_to(self, notebook):
        """Open another notebook in this page, which is much quicker than loading JupyterLab again."""
        self.close_notebooks()
        self.command("docmanager:open", {"path": notebook})
        self.wait_for(KERNEL_READY)

    def close_notebooks(self):
        self.page.evaluate(
            """async () => {
                for (const notebook of [...jupyterapp.shell.widgets("main")].filter((one) => one.context)) {
                    await notebook.sessionContext?.shutdown();
                    notebook.dispose();
                }
            }"""
        )

    def wait_for(self, condition):
        """Left to itself, Playwright has the page draw 60 frames a second while it waits."""
        self.page.wait_for_function(condition, polling=100)

    def _refuse(self, route):
        self.problems.append(f"a request left the machine: {route.request.url}")
        route.abort()

    def command(self, name, arguments=None):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments or {}],
        )

    def run_all(self):
        self.command("notebook:clear-all-cell-outputs")
        self.page.locator(".lm-MenuBar-item", has_text="Run").click()
        self.page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').click()
        self.wait_for(ALL_RUN)

    def outputs(self):
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
        return [output for cell in cells for output in cell.get("outputs", [])]

    def demo(self, number=0):
        """Scroll to a cell that shows a widget, and return its output."""
        index = self.page.evaluate(
            """async (number) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const shown = (cell) => JSON.stringify(cell.outputs ?? []).match(/(widget|resting)-view/);
                const cells = notebook.model.toJSON().cells;
                const index = cells.flatMap((cell, i) => (shown(cell) ? [i] : []))[number];
                await notebook.scrollToItem(index, "center");
                return index;
            }""",
            number,
        )
        output = self.page.locator(
            f'.jp-Cell[data-windowed-list-index="{index}"] .jp-OutputArea-output'
        ).first
        output.locator(".ge-canvas svg, img").first.wait_for()
        output.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
        return output

    def drag(self, element, right, down):
        element.hover()
        x, y = middle(element)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=8)
        self.page.mouse.up()

    def swipe(self, x, y, right, down):
        """Drag by touch, through the browser's own choice between a drag and a scroll."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(13):
            finger = {"x": x + right * step / 12, "y": y + down * step / 12}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def run_code(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        return self.page.evaluate(
            """async (code) => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const future = kernel.requestExecute({ code });
                let text = "";
                future.onIOPub = (message) => (text += message.content.text ?? message.content.evalue ?? "");
                await future.done;
                return text;
            }""",
            code,
        )

    def close(self):
        self.page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }")
        self.page.close()
