"""What Assignment List's Submit and Fetch buttons do on a class server. Both run as the student."""

import secrets
import time
import zipfile
from pathlib import Path

from nbgrader.exchange.default import ExchangeFetchAssignment, ExchangeSubmit
from nbgrader.utils import is_ignored, notebook_hash

from ..files import course_files, writing_whole
from ..hub.receipts import MAX_FILES, MAX_MEGABYTES, find_hand_in, flush
from ..hub.session import update_copy
from ..hub.site import Mailbox

_SECONDS_TO_WAIT = 20


class Submit(ExchangeSubmit):
    """Posts the folder as one zip, and waits for the server's receipt."""

    def copy_files(self) -> None:
        box, assignment, ticket = (
            Mailbox(Path(self.root)),
            self.coursedir.assignment_id,
            secrets.token_hex(16),
        )
        self._post(Path(self.src_path), box.inbound / f"{assignment}+{ticket}.zip")
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while not find_hand_in(box, assignment, ticket):
            if (refusal := box.refused / f"{ticket}.txt").exists():
                self.fail(f"{assignment} was NOT handed in. {refusal.read_text()}")
            if time.monotonic() > deadline:
                self.fail(
                    f"{assignment} is in the queue, and counts from when you pressed Submit. Refresh this "
                    "list in a few minutes. If it is not under Submitted assignments, tell your teacher."
                )
            time.sleep(0.1)

    def _post(self, folder: Path, path: Path) -> None:
        ignored = self.coursedir.ignore
        names = [n for n in course_files(folder) if not any(is_ignored(part, ignored) for part in n.parts)]
        size = sum((folder / name).stat().st_size for name in names)
        if len(names) > MAX_FILES or size > MAX_MEGABYTES * 1_000_000:
            self.fail(
                f"{folder.name} was NOT handed in. It is over {MAX_MEGABYTES} MB or {MAX_FILES} files. "
                "Move out what is not needed."
            )
        with writing_whole(path) as partial:
            with zipfile.ZipFile(partial, "w", strict_timestamps=False) as archive:
                for name in names:
                    archive.write(folder / name, name)
            partial.chmod(0o644)
            flush(partial)


class Fetch(ExchangeFetchAssignment):
    """For a week that comes out while the student's server runs. It brings the lessons and fixes too."""

    def copy_files(self) -> None:
        box = Mailbox(Path(self.root))
        update_copy(Path(self.assignment_dir).parent, box.outbound.resolve().parent, box.login)


def feedback_name(ticket: str, notebook: str) -> str:
    return f"{notebook_hash(secret=ticket, notebook_id=notebook)}.html"
