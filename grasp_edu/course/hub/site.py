"""Where a class server keeps things, its settings, and who may sign in."""

import hashlib
import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from ...errors import GraspError
from ..files import write_whole

COURSE_ID = "grasp-edu"


@dataclass(frozen=True)
class Settings:
    #: Begins the name of each Unix account, and of the service.
    name: str = "grasp"
    port: int = 8000
    address: str = ""
    #: The hub's name in DNS. Each person's server is a subdomain of it. A trial has none.
    domain: str = ""
    certificate: str = ""
    key: str = ""
    #: In MB, for all of one student's processes.
    memory: int = 2000
    #: In MB, for one student's files. As much again is allowed for the hand-ins that the server keeps.
    disk: int = 1000
    #: In minutes.
    idle: float = 60

    @property
    def staff(self) -> str:
        """The account that owns the masters and the marks. Every teacher's server runs as it."""
        return f"{self.name}_staff"

    @property
    def bind_url(self) -> str:
        address = self.address or ("0.0.0.0" if self.certificate else "127.0.0.1")
        return f"{'https' if self.certificate else 'http'}://{address}:{self.port}"

    @property
    def url(self) -> str:
        """Where people sign in."""
        if self.domain and not self.certificate:  # a web server in front provides HTTPS
            return f"https://{self.domain}"
        scheme, usual_port = ("https", 443) if self.certificate else ("http", 80)
        # Browsers take every name under localhost to mean their own machine, so a trial needs no DNS.
        host = self.domain or f"{self.name}.localhost"
        return f"{scheme}://{host}" if self.port == usual_port else f"{scheme}://{host}:{self.port}"


@dataclass(frozen=True)
class HubUser:
    account: str
    teacher: bool
    #: As the roster has them, which may be a whole email address.
    listed_as: str
    #: Empty for someone who has no password.
    password_hash: str
    #: Such a person cannot sign in. Their work and their marks are kept.
    removed: bool = False


@dataclass(frozen=True)
class Mailbox:
    """An nbgrader exchange for one student. Nobody else can reach into it, so what lies there is theirs."""

    root: Path

    @property
    def login(self) -> str:
        return self.root.name

    @property
    def inbound(self) -> Path:
        """The only part that the student can write to."""
        return self.root / COURSE_ID / "inbound"

    @property
    def outbound(self) -> Path:
        return self.root / COURSE_ID / "outbound"

    @property
    def feedback(self) -> Path:
        return self.root / COURSE_ID / "feedback"

    @property
    def received(self) -> Path:
        """Every hand-in that was accepted. Assignment List shows these as the student's receipts."""
        return self.root / "received" / COURSE_ID

    @property
    def refused(self) -> Path:
        return self.root / "refused"


class Site:
    def __init__(self, root: Path) -> None:
        self.root, self.data = root, root / "data"
        self.programs = root / "env" / "bin"
        self.private, self.course = self.data / "private", self.data / "course"
        self.released, self.exchange = self.data / "released", self.data / "exchange"
        self.homes = self.data / "home"
        self.provider, self.sign_outs = self.private / "oidc.json", self.private / "sign-outs"
        self.hub_configuration = root / "jupyterhub_config.py"
        #: Holds the version of the software from which the students' library was made.
        self.library_version = self.private / "library-version"

    def software_version(self) -> str:
        return (self.root / "deployed").read_text()

    def mailbox(self, login: str) -> Mailbox:
        return Mailbox(self.exchange / login)

    def mailboxes(self) -> list[Mailbox]:
        return [Mailbox(path) for path in sorted(self.exchange.iterdir())]

    def runtime(self, login: str) -> Path:
        """Kernels' sockets lie here, and a socket's path may have only 107 characters."""
        return self.root / "run" / hashed(login)[:10]

    def settings(self) -> Settings:
        return Settings(**self._read("settings.json"))

    def published_settings(self) -> Settings:
        """The copy of the settings that accounts other than root can read."""
        path = self.root / "settings.json"
        return Settings(**json.loads(path.read_bytes())) if path.exists() else Settings()

    def people(self) -> dict[str, HubUser]:
        return {login: HubUser(**person) for login, person in self._read("people.json").items()}

    def save(self, settings: Settings, people: dict[str, HubUser]) -> None:
        everyone = {login: asdict(person) for login, person in people.items()}
        write_whole(self.private / "people.json", json.dumps(everyone, indent=1).encode())
        for folder in (self.private, self.root):
            write_whole(folder / "settings.json", json.dumps(asdict(settings), indent=1).encode())

    def _read(self, name: str) -> dict:
        path = self.private / name
        return json.loads(path.read_bytes()) if path.exists() else {}


def is_class_server() -> bool:
    """A class server has a Python environment of its own, in its folder."""
    return (Path(sys.prefix).parent / "deployed").is_file()


def this_site() -> Site:
    if not is_class_server():
        raise GraspError(
            "This command works only on a class server, in a teacher's terminal. "
            "To set one up, run: sudo deploy/install ROSTER --teacher LOGIN"
        )
    return Site(Path(sys.prefix).parent)


def hashed(text: str) -> str:
    """The server draws each password at random, with too many choices to try, so a quick hash is enough."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
