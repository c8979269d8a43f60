"""Telling each student what only the staff can read: their own due dates, and which hand-in was collected.

The dates come from the teachers' course.toml, as they do in grading, so an extension needs no release.
"""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

from ..files import write_whole
from ..marks.identity import id_spelling
from ..outline import OUTLINE, Outline, read_outline
from .receipts import TICKET, find_hand_in
from .site import Mailbox, Site
from .standing import Briefing, briefing_file


def submitted_folder(site: Site, box: Mailbox, assignment: str) -> Path:
    return site.course / "submitted" / box.login / assignment


def collected_hand_in(site: Site, box: Mailbox, assignment: str) -> Path | None:
    """The hand-in of which submitted/ has a copy."""
    ticket = submitted_folder(site, box, assignment) / TICKET
    return find_hand_in(box, assignment, ticket.read_text()) if ticket.is_file() else None


def last_changes(site: Site) -> list[int]:
    """When the dates, the class or the released assignments last changed."""
    paths = [site.course / OUTLINE, site.course / "gradebook.db", site.released / OUTLINE, site.exchange]
    return [path.stat().st_mtime_ns if path.exists() else 0 for path in paths]


def brief_students(site: Site) -> None:
    """Hold the exchange's lock while this runs."""
    outline = read_outline(site.course)
    extensions = _extensions_by_login(site, outline)
    for box in site.mailboxes():
        briefing = Briefing(late=outline.late, time_zone=outline.time_zone.key if outline.time_zone else "")
        for folder in (site.course / "submitted" / box.login).glob("*"):
            if collected := collected_hand_in(site, box, folder.name):
                briefing.collected[folder.name] = collected.name
        for name, due in outline.due.items():
            if (box.outbound / name).is_dir():
                briefing.due[name] = extensions[box.login].get(name, due)
                if name in extensions[box.login]:
                    briefing.extended.append(name)
        path, content = briefing_file(box), briefing.as_json()
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)


def _extensions_by_login(site: Site, outline: Outline) -> dict[str, dict[str, datetime]]:
    ids = {typed for dates in outline.extensions.values() for typed in dates}
    logins = _logins_meant_by(site, ids)
    extensions: dict[str, dict[str, datetime]] = defaultdict(dict)
    for name, dates in outline.extensions.items():
        for typed, date in sorted(dates.items(), key=lambda pair: pair[1]):  # the latest date stands
            if typed in logins:
                extensions[logins[typed]][name] = date
    return extensions


def _logins_meant_by(site: Site, ids: set[str]) -> dict[str, str]:
    """An extension usually gives a login. It may give a name or a number from a roster in the gradebook."""
    logins = {id_spelling(box.login): box.login for box in site.mailboxes()}
    meant = {typed: logins[id_spelling(typed)] for typed in ids if id_spelling(typed) in logins}
    if ids == set(meant) or not (site.course / "gradebook.db").exists():
        return meant
    # These load nbgrader, which the receiver of hand-ins otherwise never needs.
    from ..adapter.gradebook import open_gradebook
    from ..marks.adoption import added_with_nbgrader
    from ..marks.enrolment import Enrolment
    from ..marks.record import decode

    with open_gradebook(site.course, only_to_read=True) as gradebook:
        enrolment = Enrolment(decode(gradebook.read_record()), added_with_nbgrader(gradebook))
    for typed in ids - set(meant):
        if len(students := enrolment.matching(typed)) == 1:
            for spelling in students[0].spellings & set(logins):
                meant[typed] = logins[spelling]
    return meant
