"""JupyterHub's configuration. deploy/install copies it, so put your own in data/private/local.py."""

import asyncio
import contextlib
import hmac
import subprocess
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import psutil
from jupyterhub.auth import Authenticator
from jupyterhub.handlers.login import LoginHandler
from jupyterhub.spawner import LocalProcessSpawner, set_user_setuid
from oauthenticator.generic import GenericOAuthenticator
from tornado.web import HTTPError

from grasp_edu.course.hub.confinement import confine, processor_group
from grasp_edu.course.hub.disks import prepare_disks
from grasp_edu.course.hub.oidc import login_for, saved_provider
from grasp_edu.course.hub.site import HubUser, hashed, this_site
from grasp_edu.course.hub.system import end_processes, processes_of
from grasp_edu.course.marks.identity import login_of

site = this_site()
settings, provider = site.settings(), saved_provider(site)


class LoginPage(LoginHandler):
    """The hub also answers on people's subdomains, but a sign-in belongs on its own."""

    async def get(self) -> None:
        if self.request.host_name == urlsplit(settings.url).hostname:
            await super().get()
        else:
            self.redirect(f"{settings.url}/hub/login?{self.request.query}")


class PasswordAuthenticator(Authenticator):
    """Reads the roster at each sign-in, so a late joiner needs no restart."""

    def get_handlers(self, app: Any) -> list[tuple[str, type]]:
        return [("/login", LoginPage)]

    def normalize_username(self, username: str) -> str:
        return login_of(username)

    async def authenticate(self, handler: Any, data: dict[str, str]) -> str | None:
        login = login_of(data.get("username", ""))
        person = site.people().get(login)
        typed = hashed(data.get("password", "").strip())
        return login if person and hmac.compare_digest(typed, person.password_hash) else None


class UniversityAuthenticator(GenericOAuthenticator):
    """Gives a person the same login, and so the same work, as they would have with a password."""

    def get_handlers(self, app: Any) -> list[tuple[str, type]]:
        return [("/login", LoginPage), *super().get_handlers(app)]

    def user_info_to_username(self, user_info: dict[str, Any]) -> str:
        if login := login_for(provider, user_info, site.people()):
            return login
        if not (name := user_info.get(provider.claim)):
            sent = ", ".join(user_info)
            reason = (
                f"The provider sent no {provider.claim}. Your teacher can set --oidc-claim to one of: {sent}."
            )
        else:
            reason = f"{name} is not on this class's roster, or is not verified. Ask your teacher to add you."
        raise HTTPError(403, "%s", reason)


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

    async def start(self) -> tuple[str, int]:
        if self.person.removed or (site.sign_outs / self.user.name).exists():
            raise HTTPError(403, "You have been signed out. Sign in again.")
        if not self.person.teacher:
            await asyncio.to_thread(end_processes, self.person.account)
            await asyncio.to_thread(prepare_disks, site, self.user.name)
        address = await super().start()
        # Another account could take the port first, and would then be sent this person's requests.
        while not await self.is_listening(*address):
            if await self.poll() is not None:
                raise RuntimeError(f"The server ended. Its log is in {site.runtime(self.user.name)}.")
            await asyncio.sleep(0.2)
        return address

    async def is_listening(self, ip: str, port: int) -> bool:
        with contextlib.suppress(OSError, psutil.Error):
            _, connection = await asyncio.open_connection(ip, port)
            connection.close()
            sockets = psutil.Process(self.pid).net_connections("tcp4")
            return any(one.status == psutil.CONN_LISTEN and one.laddr.port == port for one in sockets)
        return False

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        become = set_user_setuid(self.person.account)
        if self.person.teacher:
            return become
        group = processor_group(settings, self.person.account)

        def confine_and_become() -> None:
            confine(site, settings, name, group)
            become()

        return confine_and_become

    def load_state(self, state: dict[str, Any]) -> None:
        """After a reboot, the remembered process id may be another program's."""
        super().load_state(state)
        if self.pid and self.pid not in [process.pid for process in processes_of(self.person.account)]:
            self.pid = 0

    async def stop(self, now: bool = False) -> None:
        """Whatever a student left running ends with their server."""
        await super().stop(now)
        if not self.person.teacher:
            await asyncio.to_thread(end_processes, self.person.account)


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

c.JupyterHub.authenticator_class = UniversityAuthenticator if provider else PasswordAuthenticator
c.Authenticator.allow_all = True  # both classes refuse anyone who is not on the roster
if provider:
    for name in ("client_id", "client_secret", "authorize_url", "token_url", "userdata_url", "basic_auth"):
        c.UniversityAuthenticator[name] = getattr(provider, name)
    c.UniversityAuthenticator.scope = ["openid", "email", "profile"]
    c.UniversityAuthenticator.oauth_callback_url = f"{settings.url}/hub/oauth_callback"
    c.UniversityAuthenticator.login_service = "your university account"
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
# A server that has ended must not keep its route, and one that is told to stop must not linger.
c.Spawner.poll_interval = 2
c.LocalProcessSpawner.interrupt_timeout = c.LocalProcessSpawner.term_timeout = 4

idle = round(settings.idle * 60)
c.JupyterHub.services = [
    service("hand-ins", "grasp_edu.course.hub.hand_ins", user=settings.staff),
    service("memory", "grasp_edu.course.hub.memory"),
    service("sign-outs", "grasp_edu.course.hub.sign_outs"),
    service("idle", "jupyterhub_idle_culler", f"--timeout={idle}", f"--cull-every={max(idle // 10, 2)}"),
]
c.JupyterHub.load_roles = [
    {
        "name": "idle",
        "services": ["idle"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    },
    {
        "name": "sign-outs",
        "services": ["sign-outs"],
        "scopes": ["read:users", "read:servers", "delete:users"],
    },
]

load_subconfig("local.py", path=str(site.private))  # noqa: F821
