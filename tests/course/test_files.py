import errno
import os
import tempfile
from types import SimpleNamespace

from grasp_edu.course.files import course_files, remove_partial_files, write_whole, writing_whole
from grasp_edu.course.grading import command
from tests.course.grading.classroom import grade, new_course, tiny, write_files


def test_what_a_killed_run_left_is_removed_and_what_is_being_written_is_not(tmp_path):
    left = ["a/.grades.csv.0a1b2c3d.partial", ".x.0a1b2c3d-999999999.partial"]
    write_files(tmp_path, dict.fromkeys([*left, ".mine.partial"], ""))
    with writing_whole(tmp_path / "new") as partial:
        partial.write_text("half")
        remove_partial_files(tmp_path)
    assert sorted(path.name for path in tmp_path.rglob("*") if path.is_file()) == [".mine.partial", "new"]


def test_a_full_temporary_folder_is_named(tmp_path, monkeypatch):
    def full(prefix, **_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(command, "tempfile", SimpleNamespace(TemporaryDirectory=full))
    said = grade(write_files(new_course(tmp_path), {"in/ada.ipynb": tiny()}), "in").said
    assert "temporary folder" in said and tempfile.gettempdir() in said and "--out" not in said


def test_a_teachers_own_package_is_among_the_course_files_but_its_cache_is_not(tmp_path):
    for name in ("tools/__init__.py", "tools/__pycache__/a.pyc", "__MACOSX/tools", ".hidden"):
        write_whole(tmp_path / name, b"")
    assert [path.as_posix() for path in course_files(tmp_path)] == ["tools/__init__.py"]
