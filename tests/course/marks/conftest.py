import pytest

from grasp_edu.course.grading import batch, command, deciding, outputs
from tests.course.marks.quizzes import ReadingMarker, TrustingSandbox, master_of


@pytest.fixture
def no_running(monkeypatch):
    """These tests are about what becomes of a score, so a submission just says what it earns."""
    monkeypatch.setattr(batch, "Marker", ReadingMarker)
    monkeypatch.setattr(command, "Sandbox", TrustingSandbox)
    for module in (command, deciding, outputs):
        monkeypatch.setattr(module, "load_master", master_of)
