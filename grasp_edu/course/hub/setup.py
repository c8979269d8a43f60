"""Planning the accounts and folders of a class server, and making them. Nothing here deletes anything."""

import itertools
import os
import pwd
import re
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...errors import GraspError
from ...problems.printable import SECRET_FILE
from ..marks.tables import table_bytes
from ..outline import read_outline
from .address import check_address
from .confinement import try_the_limits
from .disks import locked_disks, mount_disks
from .enrolment import ClassList
from .libraries import separate_libraries
from .oidc import Provider, check_addresses, save_provider
from .sign_outs import request_sign_outs
from .site import Settings, Site
from .system import run

_COURSE = ("lessons", "exercises", "solutions", "starter", "course.toml", "nbgrader_config.py")


@dataclass(frozen=True)
class Change:
    description: str
    make: Callable[[], object]


class Setup:
    """What it takes to get from the machine as it is to a server for these people."""

    def __init__(
        self,
        site: Site,
        settings: Settings,
        students: list[str],
        teachers: list[str],
        reset: Sequence[str] = (),
        remove: Sequence[str] = (),
        provider: Provider | None = None,
    ) -> None:
        _check(settings, site.settings() if site.people() else settings)
        self._site, self._settings, self._provider = site, settings, provider
        self._class_list = class_list = ClassList(site.people(), settings)
        class_list.enrol(students, teachers)
        for login in reset:
            class_list.reset(login)
        for login in remove:
            class_list.remove(login)
        if not class_list.teachers():
            raise GraspError("The class has no teacher. Add --teacher LOGIN, once for each.")
        if provider:
            check_addresses(provider, class_list.people)
        else:
            class_list.draw_missing_passwords()
        self._people = class_list.people
        self._students = {login: one.account for login, one in self._people.items() if not one.teacher}
        self._homes = {
            account: site.homes / account for account in [settings.staff, *self._students.values()]
        }

    def trial_of_the_limits(self) -> Change:
        text = "Check that this machine can limit each student's disk space and processor time."
        return Change(text, partial(try_the_limits, self._site, self._settings))

    def changes(self, clone: Path) -> Iterator[Change]:
        site, settings = self._site, self._settings
        mode = stat.S_IMODE(clone.stat().st_mode)
        if mode & stat.S_IRWXO:
            close = partial(clone.chmod, mode & ~stat.S_IRWXO)
            yield Change(f"Close {clone} to other accounts, since it holds the masters.", close)
        if missing := [account for account, home in self._homes.items() if not _exists(account, home)]:
            text = f"Add {len(missing)} Unix accounts, with a group each, and no shell or Unix password"
            yield Change(f"{text}: {', '.join(missing)}", partial(self._add_accounts, missing))
        if not site.course.exists():
            yield Change(f"Copy the course into {site.course}.", partial(self._copy_course, clone))
        yield Change(
            f"Make any missing folders in {site.data}, each for its owner alone.", self._make_folders
        )
        if answers := self._missing_answers(clone):
            text = f"Add the teacher's side of {len(answers)} assignments, which their masters now need."
            yield Change(text, partial(self._copy_answers, clone, answers))
        yield Change(
            "Close the installed library to students, who use the one that is released with the course.",
            partial(separate_libraries, site, settings.staff),
        )
        if not (site.released / "lessons").exists():
            yield Change("Release the first lesson.", self._release_first_lesson)
        elif not site.library_version.exists() or site.library_version.read_text() != site.software_version():
            yield Change("Bring the students' library up to date.", self._update_students_library)
        yield from self._changes_to_people()

    def _changes_to_people(self) -> Iterator[Change]:
        site, settings, class_list = self._site, self._settings, self._class_list
        if promoted := class_list.new_teachers():
            yield Change(f"Let {', '.join(promoted)} see all the masters and marks.", lambda: None)
        if class_list.left_out:
            left_out = ", ".join(class_list.left_out)
            text = f"Leave out {left_out}, whom you removed. --reset LOGIN lets someone in again."
            yield Change(text, lambda: None)
        if class_list.passwords:
            names = (site.private / f"passwords-{number}.csv" for number in itertools.count(1))
            sheet = next(name for name in names if not name.exists())
            text = f"Write {len(class_list.passwords)} new passwords to {sheet}, which only root can read."
            yield Change(text, partial(self._write_passwords, sheet))
        text = "Let people sign in with their passwords."
        if self._provider:
            text = (
                f"Let only those on the roster sign in, through {self._provider.issuer}. "
                f"The redirect URI to register there is {settings.url}/hub/oauth_callback"
            )
        yield Change(text, partial(save_provider, site, self._provider))
        count = sum(not self._people[login].removed for login in self._students)
        yield Change(
            f"Serve {count} students at {settings.url}, each with {settings.memory} MB of memory, "
            f"{settings.disk} MB for their files and as much for their hand-ins "
            f"({shutil.disk_usage(site.root).free // 1_000_000} MB are free). "
            f"A server stops after {settings.idle:g} idle minutes.",
            partial(site.save, settings, self._people),
        )
        if removed := [login for login in class_list.signed_out if self._people[login].removed]:
            yield Change(
                f"Let {', '.join(removed)} sign in no more. Their work and marks are kept.", lambda: None
            )
        if class_list.signed_out:
            text = f"End every sign-in of {', '.join(class_list.signed_out)}, and stop their servers."
            yield Change(text, partial(request_sign_outs, site, class_list.signed_out))

    def _write_passwords(self, sheet: Path) -> None:
        passwords = self._class_list.passwords
        rows = [[login, word, self._people[login].listed_as] for login, word in passwords.items()]
        sheet.touch(0o600)
        sheet.write_bytes(table_bytes([["login", "password", "listed_as"], *rows]))

    def _add_accounts(self, accounts: list[str]) -> None:
        for account in accounts:
            options = ["--user-group", "--no-create-home", "--shell", "/usr/sbin/nologin"]
            run("/usr/sbin/useradd", *options, "--home-dir", self._homes[account], account)

    def _copy_course(self, clone: Path) -> None:
        partial_copy = self._site.private / "course"
        _folder(self._site.data, 0o755, "root")
        _folder(self._site.private, 0o700, "root")
        _folder(partial_copy, 0o700, "root")
        # If sheets were handed out from the clone, the server must draw the same numbers.
        names = (*_COURSE, SECRET_FILE.parent.name) if (clone / SECRET_FILE).exists() else _COURSE
        run("cp", "--recursive", "--dereference", *(clone / name for name in names), partial_copy)
        partial_copy.rename(self._site.course)

    def _missing_answers(self, clone: Path) -> list[Path]:
        """A course that an earlier version copied has no solutions/NAME/feedback/ beside its masters."""
        folders = (path.relative_to(clone) for path in sorted(clone.glob("solutions/*/feedback")))
        course = self._site.course
        return [path for path in folders if (course / path.parent).is_dir() and not (course / path).exists()]

    def _copy_answers(self, clone: Path, folders: list[Path]) -> None:
        # The staff unpack the files, because root would follow any link that they have put in their folder.
        packed = run("tar", "--directory", clone, "--create", "--exclude=__pycache__", *folders)
        self._run_as_staff("tar", "--directory", self._site.course, "--extract", stdin=packed)

    def _make_folders(self) -> None:
        with locked_disks(self._site):
            mount_disks(self._site)  # or a student would be given the image, and not the files in it
            self._give_out_folders()

    def _give_out_folders(self) -> None:
        site, staff = self._site, self._settings.staff
        for folder in (site.data, site.homes, site.root / "run"):
            _folder(folder, 0o755, "root")
        _folder(site.private, 0o700, "root")
        _folder(site.course, 0o700, staff)
        for folder in (site.released, site.exchange):
            _folder(folder, 0o755, staff)
        for account, home in self._homes.items():
            _folder(home, 0o700, account)
        for login, person in self._people.items():
            _folder(site.runtime(login), 0o700, person.account)
        for login, account in self._students.items():
            box = site.mailbox(login)
            # Only this student's group may pass the first folder, which guards all the others.
            _folder(box.root, 0o750, staff, group=account)
            for folder in (box.inbound.parent, box.feedback, box.received.parent, box.received, box.refused):
                _folder(folder, 0o755, staff)
            _folder(box.inbound, 0o733, staff)
            if not box.outbound.is_symlink():
                box.outbound.symlink_to(os.path.relpath(site.released / "exercises", box.outbound.parent))

    def _release_first_lesson(self) -> None:
        site = self._site
        self._run_as_staff(
            site.programs / "grasp-edu", "hub", "release", read_outline(site.course).lessons[0]
        )
        site.library_version.write_text(site.software_version())

    def _update_students_library(self) -> None:
        self._run_as_staff(self._site.programs / "python", "-I", "-m", f"{__package__}.libraries")
        self._site.library_version.write_text(self._site.software_version())

    def _run_as_staff(self, *command: str | Path, stdin: bytes = b"") -> None:
        run("/usr/sbin/runuser", "--user", self._settings.staff, "--", *command, stdin=stdin)


def _check(settings: Settings, before: Settings) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]{0,15}", settings.name):
        raise GraspError("--name must be up to 16 small letters and digits, and begin with a letter.")
    if settings.name != before.name:
        raise GraspError(f"This server's accounts are named after {before.name}. Leave out --name.")
    ranges = {"port": (1, 65_533), "memory": (600, 1_000_000), "disk": (50, 100_000), "idle": (0.1, 100_000)}
    for option, (least, most) in ranges.items():
        if not least <= getattr(settings, option) <= most:
            raise GraspError(f"--{option} must be from {least} to {most}.")
    check_address(settings)


def _exists(account: str, home: Path) -> bool:
    try:
        found = pwd.getpwnam(account)
    except KeyError:
        return False
    if Path(found.pw_dir) != home:
        raise GraspError(f"The account {account} exists, and is not this server's. Choose another --name.")
    return True


def _folder(path: Path, mode: int, owner: str, group: str | None = None) -> None:
    if path.is_symlink():  # root would give away whatever it leads to
        raise GraspError(f"{path} is a link. Put a real folder in its place.")
    path.mkdir(mode, exist_ok=True)
    if path.stat().st_uid != pwd.getpwnam(owner).pw_uid:  # new, or restored where accounts have other numbers
        run("chown", "--recursive", "--no-dereference", f"{owner}:", path)
    os.chown(path, -1, pwd.getpwnam(group or owner).pw_gid)
    path.chmod(mode)
