"""`grasp-edu grade`, from the download to the files to upload."""

import contextlib
import errno
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ...errors import GraspError
from ..adapter.assignment_book import AssignmentBook
from ..adapter.settings import find_places
from ..archive import open_download
from ..commands import course_command
from ..files import PACKAGE, find_masters, remove_partial_files
from ..marks.entries import Entry, State
from ..marks.exports import Export, export_of
from ..marks.identity import CANVAS, MOODLE
from ..marks.record import Copy, copy_that_counts
from ..marks.rosters import read_roster
from ..marks.term import Term, open_term
from ..running.sandbox import ResourceLimits, Sandbox
from ..running.temporary import using_temporary_folder
from . import receiving
from .batch import grade_changed
from .finding_work import is_for_other_homework
from .kept_copies import KeptCopies
from .master import Master, load_master
from .receiving import Download
from .submissions import Submission, find_submissions
from .terminal import allow_no_sandbox, say


@dataclass(frozen=True)
class Options:
    assignment: str
    #: The downloads, oldest first. With none, the copies from earlier runs are graded.
    paths: Sequence[Path]
    out: Path | None
    canvas: Path | None
    moodle: Path | None
    groups: Path | None
    #: The students for whom the copy in ``paths`` counts, even if a newer one is known.
    use_copy: Sequence[str]
    column: str | None
    encoding: str | None
    timeout: int | None
    memory: int | None
    jobs: int | None
    regrade: bool
    lessons_url: str | None
    sandbox: str
    #: Whether `grasp-edu hub` asked, which then says where to mark.
    on_server: bool


def grade(options: Options) -> None:
    try:
        with contextlib.ExitStack() as stack:
            _grade(options, stack)
    except OSError as error:
        raise GraspError(f"{_explain(error)} Then run this again: what is graded so far is kept.") from None


def _grade(options: Options, stack: contextlib.ExitStack) -> None:
    checkout, name = find_masters(), options.assignment
    places = find_places(checkout)
    _check_options(options)
    _check_paths(options.paths, places.autograded.resolve())
    master = load_master(checkout, name)

    # Nothing is stored until all the input has been read and found to fit.
    term = stack.enter_context(open_term(checkout))
    facts = term.record.assignment(name)
    out = _results_folder(term, options)
    facts.timeout = options.timeout or facts.timeout
    facts.memory = options.memory or facts.memory
    export = _receive_lists(term, options)
    known_copies = set(facts.copies)
    downloads = [_read_download(path, master, term, stack) for path in options.paths]
    seen = receiving.receive_downloads(term, name, downloads)
    named_copies = [copy for copy, _ in seen]
    if export and facts.copies:
        _check_export(term, name, export)
    receiving.prefer_copies(term, name, named_copies, options.use_copy)
    # With nothing to go on, the teacher has forgotten the path, and the whole class would get 0.
    is_begun = facts.is_graded or facts.decisions or options.paths or export
    if not facts.copies and not (is_begun and term.enrolment.students):
        raise GraspError(f"Nothing has been handed in for {name}. Name the zip or the folder of submissions.")
    (out / "feedback").mkdir(parents=True, exist_ok=True)

    with using_temporary_folder():
        temporary = tempfile.TemporaryDirectory(prefix="grasp-edu-", ignore_cleanup_errors=True)
    scratch = Path(stack.enter_context(temporary))
    masters = [checkout, checkout / ".git", checkout / "solutions", PACKAGE.parent / "solutions"]
    sandbox = Sandbox(
        ResourceLimits(facts.timeout, facts.memory),
        [*masters, *places.private, *options.paths, out, scratch],
        scratch,
    )
    if sandbox.unprotected:
        allow_no_sandbox(sandbox.unprotected, options.sandbox)

    book = AssignmentBook(term.gradebook, master)
    remove_partial_files(term.gradebook.autograded)
    counting = _store(term, master, seen, out, options.lessons_url)
    submissions = _with_their_files(term, name, counting, seen)
    digests = {copy.submission: copy.digest for copy in counting}
    jobs = options.jobs or min(_cores(), 8)
    background = stack.enter_context(ThreadPoolExecutor(max_workers=1))
    loading = background.submit(_load_the_writer, checkout)
    ran = grade_changed(submissions, digests, master, book, sandbox, jobs, regrade=options.regrade)
    for submission in submissions:
        copy_that_counts(facts.copies_of(submission.id)).sheet_notes = submission.notes
    # `nbgrader export` gives these times.
    book.store_times({copy.submission: copy.timing.handed_in for copy in counting if not copy.sender.site})

    if older := list(receiving.older_copies(term, name, named_copies)):
        say(f"A copy from an earlier run still counts for: {', '.join(older)}.")
        say("To count the copy that you have just named, add --use-copy STUDENT, or --use-copy all.")
    _mention_dropped(term, name, [copy for copy in named_copies if copy not in known_copies])
    if unkept := len(counting) - len(submissions):
        say(f"The files of {unkept} submissions are not kept here, so their marks stay as they were.")
    write_outputs = loading.result()
    entries = write_outputs(term, master)[name]
    _summarise(term, name, entries, options.on_server)
    say(f"{_count_by_status(entries)} ({ran} run now, {len(counting) - ran} unchanged).")


def _check_options(options: Options) -> None:
    for name, least, most in [("timeout", 1, 86_400), ("memory", 500, 10_000_000), ("jobs", 1, 256)]:
        if (value := getattr(options, name)) is not None and not least <= value <= most:
            raise GraspError(f"--{name} must be from {least} to {most}, not {value}.")
    has_export = options.canvas or options.moodle
    if not has_export and (options.column or (options.encoding and not options.groups)):
        raise GraspError(
            "--column and --encoding describe a gradebook export. Name that file with --canvas or --moodle."
        )


def _check_paths(paths: Sequence[Path], autograded: Path) -> None:
    for path in paths:
        if autograded.is_relative_to(path.resolve()) or path.resolve().is_relative_to(autograded):
            raise GraspError(f"Grading writes into {path}. Name a folder that holds only submissions.")


def _results_folder(term: Term, options: Options) -> Path:
    """The folder that --out names, or else the one that holds the last results, or else the usual one."""
    last = term.record.assignment(options.assignment).out
    if options.out:
        out = options.out.expanduser()
    elif last and (term.checkout / last).is_dir():
        out = term.checkout / last
    else:
        out = Path("grades", options.assignment)
    inputs = [*options.paths, term.checkout / "solutions", term.checkout / "exercises"]
    if any(out.resolve().is_relative_to(folder.resolve()) for folder in inputs):
        raise GraspError(f"{out} is among the submissions or the homework. Name another folder with --out.")
    return out


def _receive_lists(term: Term, options: Options) -> Export | None:
    """Add the list of groups and the export to the record. Return the export, if one was named."""
    name = options.assignment
    export = None
    if options.groups:
        path = options.groups.expanduser()
        receiving.receive_groups(term, name, read_roster(path, options.encoding), path)
    if given := options.canvas or options.moodle:
        path = given.expanduser()
        platform = CANVAS if options.canvas else MOODLE
        roster = read_roster(path, options.encoding, name)
        known = term.record.assignment(name).exports.get(platform)
        export = export_of(roster, path, platform, name, options.column, known)
        if not receiving.receive_export(term, name, export):
            say(f"{path} is older than an export that this course has seen, so the newer one is used.")
        if platform == CANVAS:
            receiving.receive_canvas_gradebook(term, roster, path, but=name)
    return export


def _read_download(path: Path, master: Master, term: Term, stack: contextlib.ExitStack) -> Download:
    if path.suffix.lower() == ".csv" and path.is_file():
        raise GraspError(
            f"{path} holds no submissions. If it is an export, put --canvas or --moodle before it."
        )
    files = stack.enter_context(open_download(path))
    canvas = receiving.known_canvas_names(term)
    submissions, ignored = find_submissions(files, path, master, canvas, term.outline.time_zone)
    if not submissions:
        raise GraspError(f"{path} holds no submissions. Name the zip that you downloaded, or its folder.")
    if is_for_other_homework([submission.files for submission in submissions if submission.files], master):
        raise GraspError(
            f"Hardly any notebook in {path} is one of {master.name}. Name that assignment's download."
        )
    if ignored:
        say(f"These are not submissions, so they were ignored: {', '.join(ignored)}")
    return Download(path, submissions)


def _check_export(term: Term, name: str, export: Export) -> None:
    listed = set(term.enrolment.students_of(export.people))
    known = term.record.assignment(name).copies
    if not any(student in listed for copy in known for student in term.enrolment.owners(name, copy.sender)):
        raise GraspError(
            f"None of these students is in the {export.platform.title()} export. Download it and the "
            "submissions from the same assignment. For Canvas, turn off anonymous marking first."
        )


def _store(
    term: Term, master: Master, seen: list[tuple[Copy, Submission]], out: Path, lessons_url: str | None
) -> list[Copy]:
    """Keep the new copies and save the record. Return the copy that counts in each submission."""
    kept = KeptCopies(term.gradebook.autograded, master.name)
    for copy, submission in seen:
        kept.keep(copy.digest, submission.files)
    facts = term.record.assignment(master.name)
    folder = term.stored_path(out)
    # If another assignment wrote to this folder before, this one takes over the folder and its old pages.
    for other in term.record.assignments.values():
        if other is not facts and other.out == folder:
            other.out = ""
            facts.pages = [*facts.pages, *other.pages]
    facts.is_graded = True
    facts.out = folder
    facts.lessons_url = lessons_url or facts.lessons_url
    term.save()
    submissions = dict.fromkeys(copy.submission for copy in facts.copies)
    return [copy_that_counts(facts.copies_of(submission)) for submission in submissions]


def _with_their_files(
    term: Term, name: str, copies: list[Copy], seen: list[tuple[Copy, Submission]]
) -> list[Submission]:
    """The files come from this command's paths, or else from an earlier run. A copy with none is left out."""
    kept = KeptCopies(term.gradebook.autograded, name)
    named = dict(seen)
    submissions = []
    for copy in copies:
        if copy in named:
            submissions.append(Submission(copy.submission, copy.sender, named[copy].files))
        elif kept.has(copy.digest):
            submissions.append(Submission(copy.submission, copy.sender, kept.files(copy.digest)))
    return submissions


def _load_the_writer(checkout: Path) -> Callable[[Term, Master], dict[str, list[Entry]]]:
    """This takes about a second, which is otherwise spent waiting for the first judge to start."""
    from .outputs import write_outputs
    from .pages import load_ahead

    load_ahead(checkout)
    return write_outputs


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _mention_dropped(term: Term, name: str, new_copies: list[Copy]) -> None:
    senders = (student for copy in new_copies for student in term.enrolment.owners(name, copy.sender))
    for student in dict.fromkeys(senders):
        if student in term.enrolment.dropped:
            command = course_command("enrol", "--undo", student.id)
            say(f"{student.id} was dropped, so their new work is left out. To count it, run: {command}")


def _summarise(term: Term, name: str, entries: list[Entry], on_server: bool) -> None:
    for entry in entries:
        if entry.doubts:
            say(f"{entry.status:10}  {entry.label}: {entry.note}")
    if any(entry.doubts for entry in entries):
        command = course_command("mark", name, "STUDENT")
        say(f"To decide one of these, add a score, --excused or --accept to this command: {command}")
    missing = [entry.label for entry in entries if entry.status == State.MISSING]
    if missing and not on_server:  # on the server, collecting the work has just listed them
        say(f"Nothing was handed in by: {', '.join(missing)}")
    if warning := term.extension_warning(name):
        say(warning)
    works = [entry.work for entry in entries if entry.work and entry.days_late is None]
    # Canvas says which work is late, so the rest is known to be on time.
    untimed = {work.submission for work in works if work.copy.sender.platform != CANVAS}
    if untimed and term.outline.late.has_penalty and name in term.outline.due:
        say(
            f"No late penalty is taken from {len(untimed)} of the submissions, whose time is not known. "
            "A Moodle worksheet gives the times, and so does grasp-edu mark --handed-in."
        )
    unmarked = {entry.work.submission for entry in entries if entry.work and entry.state == State.UNMARKED}
    if unmarked:
        teach = course_command("teach")
        how = "" if on_server else f" Mark them in Formgrader, and then grade again. To open it, run: {teach}"
        say(f"Still to mark by hand: {len(unmarked)}.{how}")


def _count_by_status(entries: list[Entry]) -> str:
    counts = Counter(entry.status for entry in entries)
    text = f"{counts['graded']} graded, {counts['review']} to review, {counts['not graded']} not graded"
    for state in (State.MISSING, State.EXCUSED, State.NOT_DUE):
        if counts[state]:
            text += f", {counts[state]} {state}"
    return text


def _explain(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk that holds {error.filename or 'the course or its results'} is full. Free some room."
    return (
        f"Cannot use {error.filename or 'a file'}: {error.strerror}. Close it if it is open in another "
        "program, make its folder writable, or name another --out."
    )
