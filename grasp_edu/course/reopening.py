"""A Jupyter server extension that makes a reopened notebook show each demo's still.

A demo's output holds a still, and a widget view that points into the kernel that made it. In a trusted
notebook JupyterLab prefers the view, and shows "model not found" once that kernel is gone. So the view
goes to the browser under a name that nothing draws, and gets its own name back when the file is saved.
"""

from typing import Any

_VIEW = "application/vnd.jupyter.widget-view+json"
_RESTING_VIEW = "application/vnd.grasp-edu.resting-view+json"


def _rename_views(notebook: dict[str, Any], old: str, new: str) -> None:
    """Other libraries' widgets have no still of ours, and are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if old in data and "".join(data.get("text/plain", "")).startswith("<Picture: "):
                data[new] = data.pop(old)


def _load_jupyter_server_extension(server: Any) -> None:
    # Jupyter has no hook for opening a notebook. It calls the first of these on each one that it has read,
    # and the second on each one that it is about to write or trust, so signatures match the files.
    contents = server.contents_manager
    mark_trusted_cells, check_and_sign = contents.mark_trusted_cells, contents.check_and_sign

    def after_reading(notebook: dict[str, Any], *args: Any, **options: Any) -> None:
        mark_trusted_cells(notebook, *args, **options)
        _rename_views(notebook, _VIEW, _RESTING_VIEW)

    def before_writing(notebook: dict[str, Any], *args: Any, **options: Any) -> None:
        _rename_views(notebook, _RESTING_VIEW, _VIEW)
        check_and_sign(notebook, *args, **options)

    contents.mark_trusted_cells, contents.check_and_sign = after_reading, before_writing


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
