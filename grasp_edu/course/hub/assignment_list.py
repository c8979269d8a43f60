"""The server's half of a student's Assignment List. The browser's is in course/labextensions/.

nbgrader's own list cannot save before it submits, or say whether a hand-in counts, and it shows a
traceback for every refusal. This one uses the same mailbox.
"""

import asyncio
import os
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from ...errors import GraspError
from ..copy_record import read_record
from ..files import course_files, digest_of, write_whole
from ..outline import OUTLINE, assignments_in, listed_order
from .receipts import refusal
from .site import Site, this_site
from .standing import HandInStanding
from .submitting import FEEDBACK, reason_for, submit
from .updates import last_update, mark_as_read, update_copy, waiting_update

Json = dict[str, Any]


class AssignmentList:
    """One student's. A method that fails raises GraspError, with one sentence for that student."""

    def __init__(self, site: Site, login: str, folder: Path) -> None:
        self._box, self._released, self._folder = site.mailbox(login), site.released, folder

    def overview(self) -> Json:
        now = datetime.now(UTC)
        last = last_update(self._folder)
        try:
            update = waiting_update(self._folder, self._released)
        except GraspError:  # the student must still be able to hand in
            update = "Your copy of the course may be out of date."
        return {
            "assignments": [self._row(name, now) for name in self._names()],
            "update": update,
            "news": last.news,
            "is_news_read": last.is_read,
        }

    def submit(self, name: str) -> Json:
        if name not in self._names():
            reason = "your teacher has not released it, so choose an assignment from the list"
            raise GraspError(refusal(name, reason))
        hand_in = submit(self._box, self._folder / "exercises" / name)
        standing = HandInStanding(self._box, name)
        return {"receipt": standing.receipt(hand_in), "counts": standing.counts(hand_in)}

    def fetch(self) -> Json:
        try:
            update_copy(self._folder, self._released, self._box.login)
        except (GraspError, OSError) as error:
            cause = error if isinstance(error, OSError) else error.__context__
            if not isinstance(cause, OSError):
                raise
            raise GraspError(
                f"The update is not complete, but your work is kept: {reason_for(cause)}."
            ) from None
        return {"has_news": not last_update(self._folder).is_read}

    def fetch_feedback(self, name: str) -> Json:
        """Each assignment has one page, so a tab that shows it never shows an earlier hand-in's score."""
        if not (page := HandInStanding(self._box, name).feedback):
            raise GraspError(f"Your teacher has not returned feedback on {name} yet, so look again later.")
        write_whole(self._folder / _feedback_path(name), page.read_bytes())
        return {}

    def read_news(self) -> Json:
        mark_as_read(self._folder)
        return {}

    def _names(self) -> list[str]:
        """Those that are released, and those that were withdrawn after this student got them."""
        copied = (Path(path) for path in read_record(self._folder).copied if path.startswith("exercises/"))
        names = {*assignments_in(self._released / "exercises"), *(path.parts[1] for path in copied)}
        order = listed_order((self._released / OUTLINE).read_bytes())
        return sorted(names, key=lambda name: (order.index(name) if name in order else len(order), name))

    def _row(self, name: str, now: datetime) -> Json:
        standing = HandInStanding(self._box, name)
        folder = self._folder / "exercises" / name
        released = course_files(self._released / "exercises" / name)
        return {
            "name": name,
            "notebooks": sorted(f"exercises/{name}/{path.name}" for path in folder.glob("[!.]*.ipynb")),
            "is_released": standing.is_released,
            "can_submit": standing.is_released and folder.is_dir(),
            "lacks_files": not set(released) <= set(course_files(folder)),
            "terms": standing.terms(now),
            "warning": standing.warning(now),
            "receipts": [
                {"text": standing.receipt(hand_in), "counts": standing.counts(hand_in)}
                for hand_in in reversed(standing.hand_ins)
            ],
            "feedback": self._feedback(name, standing.feedback) if standing.feedback else None,
        }

    def _feedback(self, name: str, page: Path) -> Json:
        content, path = page.read_bytes(), _feedback_path(name)
        try:
            is_new = (self._folder / path).read_bytes() != content
        except OSError:
            is_new = True
        return {"path": path, "is_new": is_new, "version": digest_of(content)}


def _feedback_path(name: str) -> str:
    return f"exercises/{name}/{FEEDBACK}/{name}-feedback.html"


class _Handler(APIHandler):
    """It answers with JSON, which has a sentence under "problem" if the request failed."""

    #: An update must not rewrite a notebook while it is being handed in.
    _changing_files = threading.Lock()

    def initialize(self, assignments: AssignmentList) -> None:
        self._assignments = assignments

    @web.authenticated
    async def get(self) -> None:
        self.finish(await asyncio.to_thread(self._answer, self._assignments.overview))

    @web.authenticated
    async def post(self, action: str) -> None:
        name = str((self.get_json_body() or {}).get("assignment_id"))
        actions = {
            "submit": lambda: self._assignments.submit(name),
            "fetch": self._assignments.fetch,
            "fetch_feedback": lambda: self._assignments.fetch_feedback(name),
            "read_news": self._assignments.read_news,
        }

        def act() -> Json:
            with self._changing_files:
                return self._answer(actions[action])

        self.finish(await asyncio.to_thread(act))

    def _answer(self, action: Callable[[], Json]) -> Json:
        try:
            return action()
        except GraspError as error:
            return {"problem": str(error)}
        except OSError as error:
            return {"problem": f"That did not work: {reason_for(error)}."}


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    options = {
        "assignments": AssignmentList(this_site(), os.environ["JUPYTERHUB_USER"], Path(server.root_dir))
    }
    routes = ["assignments", "assignments/(submit|fetch|fetch_feedback|read_news)"]
    server.web_app.add_handlers(
        ".*$", [(url_path_join(server.base_url, route), _Handler, options) for route in routes]
    )
    server.web_app.settings.setdefault("page_config_data", {})["graspEduAssignmentList"] = True
