"""The class server's commands. They need Linux, so each imports its part only when it runs."""

import argparse
import os
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

from ..course.hub.site import Settings, Site, this_site
from ..course.outline import read_outline
from ..errors import GraspError
from .opening import Commands


def add_commands(commands: Commands) -> None:
    hub = commands.add_parser("hub", help="teach on a class server").add_subparsers(
        required=True, metavar="COMMAND"
    )
    release = hub.add_parser("release", help="give the students the course so far, with its fixes")
    release.add_argument("name", metavar="NAME", help="the last assignment or lesson to give")
    release.add_argument("--withdraw", action="store_true", help="take back whatever comes after NAME")
    release.set_defaults(run=_release)

    passed_on = "Options after NAME go to `grasp-edu grade`, such as --canvas CSV."
    grade = hub.add_parser("grade", help="collect an assignment, and grade it", epilog=passed_on)
    grade.set_defaults(run=_grade)
    give_back = hub.add_parser("return", help="give each student their feedback", epilog=passed_on)
    give_back.set_defaults(run=_return)
    for command in (grade, give_back):
        command.add_argument("name", metavar="NAME", help="an assignment, such as hw1")
        command.add_argument("options", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    grade.epilog = f"{passed_on} --reopen LOGIN takes a copy that was handed in after its feedback."

    purpose = "enrol people; deploy/install runs this"
    _add_setup(hub.add_parser("setup", prog="deploy/install", help=purpose, allow_abbrev=False))
    hub.add_parser("run", help="run the hub until it is stopped, as root").set_defaults(run=_run)


def _add_setup(setup: argparse.ArgumentParser) -> None:
    add = setup.add_argument
    add("roster", type=Path, nargs="?", help="a list of logins, or a Canvas or Moodle export")
    add("--clone", type=Path, required=True, help=argparse.SUPPRESS)
    add("--teacher", action="append", default=[], metavar="LOGIN", help="a teacher or an assistant")
    add("--reset", action="append", default=[], metavar="LOGIN", help="sign out, and give a new password")
    add("--remove", action="append", default=[], metavar="LOGIN", help="shut out, but keep their work")
    add("--name", help="begins the names of the accounts and the service (default: grasp)")
    add("--port", type=int, help="default: 8000. The next two are used too, on the loopback address.")
    add("--address", help="default: 127.0.0.1, or with a certificate every address")
    add("--domain", type=str.lower, metavar="NAME", help="the server's name, such as grasp.example.edu")
    add("--certificate", type=os.path.abspath, metavar="PEM")
    add("--key", type=os.path.abspath, metavar="PEM")
    add("--memory", type=int, metavar="MB", help="for each student (default: 2000)")
    add("--disk", type=int, metavar="MB", help="for each student's files (default: 1000)")
    add("--idle", type=float, metavar="MINUTES", help="before an unused server stops (default: 60)")
    method = setup.add_mutually_exclusive_group()
    method.add_argument("--oidc-issuer", metavar="URL", help="sign in through this OpenID Connect provider")
    method.add_argument("--passwords", action="store_true", help="go back to signing in with passwords")
    add("--oidc-client-id", metavar="ID", help="the hub's id at the provider")
    add("--oidc-secret-file", type=Path, metavar="FILE", help="holds the client secret")
    add("--oidc-claim", metavar="NAME", help="the claim to look up on the roster (default: email)")
    add("--oidc-email-domain", type=str.lower, metavar="DOMAIN", help="for people listed without an address")
    add("--foreground", action="store_true", help="run the hub here, and install no service")
    add("--yes", action="store_true", help="make the changes without asking")
    setup.set_defaults(run=_setup)


def _setup(arguments: argparse.Namespace) -> int:
    from ..course.hub.address import address_advice
    from ..course.hub.enrolment import listed_logins
    from ..course.hub.oidc import ProviderOptions, chosen_provider, saved_provider
    from ..course.hub.running import has_systemd, is_running, service_changes, stopping_changes
    from ..course.hub.setup import Setup
    from ..course.hub.sign_outs import wait_for_sign_outs

    site = _site_as_root()
    given = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    settings = replace(site.settings(), **{name: value for name, value in given.items() if value is not None})
    students = listed_logins(arguments.roster) if arguments.roster else []
    oidc = ProviderOptions(*(getattr(arguments, f"oidc_{field.name}") for field in fields(ProviderOptions)))
    provider = chosen_provider(None if arguments.passwords else saved_provider(site), oidc)
    setup = Setup(site, settings, students, arguments.teacher, arguments.reset, arguments.remove, provider)
    changes = [
        setup.trial_of_the_limits(),
        *stopping_changes(site, settings, provider),
        *setup.changes(arguments.clone),
    ]
    if as_service := has_systemd() and not arguments.foreground:
        changes += service_changes(site, settings, arguments.clone)
    print("For the class, this will:", *(f"  - {change.description}" for change in changes), sep="\n")
    if not arguments.yes:
        print("Go on? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise GraspError("None of that was done. To go on without being asked, add --yes.")
    for change in changes:
        change.make()
    if is_running(site):  # otherwise the hub signs them out as it starts
        wait_for_sign_outs(site)
    print(address_advice(settings))
    print(f"Sign in at {settings.url}." + ("" if as_service else " Ctrl-C stops the hub."), flush=True)
    return 0 if as_service else _run(arguments)


def _run(arguments: argparse.Namespace) -> int:
    from ..course.hub.running import run_hub

    run_hub(_site_as_root())
    return 0


def _release(arguments: argparse.Namespace) -> int:
    from ..course.hub.libraries import compile_students_library

    site, options = _site_as_staff(), ["--withdraw"] if arguments.withdraw else []
    status = _command(site, "release", "--through", arguments.name, "--to", str(site.released), *options)
    compile_students_library(site)
    if status == 0:
        print("Students who are signed in get a notice now. The others get it when they next sign in.")
    return status


def _grade(arguments: argparse.Namespace) -> int:
    from ..course.hub.returning import collect

    own = argparse.ArgumentParser(prog="grasp-edu hub grade NAME", allow_abbrev=False)
    own.add_argument("--reopen", action="append", default=[], metavar="LOGIN")
    chosen, options = own.parse_known_args(arguments.options)
    site = _site_as_staff(arguments.name)
    print(*collect(site, arguments.name, chosen.reopen), sep="\n", flush=True)
    status = _grade_collected(site, arguments.name, options)
    if status == 0:
        print(f"Mark in Nbgrader > Formgrader here. Then run: grasp-edu hub return {arguments.name}")
    return status


def _return(arguments: argparse.Namespace) -> int:
    from ..course.hub.returning import return_feedback

    site = _site_as_staff(arguments.name)
    if not any(site.course.glob(f"submitted/*/{arguments.name}")):
        raise GraspError(f"Nothing is collected yet. First run: grasp-edu hub grade {arguments.name}")
    status = _grade_collected(site, arguments.name, arguments.options)  # puts the latest marks on the pages
    if status == 0:
        print(*return_feedback(site, arguments.name), sep="\n")
    return status


def _grade_collected(site: Site, name: str, options: list[str]) -> int:
    lessons = f"{site.published_settings().url}/hub/user-redirect/lab/tree/lessons"
    fixed = ["--sandbox", "require", "--out", f"grades/{name}", "--lessons-url", lessons]
    return _command(site, "grade", name, "submitted", *options, *fixed, "--on-server")


def _command(site: Site, *words: str) -> int:
    try:
        return subprocess.run([site.programs / "grasp-edu", *words], cwd=site.course).returncode
    except KeyboardInterrupt:
        return 130


def _site_as_root() -> Site:
    site = this_site()
    if os.geteuid():
        raise GraspError("This needs root. Run it again with sudo.")
    os.umask(0o022)
    return site


def _site_as_staff(assignment: str | None = None) -> Site:
    site = this_site()
    if os.geteuid() != site.course.stat().st_uid:
        raise GraspError("This is for teachers. Sign in to the hub as one, and run it in a terminal there.")
    if assignment and assignment not in (known := read_outline(site.course).assignments):
        raise GraspError(f"The course has no assignment named {assignment}. Choose from: {', '.join(known)}.")
    os.umask(0o022)  # students must be able to read what is released and returned
    return site
