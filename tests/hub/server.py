"""A real class server under a name of its own, for the tests and the benchmark. It needs root."""

import contextlib
import csv
import json
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import requests

from grasp_edu.course.hub.confinement import students_group
from grasp_edu.course.hub.site import Site

ROOT = Path(__file__).parents[2]
CLONED = ["deploy", "grasp_edu", "lessons", "exercises", "solutions", "starter"]
CLONED += ["course.toml", "nbgrader_config.py", "pyproject.toml", "hatch_build.py", "README.md", "LICENSE"]
CLONED += ["start.py"]


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return found


def is_removed(group):
    with contextlib.suppress(OSError):  # a process that was killed is still ending
        group.rmdir()
    return not group.exists()


def three_free_ports():
    while True:
        first = 20_000 + secrets.randbelow(10_000)
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            for port in range(first, first + 3):
                stack.enter_context(socket.socket()).bind(("127.0.0.1", port))
            return first


@contextlib.contextmanager
def class_server():
    if os.geteuid():
        raise PermissionError("This makes Unix accounts, so it needs root. Run it with sudo.")
    server = Server()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it still tidies up
    try:
        server.prepare()
        yield server
    finally:
        signal.signal(signal.SIGTERM, before)
        server.kill()
        server.release()
        server.remove_accounts()
        shutil.rmtree(server.folder)


class Server:
    def __init__(self):
        self.name, self.port = f"getest{secrets.token_hex(3)}", three_free_ports()
        self.folder, self.url = Path("/var/tmp", self.name), f"http://{self.name}.localhost:{self.port}"
        self.site, self.clone = Site(self.folder / "hub"), self.folder / "clone"
        self.log, self.process = self.folder / "log", None
        self.folder.mkdir()

    def prepare(self):
        self.folder.chmod(0o755)
        self.clone.mkdir()
        subprocess.run(["cp", "--recursive", *CLONED, self.clone], cwd=ROOT, check=True)
        self.log.touch(0o600)

    def url_of(self, login):
        """Each person's server has a host name of its own."""
        return f"{self.url.replace('://', f'://{login}.')}/user/{login}"

    def serves(self, url):
        return f".{urlsplit(url).netloc}".endswith(f".{urlsplit(self.url).netloc}")

    def installer(self, *options):
        fixed = ["--root", self.site.root, "--name", self.name, "--port", self.port, "--foreground"]
        return [str(word) for word in (self.clone / "deploy/install", *fixed, *options)]

    def install(self, *options, typed=""):
        """Run the documented command, where it is not expected to start a hub."""
        return subprocess.run(self.installer(*options), input=typed, capture_output=True, text=True)

    def start(self, *options):
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            started = self.log.read_text().count("JupyterHub is now running")
            earlier, self.process = (
                self.process,
                subprocess.Popen(self.installer("--yes", *options), **streams),
            )

        def is_up():
            assert self.process.poll() is None, self.log.read_text()[-3000:]
            return self.log.read_text().count("JupyterHub is now running") > started

        wait_until(is_up, "the hub", 900)
        assert earlier is None or earlier.poll() is not None, "New settings must stop the earlier hub."

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def roster(self, *logins):
        path = self.clone / "roster.txt"
        path.write_text("\n".join(logins))
        return path

    def password(self, login):
        sheets = sorted(self.site.private.glob("passwords-*.csv"))
        rows = (row for sheet in sheets for row in csv.DictReader(sheet.read_text().splitlines()))
        return [row["password"] for row in rows if row["login"] == login][-1]

    def course_of(self, login):
        return self.site.homes / f"{self.name}-{login}" / "course"

    def as_account(self, account, *command):
        environment = ["env", "-i", f"PATH={self.site.programs}:/usr/bin:/bin", "LANG=C.UTF-8"]
        return ["runuser", "--user", account, "--", *environment, *map(str, command)]

    def teach(self, *words):
        """Run `grasp-edu hub ...` as a teacher's terminal would, and return what it says."""
        command = self.as_account(f"{self.name}_staff", "grasp-edu", "hub", *words)
        done = subprocess.run(command, capture_output=True, text=True, cwd="/")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def accounts(self):
        return [
            entry
            for entry in pwd.getpwall()
            if entry.pw_name.startswith(self.name) and Path(entry.pw_dir).is_relative_to(self.folder)
        ]

    def processes(self, login=None):
        """One student's. Or all: those of this server's accounts, and those that run its programs."""
        owners = {one.pw_uid for one in self.accounts() if not login or one.pw_name == f"{self.name}-{login}"}
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                is_program = any(word.startswith(f"{self.folder}/") for word in process.cmdline()[:2])
                is_ours = process.uids().real in owners or (is_program and not login)
                found += [process] if is_ours and process.status() != psutil.STATUS_ZOMBIE else []
        return found

    def kill(self):
        """As abruptly as a power cut."""
        while processes := self.processes():
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            time.sleep(0.2)
        if self.process:
            self.process.wait()

    def mounts(self):
        mounts = (Path(one.mountpoint) for one in psutil.disk_partitions(all=True))
        return [path for path in mounts if path.is_relative_to(self.folder)]

    def release(self):
        """Give up the mounts and the control groups, as a reboot does."""
        for path in self.mounts():
            subprocess.run(["umount", path], check=True)
        if (students := students_group(self.name)).exists():
            for group in [*filter(Path.is_dir, students.iterdir()), students]:
                wait_until(partial(is_removed, group), f"{group} to be empty")

    def back_up(self):
        backup = self.folder / "backup.tar.gz"
        backup.touch(0o600)
        subprocess.run(["tar", "-C", self.site.root, "--sparse", "-czf", backup, "data"], check=True)
        return backup

    def restore(self, backup):
        """As on a fresh machine, with none of the accounts. Only the software is left installed."""
        self.kill()
        self.release()
        self.remove_accounts()
        for folder in (self.site.data, self.site.root / "run"):
            shutil.rmtree(folder)
        subprocess.run(["tar", "-C", self.site.root, "-xzf", backup], check=True)
        # There, the accounts' numbers may differ.
        others = ["find", self.site.data, "-not", "-user", "root"]
        subprocess.run([*others, "-exec", "chown", "-h", "nobody:", "{}", "+"], check=True)

    def remove_accounts(self):
        for account in self.accounts():
            subprocess.run(["/usr/sbin/userdel", account.pw_name], check=True)


class Loopback(requests.adapters.HTTPAdapter):
    """Connects to this machine whatever the host name is, as a browser does for names under localhost."""

    def build_connection_pool_key_attributes(self, request, verify, cert=None):
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        names = {"server_hostname": host["host"]} if host["scheme"] == "https" else {}
        return host | {"host": "127.0.0.1"}, pool | names

    def send(self, request, **options):
        named = request.copy()
        named.headers["Host"] = urlsplit(request.url).netloc
        return super().send(named, **options)


class LocalhostCookies(requests.cookies.RequestsCookieJar):
    """A browser counts names under localhost as secure, even without HTTPS."""

    def set_cookie(self, cookie):
        cookie.secure = False
        super().set_cookie(cookie)


def loopback_session():
    session = requests.Session()
    session.trust_env, session.cookies = False, LocalhostCookies()
    for scheme in ("http://", "https://"):
        session.mount(scheme, Loopback())
    return session


class Visitor:
    """Makes the requests that a browser would, without drawing anything."""

    def __init__(self, server, login):
        self.server, self.login, self.session = server, login, loopback_session()
        self.base = server.url_of(login)

    def sign_in(self, password=None):
        address = f"{self.server.url}/hub/login"
        self.session.get(address)
        form = {
            "username": self.login,
            "password": self.server.password(self.login) if password is None else password,
        }
        form["_xsrf"] = self.xsrf_token(f"{self.server.url}/hub")
        return self.session.post(address, data=form, allow_redirects=False).status_code == 302

    def start(self):
        assert self.sign_in()
        self.session.get(f"{self.server.url}/hub/spawn")

        def has_lab():
            time.sleep(0.5)
            return "jupyter-config-data" in self.session.get(f"{self.base}/lab").text

        wait_until(has_lab, f"{self.login}'s server", 600)
        return self

    def ask_hub(self, method, path):
        self.session.get(f"{self.server.url}/hub/home")
        headers = {"X-XSRFToken": self.xsrf_token(f"{self.server.url}/hub")}
        answer = self.session.request(method, f"{self.server.url}/hub/api/{path}", headers=headers)
        answer.raise_for_status()
        return answer.json() if answer.content else None

    def stop(self):
        self.ask_hub("DELETE", f"users/{self.login}/server")
        wait_until(lambda: not self.ask_hub("GET", "user")["servers"], f"{self.login}'s server to stop")

    def xsrf_token(self, url):
        parts = urlsplit(url)
        tokens = {
            one.path: one.value
            for one in self.session.cookies
            if (one.name, one.domain) == ("_xsrf", parts.hostname)
        }
        return tokens.get(f"{parts.path}/") or tokens.get("/")

    def ask(self, method, path, content=None):
        headers = {"X-XSRFToken": self.xsrf_token(self.base)}
        data = None if content is None else json.dumps(content)
        answer = self.session.request(method, f"{self.base}/{path}", data=data, headers=headers)
        answer.raise_for_status()
        return answer.json() if answer.content else None

    def write_answers(self, assignment, answers):
        path = f"api/contents/exercises/{assignment}/{assignment}.ipynb"
        notebook = self.ask("GET", path)["content"]
        for cell in notebook["cells"]:
            cell["source"] = answers.get(cell["id"], cell["source"])
        self.ask("PUT", path, {"type": "notebook", "content": notebook})

    def press(self, button, assignment):
        """One of Assignment List's."""
        return self.ask(
            "POST", f"assignments/{button}", {"course_id": "grasp-edu", "assignment_id": assignment}
        )
