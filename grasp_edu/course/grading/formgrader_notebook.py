"""The notebook that Formgrader shows the teacher. It has the hidden tests, and is not for students."""

import contextlib
import re
from typing import Any

import nbformat

from ..running.engine import NotebookRun
from ..running.outcome import Outcome, clean_base64


def marked_notebook(run: NotebookRun, kernelspec: dict) -> nbformat.NotebookNode:
    """It is built as plain data, because nbformat's constructors would check each cell against the schema."""
    cells = []
    for number, (step, seen, unseen) in enumerate(zip(run.steps, run.visible, run.hidden, strict=True)):
        fixed = step.slot.source if step.slot and step.slot.is_fixed else None
        cell: dict[str, Any] = {"id": f"cell-{number}", "metadata": step.slot.metadata if step.slot else {}}
        if step.cell.is_code:
            cell |= {"cell_type": "code", "source": fixed or step.cell.source, "execution_count": None}
            cell["outputs"] = _outputs(unseen if fixed else seen, seen.pictures)
        else:
            cell |= {
                "cell_type": "markdown",
                "source": fixed or inert_markdown(_uncommented(step.cell.source)),
            }
            if attachments := _pictures(step.cell.attachments):
                cell["attachments"] = attachments
        cells.append(cell)
    metadata = {"kernelspec": kernelspec} if kernelspec else {}
    return nbformat.from_dict({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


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


def _outputs(outcome: Outcome, pictures: list[tuple[str, str]]) -> list[dict[str, Any]]:
    outputs: list[dict[str, Any]] = []
    if outcome.printed:
        outputs.append({"output_type": "stream", "name": "stdout", "text": outcome.printed})
    for picture, _ in pictures:
        outputs.append({"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}})
    if outcome.error:
        lines = outcome.error.splitlines()
        outputs.append(
            {"output_type": "error", "ename": "Error", "evalue": outcome.error, "traceback": lines}
        )
    elif outcome.value:
        data = {"text/plain": outcome.value}
        outputs.append(
            {"output_type": "execute_result", "data": data, "metadata": {}, "execution_count": None}
        )
    return outputs
