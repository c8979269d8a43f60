"""The notebook that Formgrader shows the teacher. It has the hidden tests, and is not for students."""

import contextlib
import copy
import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ..running.engine import NotebookRun
from ..running.outcome import Outcome, clean_base64


def marked_notebook(run: NotebookRun, kernelspec: dict) -> nbformat.NotebookNode:
    cells = []
    for number, (step, seen, unseen) in enumerate(zip(run.steps, run.visible, run.hidden, strict=True)):
        fixed = step.slot.source if step.slot and step.slot.is_fixed else None
        if step.cell.is_code:
            cell = new_code_cell(fixed or step.cell.source)
            cell.outputs = _outputs(unseen if fixed else seen, seen.pictures)
        else:
            cell = new_markdown_cell(fixed or inert_markdown(_uncommented(step.cell.source)))
            if attachments := _pictures(step.cell.attachments):
                cell.attachments = nbformat.from_dict(attachments)
        cell.id = f"cell-{number}"
        if step.slot:
            cell.metadata = nbformat.from_dict(copy.deepcopy(step.slot.metadata))
        cells.append(cell)
    return new_notebook(cells=cells, metadata={"kernelspec": kernelspec} if kernelspec else {})


def inert_markdown(source: str) -> str:
    """Break up HTML tags and script links with a space, which leaves prose and maths readable.

    Formgrader would run them in the teacher's own Jupyter.

    >>> inert_markdown("$a<b$ <script>")
    '$a< b$ < script>'
    """
    source = re.sub(r"<(?=[A-Za-z/!?])", "< ", source)
    return re.sub(r"\](?=[(:])(?!\(attachment:[\w.-]+\))", "] ", source)


def _uncommented(source: str) -> str:
    """An answer that was typed as comments would be shown as a column of headings."""
    lines = source.strip().splitlines()
    is_comments = all(line.startswith("#") or not line.strip() for line in lines)
    return "\n".join(line.lstrip("# ") for line in lines) if is_comments else source


def _pictures(attachments: dict) -> dict[str, dict[str, str]]:
    kept = {}
    for name, bundle in attachments.items():
        for kind in ("image/png", "image/jpeg"):
            with contextlib.suppress(KeyError, TypeError, ValueError):
                if re.fullmatch(r"[\w.-]+", name):
                    kept[name] = {kind: clean_base64("".join(bundle[kind]))}
    return kept


def _outputs(outcome: Outcome, pictures: list[tuple[str, str]]) -> list[nbformat.NotebookNode]:
    outputs = [new_output("stream", text=outcome.printed)] if outcome.printed else []
    outputs += [new_output("display_data", {"image/png": picture}) for picture, _ in pictures]
    if outcome.error:
        lines = outcome.error.splitlines()
        outputs.append(new_output("error", ename="Error", evalue=outcome.error, traceback=lines))
    elif outcome.value:
        outputs.append(new_output("execute_result", {"text/plain": outcome.value}))
    return outputs
