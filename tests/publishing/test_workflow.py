import shutil
import subprocess

import pytest

from tests.cases import ROOT

WORKFLOW = ROOT / ".github/workflows/pages.yml"


def complaints(text):
    if shutil.which("actionlint") is None:
        pytest.skip("actionlint is not on the PATH, so the workflow cannot be checked. conda-forge has it.")
    done = subprocess.run(["actionlint", "-"], input=text, capture_output=True, text=True)
    return done.returncode, done.stdout


def test_actionlint_accepts_the_workflow_and_would_notice_a_fault():
    text = WORKFLOW.read_text(encoding="utf-8")
    assert complaints(text) == (0, "")
    assert "does not exist" in complaints(text.replace("needs: build", "needs: built"))[1]
