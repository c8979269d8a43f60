"""Marking each personal sheet against the numbers that its student saw."""

import contextlib
from collections import defaultdict
from dataclasses import replace

from ...errors import GraspError
from ...problems.printable import KEY_FILE, STATEMENTS_FILE, Secret
from ..files import PACKAGE
from ..notebooks import Cell, parse_cells
from ..running.outcome import Note
from ..running.slots import Slot
from ..sheet_secret import key_for_stamp, statements_of
from ..stamps import PUBLIC, UNSTAMPED, is_secret, kinds_in, stamp_in, stamped
from .finding_work import with_zips_opened
from .master import Master
from .submissions import Submission

_PUBLIC_NUMBERS = (
    "This copy has the sheet's public numbers, and not those that were drawn for the class. It was marked "
    "against the public numbers, whose answers the public library gives."
)
_OTHER_SECRET = (
    "This copy's numbers were not drawn for this class. It was marked against the class's numbers."
)


def group_by_numbers(master: Master, students: list[Submission]) -> list[tuple[Master, list[Submission]]]:
    """Return each version of the master that is needed, with the students who worked from it."""
    if stamp_in(_cells(master)) is None:
        return [(master, students)]
    secret = Secret.read(master.checkout)
    ours = secret.key_of(master.name).stamp if secret else None
    seen = {student.id: _stamp_seen_by(student, master) for student in students}
    # A secret that was restored from an early backup does not list the later sheets.
    is_handed_out = secret is not None and secret.handed_out.get(master.name, ours in seen.values())
    usual = ours if ours and is_handed_out else PUBLIC

    # One student's odd notebook must not stop the class from being graded, but a wrong secret must.
    stamps = [stamp for stamp in seen.values() if stamp is not None]
    known = [stamp for stamp in stamps if stamp in (ours, PUBLIC, UNSTAMPED)]
    unknown = [stamp for stamp in stamps if is_secret(stamp) and stamp != ours]
    if unknown and len(unknown) >= len(known):  # the secret does not fit this stamp, so the call raises
        key_for_stamp(master.checkout, master.name, unknown[0], "these submissions", "Nobody was graded.")

    groups = defaultdict(list)
    for student in students:
        stamp = seen[student.id]
        if stamp in (PUBLIC, UNSTAMPED) and is_handed_out:
            student.notes.append(Note(_PUBLIC_NUMBERS, review=True))
        elif stamp is not None and stamp not in known:
            student.notes.append(Note(_OTHER_SECRET, review=True))
        if stamp is None or stamp not in known:
            stamp = usual
        groups[stamp].append(student)
    return [(_with_stamp(master, stamp), group) for stamp, group in groups.items()]


def _cells(master: Master) -> list[Cell]:
    return [slot.released for slots in master.notebooks.values() for slot in slots]


def _stamp_seen_by(student: Submission, master: Master) -> str | None:
    """The stamp on a student's copy of this sheet. Whatever cannot be read is reported when it is marked."""
    kinds = set(kinds_in(_cells(master)))
    stamps = []
    for file in with_zips_opened(student.files, faults=[]):
        with contextlib.suppress(GraspError):
            cells = parse_cells(file.read(), file.name)
            if kinds.intersection(kinds_in(cells)):
                stamps.append(stamp_in(cells))
    return max(stamps, key=is_secret, default=None)


def _with_stamp(master: Master, stamp: str) -> Master:
    notebooks = {name: [_stamped(slot, stamp) for slot in slots] for name, slots in master.notebooks.items()}
    if not is_secret(stamp):
        return replace(master, notebooks=notebooks)
    key = key_for_stamp(master.checkout, master.name, stamp, "these submissions")
    return replace(
        master,
        notebooks=notebooks,
        files=master.files | {STATEMENTS_FILE: statements_of(master.checkout, key, kinds_in(_cells(master)))},
        judge_files=master.judge_files | {KEY_FILE: key.as_json()},
        hidden_paths=(*master.hidden_paths, PACKAGE / "problems" / "lessons"),
    )


def _stamped(slot: Slot, stamp: str) -> Slot:
    if not slot.released.is_code:
        return slot
    return replace(
        slot,
        released=replace(slot.released, source=stamped(slot.released.source, stamp)),
        source=stamped(slot.source, stamp),
        solved=stamped(slot.solved, stamp),
    )
