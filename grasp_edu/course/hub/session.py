"""Starting one person's JupyterLab, as their own account: `python -m grasp_edu.course.hub.session ROLE`."""

import os
import sys
from pathlib import Path
from typing import Any

from ...errors import GraspError
from ..launch import lab_settings, use_settings
from ..source import read_source
from .site import Site, this_site
from .updates import update_copy

_ASSIGNMENT_LIST = "grasp_edu.course.hub.assignment_list"


def _student_settings(site: Site, login: str) -> dict[str, Any]:
    folder = Path.home() / "course"
    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    try:
        update_copy(folder, site.released, login)
    except (GraspError, OSError) as error:  # they must still be able to reach their work
        print(f"The course was not updated: {error}", flush=True)
    page = read_source(site.released).first_lesson
    settings = lab_settings(folder, teacher=False, page=page)
    settings["jupyter_server_config.json"]["ServerApp"]["jpserver_extensions"][_ASSIGNMENT_LIST] = True
    return settings


def _start(role: str, options: list[str]) -> None:
    site = this_site()
    login = os.environ["JUPYTERHUB_USER"]
    runtime = Path(os.environ["JUPYTER_RUNTIME_DIR"])
    # jsonschema imports this optional package if it can, to check a format (IRIs) that Jupyter does not use.
    # The package builds its parsers as it loads, which would be the slowest step of the whole start.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    os.umask(0o077)
    with (runtime / "server.log").open("w") as log:  # the hub's own log is not theirs to write in
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    if role == "teacher":
        settings = lab_settings(site.course, teacher=True)
        os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(Path.home() / "workspaces" / login)
    else:
        settings = _student_settings(site, login)
    server = settings["jupyter_server_config.json"]
    # Any account could listen to a kernel's TCP port, and hear the cells that it runs.
    server["KernelManager"] = {"transport": "ipc"}
    server["MappingKernelManager"] = {"cull_idle_timeout": 1200}  # only those whose tab is closed
    # The hub forbids all frames, and JupyterLab shows Formgrader and feedback in one.
    server["ServerApp"]["tornado_settings"] = {
        "headers": {"Content-Security-Policy": "frame-ancestors 'self'"}
    }
    server["ServerApp"]["default_url"] = server["LabApp"]["default_url"]  # the hub reads only the first
    # Both would start Node.js for each student, to look for what is not there.
    server["LanguageServerManager"] = {"autodetect": False}
    settings["labconfig/page_config.json"] |= {"buildAvailable": False, "buildCheck": False}
    use_settings(settings, runtime / "settings")
    os.chdir(server["ServerApp"]["root_dir"])

    from jupyterhub.singleuser import main  # reads the environment as it loads

    main(options)


if __name__ == "__main__":
    _start(sys.argv[1], sys.argv[2:])
