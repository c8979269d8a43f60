"""Finds the usual broken set-ups. It imports little, since what it checks may be missing."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from ..errors import GraspError
from .commands import course_command, python_command
from .notebooks import is_readable
from .own_copy import started_hand_out
from .workspace import copy_course

_EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}
_ON_CONDA = {"mujoco-core": "mujoco"}


@dataclass(frozen=True)
class SetupFault:
    cause: str
    #: A command to paste, or else a sentence.
    fix: str


def examine(folder: Path) -> Iterator[tuple[str, list[SetupFault]]]:
    """Yield each subject with its problems. Nothing is changed."""
    subjects: dict[str, Callable[[], Iterator[SetupFault]]] = {
        "package versions": _versions,
        "the kernel": _kernel,
        "the widget extensions": _extensions,
        "the jupyter command": _command,
    }
    if folder.is_dir():
        subjects[f"your copy in {folder}"] = lambda: _copy(folder)
    for subject, find in subjects.items():
        try:
            yield subject, list(find())
        except ImportError as error:
            yield subject, [SetupFault(f"{error.name} cannot be imported.", "Install the course again.")]


def _versions() -> Iterator[SetupFault]:
    from packaging.requirements import Requirement

    for requirement in map(Requirement, metadata.requires("grasp-edu") or []):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue  # optional, or not made for this kind of computer
        fix = python_command("pip", "install", f"{requirement.name}{requirement.specifier}")
        try:
            version = _installed_version(requirement.name)
        except metadata.PackageNotFoundError:
            yield SetupFault(f"{requirement.name} is not installed.", fix)
            continue
        if not requirement.specifier.contains(version, prereleases=True):
            yield SetupFault(
                f"{requirement.name} is {version}, and the course needs {requirement.specifier}.", fix
            )


def _installed_version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return metadata.version(_ON_CONDA.get(name, name))


def _kernel() -> Iterator[SetupFault]:
    """The lessons ask for the kernel named python3, and a user's own may point at another Python."""
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    fix = python_command("ipykernel", "install", "--user")
    try:
        spec = KernelSpecManager().get_kernel_spec("python3")
        # Jupyter starts its own Python for a bare name.
        python = sys.executable if spec.argv[0] in ("python", "python3") else spec.argv[0]
    except (NoSuchKernel, ValueError, IndexError):
        yield SetupFault("Jupyter has no working kernel named python3.", fix)
        return
    try:
        subprocess.run([python, "-c", "import grasp_edu"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        yield SetupFault(
            f"The python3 kernel in {spec.resource_dir} runs {python}, which lacks grasp_edu.", fix
        )


def _extensions() -> Iterator[SetupFault]:
    from jupyter_core.paths import jupyter_config_path, jupyter_path

    disabled: dict[str, object] = {}
    for folder in reversed(jupyter_config_path()):
        try:
            settings = json.loads(Path(folder, "labconfig", "page_config.json").read_bytes())
            listed = settings["disabledExtensions"]
        except (OSError, ValueError, KeyError, TypeError):
            continue
        disabled |= listed if isinstance(listed, dict) else dict.fromkeys(listed, True)
    for name, package in _EXTENSIONS.items():
        if not any(Path(folder, name, "package.json").is_file() for folder in jupyter_path("labextensions")):
            fix = python_command("pip", "install", "--force-reinstall", "--no-deps", package)
            yield SetupFault(f"JupyterLab lacks the extension {name}, so demos cannot come alive.", fix)
        elif disabled.get(name):
            fix = python_command("jupyterlab.labextensions", "enable", name)
            yield SetupFault(f"The extension {name} is disabled, so demos cannot come alive.", fix)


def _command() -> Iterator[SetupFault]:
    """Only if this environment is the active one: start.py activates none, and needs none."""
    own_scripts = Path(sysconfig.get_path("scripts"))
    course, jupyter = shutil.which("grasp-edu"), shutil.which("jupyter")
    is_active = course and Path(course).parent == own_scripts
    if is_active and jupyter and Path(jupyter).parent != own_scripts:
        yield SetupFault(
            f"`jupyter` is {jupyter}, from another install, so do not start the course with it.",
            course_command("lab"),
        )


def _copy(folder: Path) -> Iterator[SetupFault]:
    try:
        report = copy_course(folder, started_hand_out(), write=False)
    except GraspError as error:
        yield SetupFault(str(error), course_command("doctor", "DIR"))
        return
    if report.unreachable:
        cause = f"Updates cannot arrive: {report.unreachable}"
        yield SetupFault(cause, course_command("lab", folder, "--from", "SOURCE"))
    update = course_command("lab", folder, "--copy-only")
    if report.install:
        cause = "Your teacher's library differs from yours. The fix prints the command that installs it."
        yield SetupFault(cause, update)
    if behind := report.changed:
        cause = f"{len(behind)} of its files are missing or from another version, such as {behind[0]}."
        yield SetupFault(f"{cause} The fix keeps your work.", update)
    for name in report.kept:
        if name.endswith(".ipynb") and not is_readable(folder / name):
            yield SetupFault(
                f"{name} cannot be read as a notebook. There may be an earlier copy of your work in "
                "backups, or in the hidden folder .ipynb_checkpoints beside the notebook.",
                f"Rename the damaged file. Then, to get a fresh one, run: {update}",
            )
