"""Running a homework's visible checks in a fresh kernel."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from ..errors import GraspError
from .files import released_homework
from .notebooks import Cell, read_code_cells
from .stopping import CRASHED, timed_out


@dataclass(frozen=True)
class CellResult:
    name: str
    is_check: bool
    #: What went wrong, or None.
    failure: str | None


def check_notebook(path: Path, timeout: int) -> list[CellResult]:
    """Run a notebook without changing its file. Report each check, and any other cell that fails."""
    check_timeout(timeout)
    cells = _with_released_checks(read_code_cells(path))
    if not any(cell.is_test for cell in cells):
        raise GraspError(f"{path} has no homework checks. Name a notebook from the exercises folder.")
    results = []
    for cell, failure in zip(cells, _run(cells, path.parent, timeout), strict=True):
        if cell.is_test or failure:
            name = cell.grade_id or f"the cell that starts `{cell.code.splitlines()[0][:50]}`"
            results.append(CellResult(name, cell.is_test, failure))
    return results


def check_timeout(seconds: int) -> None:
    if seconds < 1:
        raise GraspError("--timeout must be at least 1 second.")


def _with_released_checks(cells: list[Cell]) -> list[Cell]:
    """Put back each check as it was released, so that one that was edited or deleted still counts."""
    codes = {cell.code for cell in cells} - {""}
    ids = {cell.grade_id for cell in cells} - {None}
    checks = max(
        (
            [cell for cell in read_code_cells(path) if cell.is_test and cell.code]
            for path in released_homework()
        ),
        key=lambda checks: sum(check.code in codes or check.grade_id in ids for check in checks),
        default=[],
    )
    if not any(check.code in codes or check.grade_id in ids for check in checks):
        checks = []  # a teacher's own assignment: its checks are all there is to go on

    restored = []
    for cell in cells:
        twin = next((c for c in checks if c.grade_id == cell.grade_id or c.code == cell.code), cell)
        if twin.code:
            restored.append(twin)
    return restored + [check for check in checks if check not in restored]


def _run(cells: list[Cell], folder: Path, timeout: int) -> list[str | None]:
    """Each cell's error. A cell that hangs or kills the kernel is dropped, and the rest start afresh."""
    fatal: dict[int, str] = {}
    while True:
        sources = ["" if index in fatal else cell.source for index, cell in enumerate(cells)]
        notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
        # With no kernel folders to search, Jupyter uses this very Python.
        kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(
            notebook, km=kernel, timeout=timeout, allow_errors=True, shutdown_kernel="immediate"
        )
        client.log.disabled = True
        with client.setup_kernel(cwd=str(folder), cleanup_kc=True, stderr=subprocess.DEVNULL):
            for index, cell in enumerate(notebook.cells):
                try:
                    client.execute_cell(cell, index)
                except CellTimeoutError:
                    fatal[index] = timed_out(timeout)
                    break
                except DeadKernelError:
                    fatal[index] = CRASHED
                    break
            else:
                return [fatal.get(index) or _error(cell.outputs) for index, cell in enumerate(notebook.cells)]


def _error(outputs: list[dict]) -> str | None:
    for output in outputs:
        if output["output_type"] == "error":
            return (
                output["evalue"] if output["ename"] == "NotYet" else f"{output['ename']}: {output['evalue']}"
            )
    return None
