"""nbgrader's settings, and where they say that a class's work is kept."""

from dataclasses import dataclass
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import Exchange
from traitlets.config import Config, PyFileConfigLoader

_FILE = "nbgrader_config.py"


@dataclass(frozen=True)
class Places:
    autograded: Path
    #: Every file and folder that may hold students' work, marks or feedback.
    private: list[Path]


def load_config(checkout: Path) -> Config:
    config = _read(checkout)
    config.CourseDirectory.root = str(checkout)
    return config


def find_places(checkout: Path) -> Places:
    course = CourseDirectory(config=load_config(checkout))
    autograded = checkout / course.autograded_directory
    own = [course.submitted_directory, course.feedback_directory, course.db_url.removeprefix("sqlite:///")]
    # The exchange lies under /usr unless some nbgrader_config.py on this machine moves it.
    configs = [_read(folder) for folder in [checkout, *map(Path, jupyter_config_path())]]
    exchanges = [Exchange.root.default(), *(config.Exchange.get("root") for config in configs)]
    return Places(autograded, [autograded, *(checkout / place for place in own + exchanges if place)])


def _read(folder: Path) -> Config:
    is_there = (folder / _FILE).is_file()
    return PyFileConfigLoader(_FILE, path=str(folder)).load_config() if is_there else Config()
