"""On Windows, in a student's copy, every lesson runs and prints what is stored in it."""

from tests.cases import ROOT


def test_every_lesson_gives_its_stored_output(laptop, first_week, release):
    hand_out = release("experiment", laptop.home / "whole course")
    laptop.start(hand_out, "--copy-only", offline=True)
    environment, lessons = laptop.home / ".grasp-edu/environment", laptop.home / "my-course/lessons"
    names = sorted(path.name for path in lessons.glob("*.ipynb"))
    assert names == sorted(path.name for path in ROOT.glob("lessons/*.ipynb"))

    laptop.run_python_of(environment, "-m", "uv", "pip", "install", "nbval", "pytest-xdist", folder=lessons)
    # On a slow machine, Matplotlib would say in the first lesson that it is listing the fonts.
    laptop.run_python_of(environment, "-c", "import matplotlib.font_manager", folder=lessons)
    workers = ["--numprocesses", "2", "--dist", "loadfile"]
    said = laptop.run_python_of(
        environment, "-m", "pytest", "--nbval", "--nbval-current-env", *workers, *names, folder=lessons
    )
    assert " passed" in said
