import csv
import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import grasp_edu as ge
from grasp_edu import planning
from grasp_edu.shapes import parts

PICKS = planning.parallel_jaw(parts.bracket(), planning.Gripper(opening=0.05), 0.5, 6)


def test_a_part_of_the_picks_is_picks():
    assert [len(PICKS[rows]) for rows in (0, -1, slice(4), [0, 5], PICKS.scores > 9)] == [1, 1, 4, 2, 0]
    assert (PICKS[-1].grasp.points[0] == PICKS.grasp.points[5]).all()
    assert [pick.scores[0] for pick in PICKS] == PICKS.scores.tolist()


def test_json_holds_every_digit_and_states_the_frame(tmp_path):
    content = json.loads(PICKS.write_json(tmp_path / "picks.json").read_text())
    assert "They close along x" in content["frame"]
    assert planning.Gripper(**content["gripper"]) == PICKS.gripper
    assert [pick["pose"] for pick in content["picks"]] == PICKS.poses.tolist()
    assert [pick["opening"] for pick in content["picks"]] == PICKS.openings.tolist()


def test_a_row_of_the_csv_gives_the_pose_back(tmp_path):
    rows = list(csv.DictReader(PICKS.write_csv(tmp_path / "picks.csv").read_text().splitlines()))
    for row, pose in zip(rows, PICKS.poses, strict=True):
        turn = Rotation.from_quat([float(row["q" + part]) for part in "xyzw"])
        assert turn.as_matrix() == pytest.approx(pose[:3, :3])
        assert np.array([row["x_m"], row["y_m"], row["z_m"]], dtype=float) == pytest.approx(pose[:3, 3])
        assert "in metres" in row["frame"]


def test_no_other_file_is_written_over(tmp_path):
    file = PICKS.write_csv(tmp_path / "picks.csv")
    assert PICKS.write_csv(file) == file
    with pytest.raises(ge.GraspError, match="exists already"):
        PICKS.write_json(file)
