"""Only the course's own servers change how notebooks are read. The browser tests show the effect."""

from importlib import metadata

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from grasp_edu.course.launch import lab_settings
from grasp_edu.course.reopening import StillsContentsManager


def test_the_contents_manager_is_a_setting_of_the_courses_own_servers(tmp_path):
    settings = lab_settings(tmp_path, teacher=False)["jupyter_server_config.json"]
    assert ServerApp(config=Config(settings)).contents_manager_class is StillsContentsManager
    other = ServerApp().contents_manager_class
    assert "grasp_edu" not in other.mark_trusted_cells.__module__ + other.check_and_sign.__module__
    assert [str(path) for path in metadata.files("grasp-edu") if "jupyter" in str(path)] == []
