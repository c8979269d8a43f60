"""Starting and stopping the hub: as a service where systemd runs, or else in the foreground."""

import contextlib
import fcntl
import os
import signal
import subprocess
from collections.abc import Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from string import Template

import psutil

from ...errors import GraspError
from .disks import locked_disks, mount_disks
from .oidc import Provider, saved_provider
from .setup import Change
from .sign_outs import waiting_sign_outs
from .site import Settings, Site, hashed
from .system import end_processes


def has_systemd() -> bool:
    return Path("/run/systemd/system").is_dir()


def is_running(site: Site) -> bool:
    return bool(_hub_processes(site))


def stopping_changes(site: Site, settings: Settings, provider: Provider | None) -> Iterator[Change]:
    if is_running(site) and _lock_file(site).read_text() != _configuration(site, settings, provider):
        text = "Stop the hub and every server, for the new software or settings. Everyone signs in again."
        yield Change(text, partial(_stop, site))


def service_changes(site: Site, settings: Settings, clone: Path) -> Iterator[Change]:
    unit = _unit(settings)
    text = Template((clone / "deploy" / "hub.service").read_text()).substitute(root=site.root)
    if not unit.exists() or unit.read_text() != text:
        yield Change(f"Write {unit}.", partial(unit.write_text, text))
    yield Change(f"Start {unit.name}, now and at each boot.", partial(_start, unit))


def run_hub(site: Site) -> None:
    """Become JupyterHub, unless it is running already."""
    lock = os.open(_lock_file(site), os.O_CREAT | os.O_WRONLY, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("The hub is running, and new people can sign in now.")
        return
    configuration = _configuration(site, site.settings(), saved_provider(site))
    if _lock_file(site).read_text() != configuration or waiting_sign_outs(site):
        _sign_everyone_out(site)
        _lock_file(site).write_text(configuration)
    with locked_disks(site):
        mount_disks(site)
    os.set_inheritable(lock, True)
    # The hub stops its processes with this signal, which a shell's background job would pass on as ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.chdir(site.private)
    hub = site.programs / "jupyterhub"
    os.execl(hub, hub, "--config", site.hub_configuration)


def _lock_file(site: Site) -> Path:
    """The running hub holds a lock on this file, which records the configuration that it started with."""
    return site.private / "hub.lock"


def _configuration(site: Site, settings: Settings, provider: Provider | None) -> str:
    software = site.software_version(), metadata.version("jupyterhub")
    return hashed(repr([software, settings, provider, provider and provider.client_secret]))


def _sign_everyone_out(site: Site) -> None:
    """JupyterHub's database holds only the sign-ins and the running servers. The hub makes a new one."""
    for account in {person.account for person in site.people().values()}:
        end_processes(account)
    for path in [*site.private.glob("jupyterhub.sqlite*"), *waiting_sign_outs(site)]:
        path.unlink()


def _hub_processes(site: Site) -> list[psutil.Process]:
    ending = ["--config", str(site.hub_configuration)]
    found = []
    for process in psutil.process_iter(["uids", "cmdline"]):
        arguments = process.info["cmdline"] or []
        # Anyone could start a process with these arguments, so only root's count.
        if arguments[-2:] == ending and process.info["uids"].real == 0:
            found.append(process)
    return found


def _stop(site: Site) -> None:
    unit = _unit(site.settings())
    if has_systemd() and unit.exists():
        _systemctl("stop", unit.name)
    for process in _hub_processes(site):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.terminate()
    with _lock_file(site).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # this waits until the hub has ended


def _unit(settings: Settings) -> Path:
    return Path(f"/etc/systemd/system/{settings.name}-hub.service")


def _start(unit: Path) -> None:
    _systemctl("daemon-reload")
    _systemctl("enable", "--now", unit.name)


def _systemctl(*words: str) -> None:
    if subprocess.run(["systemctl", *words]).returncode:
        raise GraspError(f"systemctl {words[0]} failed. To run the hub without systemd, add --foreground.")
