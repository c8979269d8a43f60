"""A plain web host and a visitor to it, for the site's tests and its benchmark."""

import contextlib
import threading
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# GitHub Pages serves a project's site from such a path.
_SUB_PATH = "/some-course/"


@dataclass
class Host:
    folder: Path
    url: str = ""
    #: The paths that were asked for, from the site's root.
    requests: list = field(default_factory=list)
    #: For a path that starts with a key, the status and the content to send in the place of its file.
    faults: dict = field(default_factory=dict)


@contextlib.contextmanager
def host(folder):
    """Serve a folder with no compression and no special headers."""
    running = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(_SUB_PATH):
                return self.send_error(404)
            self.directory, self.path = str(running.folder), self.path.removeprefix(_SUB_PATH)
            running.requests.append(self.path)
            with contextlib.suppress(ConnectionError):  # the visitor has left
                for start, (status, content) in list(running.faults.items()):
                    if self.path.startswith(start):
                        self.send_response(status)
                        self.end_headers()
                        return self.wfile.write(content)
                super().do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        running.url = f"http://127.0.0.1:{server.server_port}{_SUB_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield running
        finally:
            server.shutdown()


class Visitor:
    """One browser profile, with its own cache and storage."""

    def __init__(self, browser, web, device=DESKTOP, before_scripts=""):
        self.web, self.problems = web, []
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(90_000)
        self.context.on("request", self._note_request)
        self.page = self.context.new_page()
        self.page.add_init_script(before_scripts or ";")
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))

    def _note_request(self, request):
        if request.url.startswith("http") and not request.url.startswith(self.web.url):
            self.problems.append(request.url)

    def open(self, name):
        self.page.goto(self.web.url + name)
        is_ready = "window.Reveal?.isReady() || document.body.classList.contains('fitted')"
        self.page.wait_for_function(is_ready, polling=100)
        return self

    def run_live(self, number=0):
        """Press a page's button, and return the running demo."""
        box = self.page.locator(".live-demo:has(.live-run)").nth(number)
        box.get_by_role("button", name="Run live").click()
        box.locator(".ge-demo, .live-failed").wait_for()
        assert box.locator(".live-failed").all_text_contents() == []
        return box.locator(".ge-demo")

    def close(self):
        self.context.close()


def swipe(page, start, end):
    """Drag a fingertip across the screen."""
    screen = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", step / 5) for step in range(1, 6))]:
        x, y = (a + share * (b - a) for a, b in zip(start, end, strict=True))
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
