"""Ending someone's sign-ins, and signing in through a university's provider."""

import contextlib
import secrets
import subprocess

import pytest
import websocket
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect

from tests.hub.kernel import Kernel
from tests.hub.pages import new_page
from tests.hub.server import Visitor, loopback_session

NOTES = {"type": "file", "format": "text", "content": "Written with a password."}


class SignIn:
    """All that someone keeps from signing in: cookies, a token, a websocket, and a program left running."""

    def __init__(self, hub, login):
        self.hub, self.visitor = hub, Visitor(hub, login).start()
        self.token = self.visitor.ask_hub("POST", f"users/{login}/tokens")["token"]
        self.kernel = Kernel(self.visitor)
        started = "print(__import__('subprocess').getoutput('setsid sleep 600 >&- 2>&- & echo $!'))"
        self.program = int(self.kernel.run(started))

    def what_works(self):
        hub, visitor, bearer = self.hub, self.visitor, {"Authorization": f"token {self.token}"}

        def opens(session, url, **options):
            return session.get(url, allow_redirects=False, **options).status_code == 200

        works = {
            "hub's cookie": opens(visitor.session, f"{hub.url}/hub/home"),
            "server's cookie": opens(visitor.session, f"{visitor.base}/api/status"),
            "token at the hub": opens(loopback_session(), f"{hub.url}/hub/api/user", headers=bearer),
            "token at the server": opens(loopback_session(), f"{visitor.base}/api/status", headers=bearer),
            "program": self.program in [process.pid for process in hub.processes()],
        }
        with contextlib.suppress(websocket.WebSocketException, ConnectionError):
            works["websocket"] = self.kernel.run("print(1)") == "1\n"
        return {name for name, does in works.items() if does}

    def __enter__(self):
        assert len(self.what_works()) == 6
        return self

    def __exit__(self, *_):
        self.kernel.socket.shutdown()


def test_a_reset_ends_every_old_sign_in_of_that_person_alone(hub):
    old_password = hub.password("tom")
    with SignIn(hub, "tom") as tom, SignIn(hub, "di") as di, SignIn(hub, "tess") as tess:
        assert hub.install("--reset", "tom", "--reset", "di", "--yes").returncode == 0
        assert tom.what_works() == di.what_works() == set()
        assert not Visitor(hub, "tom").sign_in(old_password)
        Visitor(hub, "di").start()
        assert di.what_works() == set()
        assert len(tess.what_works()) == 6


def test_someone_who_is_removed_is_shut_out_and_keeps_their_work(hub):
    with SignIn(hub, "di") as di:
        di.visitor.ask("PUT", "api/contents/kept.txt", NOTES)
        assert hub.install("--remove", "di", "--yes").returncode == 0
        assert di.what_works() == set() and not Visitor(hub, "di").sign_in()
    assert "Leave out di" in hub.install(hub.roster("di"), typed="n\n").stdout
    assert hub.install("--reset", "di", "--yes").returncode == 0
    assert Visitor(hub, "di").start().ask("GET", "api/contents/kept.txt")["content"] == NOTES["content"]


def test_a_reset_while_the_hub_is_down_holds_when_it_is_back(hub):
    with SignIn(hub, "di") as di:
        hub.process.kill()
        hub.process.wait()
        hub.start("--reset", "di")
        assert di.what_works() == set()


@pytest.fixture
def issuer(hub):
    unverified = User(sub="unverified", claims={"email": "bo@example.edu", "email_verified": False})
    with run_server_in_thread(user_claims=[unverified]) as server:
        yield f"http://127.0.0.1:{server.server_port}"
    if hub.site.provider.exists():  # the test failed, and the later ones need passwords
        hub.start("--passwords")


def through_the_provider(browser, hub, name):
    page = new_page(browser, hub)
    page.goto(hub.url)
    expect(page.get_by_label("Password")).to_have_count(0)
    page.get_by_text("Sign in with your university account").click()
    page.get_by_placeholder("sub").fill(name)
    page.get_by_role("button", name="Authorize").click()
    return page


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from inside the provider
def test_a_class_switches_to_the_universitys_sign_in_and_back(hub, browser, issuer):
    secret, file = secrets.token_hex(), hub.clone / "client-secret"
    file.touch(0o600)
    file.write_text(f"{secret}\n")
    with_password = Visitor(hub, "bo").start()
    with_password.ask("PUT", "api/contents/lessons/before.txt", NOTES)

    options = ["--oidc-issuer", issuer, "--oidc-client-id", "grasp", "--oidc-secret-file", file]
    assert "--oidc-email-domain" in hub.install(*options, "--yes").stderr
    hub.start(*options, "--oidc-email-domain", "example.edu")
    file.unlink()
    assert f"{hub.url}/hub/oauth_callback" in hub.log.read_text()
    assert "/hub/login" in with_password.session.get(f"{hub.url}/hub/home").url
    assert not Visitor(hub, "bo").sign_in()

    bo = through_the_provider(browser, hub, "BO@example.edu")
    expect(bo.locator(".jp-DirListing-item", has_text="before.txt")).to_be_visible()
    assert bo.url.startswith(hub.url_of("bo"))
    bo.context.close()
    for stranger in ("zed@example.edu", "tess@elsewhere.org", "tess", "unverified"):
        page = through_the_provider(browser, hub, stranger)
        expect(page.locator("body")).to_contain_text("is not on this class's roster")
        page.context.close()

    assert secret not in hub.log.read_text()
    assert not any(secret in str([one.cmdline(), one.environ()]) for one in hub.processes())
    search = ["grep", "-rl", secret, hub.site.data, hub.site.root / "settings.json"]
    assert subprocess.run(search, capture_output=True, text=True).stdout == f"{hub.site.provider}\n"
    for account in (f"{hub.name}-bo", f"{hub.name}_staff"):
        assert not subprocess.run(hub.as_account(account, *search), capture_output=True).stdout

    hub.start("--passwords")
    assert not hub.site.provider.exists()
    assert (
        Visitor(hub, "bo").start().ask("GET", "api/contents/lessons/before.txt")["content"]
        == NOTES["content"]
    )
