"""Starting JupyterLab, set up for a student or for a teacher."""

import json
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .files import put_scripts_on_path, write_whole
from .installing import HAND_OUT_VARIABLE, SCRIPT_VARIABLE

_LAB_EXTENSIONS = Path(__file__).parent / "labextensions"

# These parts of nbgrader need an exchange folder, and show an error without one.
_EXCHANGE_PARTS = ("assignment-list", "course-list")
_TEACHER_PARTS = ("formgrader", "create-assignment", "menu")


def open_lab(root: Path, options: Sequence[str], *, teacher: bool, page: str | None = None) -> None:
    """Run JupyterLab on a folder until it is stopped. ``options`` override the settings made here.

    It opens at ``page``, a file in that folder.
    """
    # The settings live in a folder of their own, so that the user's Jupyter set-up stays as it is.
    with tempfile.TemporaryDirectory(prefix="grasp-edu-") as folder:
        use_settings(lab_settings(root, teacher=teacher, page=page), Path(folder))
        os.chdir(root)

        from jupyterlab.labapp import LabApp  # reads the environment as it loads

        LabApp.launch_instance(list(options))


def lab_settings(root: Path, *, teacher: bool, page: str | None = None) -> dict[str, Any]:
    """The content of each of Jupyter's settings files."""
    hidden = {*_EXCHANGE_PARTS, *(() if teacher else _TEACHER_PARTS)}
    extensions = {
        "nbgrader.server_extensions.assignment_list": False,
        "nbgrader.server_extensions.course_list": False,
        "nbgrader.server_extensions.formgrader": False,
    }
    if teacher:  # it serves those of Formgrader's pages that are for marking by hand
        extensions["grasp_edu.course.adapter.formgrader"] = True
    return {
        "jupyter_server_config.json": {
            "ServerApp": {
                "root_dir": str(root.resolve()),
                "jpserver_extensions": extensions,
                "contents_manager_class": "grasp_edu.course.reopening.StillsContentsManager",
                # In a container, root is often the only user. The server still asks for its token.
                "allow_root": True,
            }
            | _terminal_settings(),
            "ContentsManager": {"files_handler_class": "grasp_edu.course.report_tab.ReportFilesHandler"},
            "LabApp": {
                "default_url": f"/lab/tree/{quote(page)}" if page else "/lab",
                "extra_labextensions_path": [str(_LAB_EXTENSIONS)],
                "news_url": None,
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            },
        },
        "nbgrader_config.json": {},
        "labconfig/page_config.json": {
            "disabledExtensions": {f"@jupyter/nbgrader:{part}": True for part in hidden}
            | {"@jupyterlab/apputils-extension:announcements": True}
        },
    }


def use_settings(settings: dict[str, Any], folder: Path) -> None:
    """Write them, and set the environment for a Jupyter that is about to start."""
    for name, content in settings.items():
        write_whole(folder / name, json.dumps(content).encode())
    others = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [str(folder), others]))
    # A "python3" kernel from another install would not have this package.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    put_scripts_on_path()
    for name in (SCRIPT_VARIABLE, HAND_OUT_VARIABLE):  # in JupyterLab's terminal, the command is grasp-edu
        os.environ.pop(name, None)
    # The course's matrices are tiny, and idle maths threads compete with the browser during a drag.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _terminal_settings() -> dict[str, object]:
    """With no console, Jupyter's terminal is a login shell, which may drop grasp-edu from the PATH."""
    if os.name == "nt" or sys.stdout.isatty():
        return {}
    return {"terminado_settings": {"shell_command": [os.environ.get("SHELL") or "sh"]}}


def takes_a_value(option: str) -> bool:
    """Say whether JupyterLab reads the next word as this option's value, as in ``--port 9000``."""
    if not option.startswith("-") or "=" in option:
        return False
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") not in {"no-browser", "allow-root", "debug", "y", *LabApp.flags}
