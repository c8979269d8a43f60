"""A computer on which nothing of the course is installed yet: this one, or Windows Python under Wine."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import requests
import websocket

from tests.cases import ROOT
from tests.kernel_messages import execute

#: Every path in these tests has a space and a letter outside ASCII.
USER = "Zoë Ng"
_OFFLINE = {"PIP_NO_INDEX": "1", "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
# Wine 8 lacks this library, from which programs written in Rust get their random numbers.
_MISSING_LIBRARY = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@dataclass
class JupyterLab:
    port: int

    def request(self, method, path):
        address = f"http://127.0.0.1:{self.port}/{path}"
        return requests.request(method, address, params={"token": "test"}, timeout=300)

    def run_in_a_new_kernel(self, code):
        kernel = self.request("POST", "api/kernels").json()["id"]
        address = f"ws://127.0.0.1:{self.port}/api/kernels/{kernel}/channels?token=test"
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=300)  # past any proxy
        with contextlib.closing(websocket.create_connection(address, socket=connection)) as channels:
            return execute(channels, code)


@dataclass
class Laptop:
    home: Path
    python: list[str]
    variables: dict[str, str]

    @property
    def is_windows(self):
        return self.python[0] == "wine"

    def start(self, folder, *words, status=0, offline=False):
        """Run start.py in a folder, and return what it printed."""
        return self.run([*self.python, "start.py", *words], folder, status, _OFFLINE if offline else {})

    def run_python_of(self, environment, *words, folder):
        python = (
            ["wine", environment / "Scripts/python.exe"] if self.is_windows else [environment / "bin/python"]
        )
        return self.run([*python, *words], folder, 0, {})

    def run(self, command, folder, status, variables):
        with self.running(command, folder, variables) as process:
            said, _ = process.communicate(timeout=1800)
        assert process.returncode == status, said
        return said

    @contextlib.contextmanager
    def running(self, command, folder, variables):
        with subprocess.Popen(
            command,
            cwd=folder,
            env=self.variables | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextlib.contextmanager
    def jupyterlab(self, folder):
        """Open the course with no network, and lend the running JupyterLab."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]

        lab = JupyterLab(port)
        command = [*self.python, "start.py", "--no-browser", "--ip", "127.0.0.1", "--port", str(port)]
        with self.running(command, folder, _OFFLINE | {"JUPYTER_TOKEN": "test"}) as process:
            while not _is_listening(port):
                assert process.poll() is None, process.stdout.read()
                time.sleep(0.2)
            try:
                yield lab
            finally:
                lab.request("POST", "api/shutdown")
            said = process.communicate(timeout=300)[0]
            assert (process.returncode, "Traceback" in said) == (0, False), said


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _inherited_variables():
    own = ("PYTHON", "VIRTUAL_ENV", "JUPYTER", "XDG_")
    return {name: value for name, value in os.environ.items() if not name.startswith(own)}


@contextlib.contextmanager
def this_computer(folder):
    (home := folder / USER).mkdir()
    cache = subprocess.check_output([sys.executable, "-m", "uv", "cache", "dir"], text=True).strip()
    python = Path(sys.base_prefix, "bin", "python{}.{}".format(*sys.version_info))
    yield Laptop(home, [str(python)], _inherited_variables() | {"HOME": str(home), "UV_CACHE_DIR": cache})


@contextlib.contextmanager
def windows(folder, python):
    prefix = folder / "wine"
    variables = _inherited_variables() | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Wine's own C library lacks functions that NumPy needs. Mono and Gecko would be downloaded.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "USER": USER,
        "HOME": str(folder),  # Wine links Documents and the like to it
        "LC_ALL": "C.UTF-8",
        "OPENBLAS_NUM_THREADS": "1",
        "TQDM_DISABLE": "1",  # progress bars are no part of a lesson's stored output
        "UV_CACHE_DIR": f"Z:{python.parent.parent / 'downloads'}",
    }
    prefix.mkdir()
    # Wine's services start now and stay. Started by a later command, they would hold its output open.
    subprocess.run(["wineserver", "--persistent"], env=variables, check=True)
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=variables, check=True)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (definition := folder / "library.def").write_text(_MISSING_LIBRARY)
            link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, definition]
            subprocess.run(link, check=True)
        yield Laptop(prefix / "drive_c/users" / USER, ["wine", str(python)], variables)
    finally:
        subprocess.run(["wineserver", "--kill"], env=variables)  # only this prefix's processes


def clone_into(folder):
    """The project's files as they are now, without what git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
