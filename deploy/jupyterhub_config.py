"""JupyterHub's configuration. deploy/install copies it, so put your own in data/private/local.py."""

import contextlib
import hmac
import pwd
import resource
import subprocess
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import psutil
from jupyterhub.auth import Authenticator
from jupyterhub.handlers.login import LoginHandler
from jupyterhub.spawner import LocalProcessSpawner, set_user_setuid

from grasp_edu.course.hub.site import HubUser, hashed, this_site
from grasp_edu.course.marks.identity import login_of

site = this_site()
settings = site.settings()


class LoginPage(LoginHandler):
    """The hub also answers on people's subdomains, but a sign-in belongs on its own."""

    async def get(self) -> None:
        if self.request.host_name == urlsplit(settings.url).hostname:
            await super().get()
        else:
            self.redirect(f"{settings.url}/hub/login?{self.request.query}")


class RosterAuthenticator(Authenticator):
    """Reads the roster at each sign-in, so a late joiner needs no restart."""

    def get_handlers(self, app: Any) -> list[tuple[str, type]]:
        return [("/login", LoginPage)]

    def normalize_username(self, username: str) -> str:
        return login_of(username)

    async def authenticate(self, handler: Any, data: dict[str, str]) -> str | None:
        login = login_of(data.get("username", ""))
        person, typed = site.people().get(login), hashed(data.get("password", "").strip())
        return login if person and hmac.compare_digest(typed, person.password_hash) else None


class AccountSpawner(LocalProcessSpawner):
    """Runs a student's server as their own account, and a teacher's as the staff's."""

    @property
    def person(self) -> HubUser:
        return site.people()[self.user.name]

    def get_args(self) -> list[str]:
        return ["teacher" if self.person.teacher else "student", *super().get_args()]

    def user_env(self, env: dict[str, str]) -> dict[str, str]:
        return env | {
            "USER": self.person.account,
            "HOME": str(site.homes / self.person.account),
            "JUPYTER_RUNTIME_DIR": str(site.runtime(self.user.name)),
        }

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        person = self.person
        become = set_user_setuid(person.account)

        def limit_and_become() -> None:
            if not person.teacher:  # one array that is too large then raises a MemoryError
                resource.setrlimit(resource.RLIMIT_DATA, (settings.memory * 1_000_000,) * 2)
                resource.setrlimit(resource.RLIMIT_NPROC, (512, 512))
            become()

        return limit_and_become

    def load_state(self, state: dict[str, Any]) -> None:
        """After a reboot, the remembered process id may be another program's."""
        super().load_state(state)
        if self.pid and self.pid not in [process.pid for process in self.processes()]:
            self.pid = 0

    async def stop(self, now: bool = False) -> None:
        """Whatever a student left running ends with their server."""
        await super().stop(now)
        for process in [] if self.person.teacher else self.processes():
            with contextlib.suppress(psutil.Error):
                process.kill()

    def processes(self) -> list[psutil.Process]:
        owner = pwd.getpwnam(self.person.account).pw_uid
        return [one for one in psutil.process_iter(["uids"]) if one.info["uids"].real == owner]


def service(name: str, *module: str, **more: str) -> dict[str, Any]:
    """A helper that the hub keeps running. It ends with the hub, even if that is killed."""
    command = ["setpriv", "--pdeathsig", "TERM", sys.executable, "-I", "-m", *module]
    return {"name": name, "command": command, "cwd": "/", "environment": {"OPENBLAS_NUM_THREADS": "1"}} | more


c = get_config()  # noqa: F821

c.JupyterHub.bind_url = settings.bind_url
# Each person's server is an origin of its own, and cannot set the cookies that sign someone in to another.
c.JupyterHub.subdomain_host = settings.url
c.JupyterHub.cookie_host_prefix_enabled = True
# Browsers accept those cookies only if they are marked as secure, also in a trial without HTTPS.
c.JupyterHub.tornado_settings = {"cookie_options": {"secure": True}}
c.JupyterHub.ssl_cert, c.JupyterHub.ssl_key = settings.certificate, settings.key
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{settings.port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{settings.port + 2}"
c.ConfigurableHTTPProxy.command = [str(site.root / "proxy/node_modules/.bin/configurable-http-proxy")]

c.JupyterHub.authenticator_class = RosterAuthenticator
c.Authenticator.allow_all = True  # of those whose password is right
c.JupyterHub.cookie_max_age_days = 1
c.JupyterHub.token_expires_in_max_seconds = 24 * 3600

c.JupyterHub.spawner_class = AccountSpawner
c.Spawner.cmd = [sys.executable, "-I", "-m", "grasp_edu.course.hub.session"]
c.Spawner.env_keep = []
c.Spawner.environment = {
    "PATH": f"{site.programs}:/usr/local/bin:/usr/bin:/bin",
    "SHELL": "/bin/bash",
    "LANG": "C.UTF-8",
    "OPENBLAS_NUM_THREADS": "1",
}
c.Spawner.disable_user_config = True
c.LocalProcessSpawner.popen_kwargs = {"stdin": subprocess.DEVNULL}
# A whole class signs in during the first minute of a lecture.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300

idle = round(settings.idle * 60)
c.JupyterHub.services = [
    service("hand-ins", "grasp_edu.course.hub.hand_ins", user=settings.staff),
    service("memory", "grasp_edu.course.hub.memory"),
    service("idle", "jupyterhub_idle_culler", f"--timeout={idle}", f"--cull-every={max(idle // 10, 2)}"),
]
c.JupyterHub.load_roles = [
    {
        "name": "idle",
        "services": ["idle"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]

load_subconfig("local.py", path=str(site.private))  # noqa: F821
