"""The contents manager of the course's own Jupyter servers. It makes a reopened demo show its still.

A demo's output holds a still, and a widget view that points into the kernel that made it. In a trusted
notebook JupyterLab prefers the view, and shows "model not found" once that kernel is gone. So the view
goes to the browser under a name that nothing draws, and gets its own name back when the file is saved.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

_VIEW = "application/vnd.jupyter.widget-view+json"
_RESTING_VIEW = "application/vnd.grasp-edu.resting-view+json"


class StillsContentsManager(AsyncLargeFileManager):
    """The views are renamed after a signature is checked and before one is made, so it matches the file."""

    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Jupyter calls this on each notebook that it has read."""
        super().mark_trusted_cells(nb, path)
        _rename_views(nb, _VIEW, _RESTING_VIEW)

    def check_and_sign(self, nb: Any, *arguments: Any, **options: Any) -> None:
        """Jupyter calls this on each notebook that it is about to write or trust."""
        _rename_views(nb, _RESTING_VIEW, _VIEW)
        super().check_and_sign(nb, *arguments, **options)


def _rename_views(notebook: dict[str, Any], old: str, new: str) -> None:
    """Other libraries' widgets have no still of ours, and are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if old in data and "".join(data.get("text/plain", "")).startswith("<Picture: "):
                data[new] = data.pop(old)
