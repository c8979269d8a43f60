"""Bringing a student's copy up to date on a class server, and telling them what is new in it."""

import contextlib
import difflib
import functools
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ...errors import GraspError
from ..copy_record import read_record
from ..files import write_whole
from ..notebooks import parse_cells
from ..workspace import CopyReport, copy_course

#: Each release ends by writing the hashes of its files here.
_RELEASED_HASHES = ".grasp-edu-release.json"
_LAST_UPDATE = ".grasp-edu-update.json"
_BLANK_ID = 'student = "..."'
_LIBRARY = "the course's library"
_CONTEXT_WORDS = 15
_MAX_WORDS_COMPARED = 2000

#: A passage that changed, as pieces of text. Each piece is "same", "removed" or "added".
Passage = list[tuple[str, str]]


@dataclass
class NewsItem:
    title: str
    #: The notebooks to offer, by their paths in the student's folder.
    notebooks: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    #: A new week adds to the glossary and to earlier lessons' links, which must not hide a real fix.
    is_folded: bool = False


@dataclass
class LastUpdate:
    """What a student's folder remembers of the release that it last took."""

    release_time: int = 0
    hashes: dict[str, list[str]] = field(default_factory=dict)
    #: When each file that an update has changed was last found to be up to date.
    file_times: dict[str, int] = field(default_factory=dict)
    #: Each is a `NewsItem`, as JSON holds it.
    news: list[dict[str, Any]] = field(default_factory=list)
    is_read: bool = True


def last_update(folder: Path) -> LastUpdate:
    try:
        return LastUpdate(**json.loads((folder / _LAST_UPDATE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return LastUpdate()


def mark_as_read(folder: Path) -> None:
    last = last_update(folder)
    last.is_read = True
    _save(folder, last)


def update_copy(folder: Path, released: Path, login: str) -> None:
    """Take what is released, and keep the student's work. Every open notebook must have been saved."""
    last = last_update(folder)
    known = set(read_record(folder).copied)
    # Read first, so that a release that is still being written is offered again.
    release_time, hashes = _time_of(released / _RELEASED_HASHES), _hashes(released)
    changed = _changed_since(last, hashes)
    before = {name: _cell_texts(folder / name) for name in {*changed, *last.file_times} & known}
    report = copy_course(folder, released, all_saved=True)
    _fill_in_id(folder, login)

    news = _news(folder, report, before, changed) if known else []  # at first, all of it is new
    if _has_new_library(last, hashes):
        remark = "If a notebook is running, choose Kernel ▸ Restart Kernel to use the new checks and demos."
        news.append(NewsItem(f"Updated: {_LIBRARY}", remarks=[remark]))
    if news:
        unread = [] if last.is_read else last.news
        last.news = [asdict(item) for item in news] + unread
        last.is_read = False
    if not report.waiting:
        last.release_time, last.hashes = release_time, hashes
    last.file_times = _times(folder, [*last.file_times, *report.refreshed, *report.merged])
    _save(folder, last)


def waiting_update(folder: Path, released: Path) -> str:
    """Say what `update_copy` would bring, or nothing. This is asked often, and usually reads two files."""
    last = last_update(folder)
    # A browser tab that still held the old text may have saved it over a fix.
    release_time, file_times = _time_of(released / _RELEASED_HASHES), _times(folder, last.file_times)
    if (release_time, file_times) == (last.release_time, last.file_times):
        return ""
    return _describe_update(folder, released, (release_time, last.release_time, *file_times.values()))


@functools.lru_cache(maxsize=1)
def _describe_update(folder: Path, released: Path, times: tuple[int, ...]) -> str:
    """The answer holds for as long as ``times`` stay the same."""
    last = last_update(folder)
    hashes = _hashes(released)
    known = set(read_record(folder).copied)
    report = copy_course(folder, released, write=False, all_saved=True)
    added = [name for name in report.added if name not in known]
    new = _titles(name for name in added if _title(name) not in _titles(known))
    in_the_way = [name for name in report.outdated if name in _changed_since(last, hashes)]
    updated = _titles([*added, *report.refreshed, *report.merged, *in_the_way])
    updated = [title for title in updated if title not in new]
    if _has_new_library(last, hashes):
        updated.append(_LIBRARY)
    parts = []
    if new:
        parts.append(f"released {_listed(new)}")
    if updated:
        parts.append(f"updated {_listed(updated)}")
    return f"Your teacher has {', and has '.join(parts)}." if parts else ""


def _news(
    folder: Path, report: CopyReport, before: dict[str, list[str]], changed: set[str]
) -> list[NewsItem]:
    news = []
    for name in sorted([*report.refreshed, *report.merged]):  # which puts the assignments first
        item = NewsItem(f"Updated: {name}", [name] if name.endswith(".ipynb") else [])
        item.is_folded = bool(report.added) and name.startswith("lessons/")
        if name in report.merged:
            item.remarks = ["Your work is kept.", *report.merged[name]]
        if before.get(name):
            item.passages = _passages(before[name], _cell_texts(folder / name))
        news.append(item)
    for name in report.outdated:
        if name in changed:
            remark = "You have changed this file too. To get the new version, rename yours and press Fetch."
            news.append(NewsItem(f"Not updated: {name}", remarks=[remark]))
    if report.added:
        notebooks = [name for name in report.added if name.endswith(".ipynb")]
        news.insert(0, NewsItem(f"New: {_listed(_titles(report.added))}", sorted(notebooks, key=_order)))
    return news


def _passages(before: list[str], after: list[str]) -> list[Passage]:
    passages = []
    for kind, old_cells, new_cells in _differences(before, after, autojunk=False):
        if kind != "equal":
            passages.append(_compare_words("\n\n".join(old_cells), "\n\n".join(new_cells)))
    return passages


def _compare_words(before: str, after: str) -> Passage:
    old, new = (re.findall(r"\s*\S+|\s+", text) for text in (before, after))
    is_long = len(old) + len(new) > _MAX_WORDS_COMPARED  # an exact comparison would be slow
    pieces = []
    for kind, old_words, new_words in _differences(old, new, autojunk=is_long):
        if kind != "equal":
            pieces += [("removed", "".join(old_words)), ("added", "".join(new_words))]
        elif len(new_words) > 3 * _CONTEXT_WORDS:
            shortened = [*new_words[:_CONTEXT_WORDS], " […]", *new_words[-_CONTEXT_WORDS:]]
            pieces.append(("same", "".join(shortened)))
        else:
            pieces.append(("same", "".join(new_words)))
    return [(kind, text) for kind, text in pieces if text]


def _differences(old: list[str], new: list[str], *, autojunk: bool) -> list[tuple[str, list[str], list[str]]]:
    """Each of difflib's steps, such as "equal" or "replace", with the old and new items that it covers."""
    matcher = difflib.SequenceMatcher(a=old, b=new, autojunk=autojunk)
    return [
        (kind, old[old_start:old_stop], new[new_start:new_stop])
        for kind, old_start, old_stop, new_start, new_stop in matcher.get_opcodes()
    ]


def _cell_texts(path: Path) -> list[str]:
    """Nothing for a file that is not a whole notebook."""
    with contextlib.suppress(GraspError, OSError):
        if path.suffix == ".ipynb":
            return [cell.source for cell in parse_cells(path.read_bytes(), path.name)]
    return []


def _fill_in_id(folder: Path, login: str) -> None:
    """Put the student's login in each notebook that asks for an id and has none."""
    for path in folder.glob("exercises/*/*.ipynb"):
        with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):  # a damaged notebook
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if cell.get("id") == f"{path.stem}-id" and _BLANK_ID in (source := "".join(cell["source"])):
                    cell["source"] = source.replace(_BLANK_ID, f'student = "{login}"')
                    write_whole(path, json.dumps(notebook, indent=1, ensure_ascii=False).encode())


def _hashes(released: Path) -> dict[str, list[str]]:
    return json.loads((released / _RELEASED_HASHES).read_bytes())


def _changed_since(last: LastUpdate, hashes: dict[str, list[str]]) -> set[str]:
    return {name for name in hashes if hashes[name] != last.hashes.get(name)}


def _has_new_library(last: LastUpdate, hashes: dict[str, list[str]]) -> bool:
    """Students import the released library itself, but a running kernel keeps the modules that it has."""
    replaced = _changed_since(last, hashes) & set(last.hashes)
    return any(name.startswith("library/grasp_edu/") for name in replaced)


def _time_of(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def _times(folder: Path, names: Iterable[str]) -> dict[str, int]:
    return {name: _time_of(folder / name) for name in names}


def _save(folder: Path, last: LastUpdate) -> None:
    write_whole(folder / _LAST_UPDATE, json.dumps(asdict(last)).encode())


def _title(name: str) -> str:
    """What a student calls the lesson or the assignment that a file belongs to.

    >>> _title("exercises/hw1/data.csv"), _title("lessons/03_forces.ipynb"), _title("lessons/data/mug.stl")
    ('hw1', 'lesson 03', "the lessons' other files")
    """
    top, first, *rest = name.split("/")
    if top == "exercises":
        return first
    if rest or not first.endswith(".ipynb"):
        return "the lessons' other files"
    if first[0].isdigit():
        return f"lesson {first.partition('_')[0]}"
    return f"lesson {first.removesuffix('.ipynb')}"


def _order(name: str) -> tuple[bool, str]:
    return not name.startswith("lessons/"), name


def _titles(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(_title, sorted(names, key=_order))))


def _listed(titles: list[str]) -> str:
    *others, last = titles
    return f"{', '.join(others)} and {last}" if others else last
