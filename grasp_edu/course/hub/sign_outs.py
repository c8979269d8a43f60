"""Ending every sign-in that a person has: their cookies, their tokens and their open connections.

The setup leaves a file for each such person, and a service of the hub removes it once that is done.
A request is therefore carried out even if the hub or the setup is interrupted.
"""

import contextlib
import os
import time
from pathlib import Path

import requests

from ...errors import GraspError
from .site import Site, this_site
from .system import end_processes

_SECONDS_TO_WAIT = 120


def request_sign_outs(site: Site, logins: list[str]) -> None:
    site.sign_outs.mkdir(exist_ok=True)
    for login in logins:
        (site.sign_outs / login).touch()


def waiting_sign_outs(site: Site) -> list[Path]:
    return sorted(site.sign_outs.glob("*"))


def wait_for_sign_outs(site: Site) -> None:
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while waiting := waiting_sign_outs(site):
        if time.monotonic() > deadline:
            logins = ", ".join(request.name for request in waiting)
            raise GraspError(
                f"The hub has not yet signed out {logins}. Restart it, which signs everyone out."
            )
        time.sleep(0.1)


def _sign_out(site: Site, login: str) -> bool:
    """The hub's record of a person holds only their sign-ins. Deleting it also stops their server."""
    with requests.Session() as hub:
        hub.trust_env = False  # the token must not go to a proxy
        hub.headers["Authorization"] = f"token {os.environ['JUPYTERHUB_API_TOKEN']}"
        address = f"{os.environ['JUPYTERHUB_API_URL']}/users/{login}"
        record = hub.get(address)
        # A server that is starting or stopping would be left behind, so that has to finish first.
        if record.ok and not record.json()["pending"]:
            hub.delete(address)
        if hub.get(address).status_code != requests.codes.not_found:
            return False
    person = site.people()[login]
    end_processes(person.account, login if person.teacher else None)
    return True


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):  # this is how the hub stops its services
        while True:
            for request in waiting_sign_outs(this_site()):
                if _sign_out(this_site(), request.name):
                    request.unlink()
            time.sleep(0.5)
