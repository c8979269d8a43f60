import sys
from importlib import metadata

import pytest

from grasp_edu import GraspError
from grasp_edu._mujoco import engine
from grasp_edu.course import doctor

BALL = '<mujoco><worldbody><body><freejoint/><geom size="0.1"/></body></worldbody></mujoco>'


def test_a_warning_is_counted_and_leaves_no_file_or_output(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_string(BALL)
        data = mujoco.MjData(model)
        data.qvel[0] = float("nan")
        mujoco.mj_step(model, data)
    assert data.warning.number.sum() > 0
    assert not list(tmp_path.iterdir())
    assert capfd.readouterr() == ("", "")
    assert mujoco.get_mju_user_warning() is None


def test_a_computer_without_the_engine_is_told_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    with pytest.raises(GraspError, match="mujoco-core is missing"), engine():
        pass


@pytest.mark.parametrize(
    ("marker", "installed", "causes"),
    [
        ("python_version >= '3'", {}, ["mujoco-core is not installed."]),
        ("python_version >= '3'", {"mujoco": "3.12.0"}, []),
        ("python_version < '3'", {}, []),
        ("extra == 'test'", {}, []),
    ],
)
def test_the_doctor_asks_for_it_only_where_it_exists(monkeypatch, tmp_path, marker, installed, causes):
    def version(name):
        if name not in installed:
            raise metadata.PackageNotFoundError(name)
        return installed[name]

    monkeypatch.setattr(metadata, "requires", lambda name: [f"mujoco-core>=3.12; {marker}"])
    monkeypatch.setattr(metadata, "version", version)
    subject, problems = next(doctor.examine(tmp_path))
    assert (subject, [problem.cause for problem in problems]) == ("package versions", causes)
