"""The manual stays true: its links lead somewhere, and its examples and guides work as they are printed."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from tests.browser.lab import serve
from tests.browser.publishing.conftest import npm  # noqa: F401
from tests.cases import ROOT
from tests.course.grading.classroom import command, notebook_of, read_csv, write_files, zipped
from tests.course.grading.homework import solved

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
GUIDES = ROOT / "docs/how-to"


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    inline = (child for token in tokens_of(page) for child in token.children or [])
    addresses = (child.attrs.get("href") or child.attrs.get("src") for child in inline)
    return [address for address in addresses if address and ":" not in address]


def anchors_in(page):
    tokens = tokens_of(page)
    headings = (tokens[place + 1] for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.content.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for link in links_in(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor and target.suffix == ".md":
            assert anchor in anchors_in(target), link


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links_in(ROOT / "README.md")}
    assert set(PAGES) - listed == {ROOT / "README.md"}


def test_each_page_that_the_source_names_exists():
    sources = [*ROOT.glob("grasp_edu/**/*.py"), *ROOT.glob("benchmarks/*.py"), *ROOT.glob("deploy/*.*")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text))
    assert named
    assert {name for name in named if not (ROOT / name).is_file()} == set()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")], ids=lambda page: page.name
)
def test_the_python_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


class Reader:
    """Types a guide's commands in order, and compares what they print with the guide's next text block."""

    def __init__(self, guide, clone):
        self.clone = clone
        self.blocks = [token for token in tokens_of(GUIDES / guide) if token.type == "fence"]
        self.steps = []
        for block in self.blocks:
            if block.info == "sh":
                self.steps += [(shlex.split(line), []) for line in block.content.splitlines()]
            elif block.info == "text":
                self.steps[-1][1].extend(block.content.splitlines())

    def block(self, language):
        return next(block.content for block in self.blocks if block.info == language)

    def run_through(self, word, status=0):
        """Run the commands up to the next one that has this word, and return what that one prints."""
        while True:
            words, shown = self.steps.pop(0)
            printed = self._run(words, status if word in words else 0)
            for line in shown:
                assert line.removesuffix("...") in printed
            if word in words:
                return printed

    def finish(self):
        while self.steps:
            self.run_through(self.steps[0][0][0])

    def _run(self, words, status):
        if words[0] == "make":
            return self._make(words[1])
        assert words[:2] == ["python3", "start.py"]
        if words[2] in ("lab", "teach"):
            with serve(*words[2:], cwd=self.clone) as (address, _):
                return address
        # start.py only installs and passes the words on, and it has tests of its own.
        sandbox = ["--sandbox", "optional"] if words[2] == "grade" else []
        run = command(self.clone, *words[2:], *sandbox)
        assert run.status == status, run.said
        return run.said

    def _make(self, target):
        """The target's recipe, with the Python that runs the tests in place of a new environment."""
        makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
        recipe = re.search(rf"^{target}:.*\n\t\$\(BIN\)/python (.*)", makefile, re.MULTILINE)[1]
        done = subprocess.run(
            [sys.executable, *shlex.split(recipe)],
            cwd=self.clone,
            env=os.environ | {"PYTHONPATH": str(self.clone)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture
def clone(tmp_path):
    def unwanted(folder, names):
        private = {"my-course", "build", "sheet-secret", "gradebook.db", "grades", "autograded", "submitted"}
        at_top = [name for name in names if name.startswith(".") or name in private]
        return ["__pycache__", *(at_top if folder == str(ROOT) else [])]

    return shutil.copytree(ROOT, tmp_path / "clone", ignore=unwanted)


def marks(clone, assignment):
    rows = read_csv(clone / "grades" / assignment / "grades.csv")
    return {row["login"] or row["student"]: (row["score"], row["status"]) for row in rows}


def test_the_first_week(clone, tmp_path):
    reader = Reader("first-week.md", clone)
    reader.run_through("release")
    assert (clone / "sheet-secret/secret.json").is_file()
    assert (tmp_path / "hand-out/README.md").is_file()

    sheet = (tmp_path / "hand-out/exercises/own1/own1.ipynb").read_bytes()
    write_files(tmp_path, {"hw1-work/ab123.ipynb": solved(), "own1-work/ab123.ipynb": sheet})
    reader.finish()
    score, status = marks(clone, "hw1")["ab123"]
    assert float(score) > 80
    assert status == "graded"
    assert marks(clone, "own1") == {"ab123": ("0", "review")}
    assert (clone / "grades/hw1/feedback/ab123.html").is_file()
    assert (clone / "grades/hw1/report.html").is_file()


@pytest.mark.sweep
def test_running_a_term(clone, tmp_path):
    reader = Reader("run-a-term.md", clone)
    outline = (clone / "course.toml").read_text(encoding="utf-8")
    write_files(clone, {"../roster.csv": "ab123\ncd456\n", "course.toml": reader.block("toml") + outline})
    reader.run_through("release")
    handed_out = (tmp_path / "hand-out/course.toml").read_text(encoding="utf-8")
    assert "2027-02-05" in handed_out
    assert "ab123" not in handed_out
    assert (tmp_path / "hand-out/exercises/hw2/hw2.ipynb").is_file()

    reader.finish()
    assert not (tmp_path / "hand-out/exercises/hw2/hw2.ipynb").exists()
    assert [row["login"] for row in read_csv(clone / "grades/totals.csv")] == ["ab123", "cd456"]


@pytest.mark.sweep
def test_grading_with_canvas_or_moodle(clone, tmp_path):
    downloads = {
        "submissions.zip": zipped({"byronada_11_901_hw1.ipynb": solved(), "daycy_12_902_hw1.pdf": "%PDF"}),
        "gradebook.csv": "Student,ID,SIS Login ID,Section,hw1 (71)\nPoints Possible,,,,100\n"
        '"Byron, Ada",11,ab123,A,\n"Day, Cy",12,cd456,A,\n"Fox, Eve",13,ef789,A,\n',
        "moodle.zip": zipped({"Ada Byron_21_assignsubmission_file/hw2.ipynb": solved(name="hw2")}),
        "worksheet.csv": "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
        "Participant 21,Ada Byron,ab123@example.org,Submitted for grading,,100.00\n",
        "ef789.ipynb": solved(),
    }
    write_files(tmp_path, downloads)
    Reader("grade.md", clone).finish()
    for name in re.findall(r"`(grades/\S+)`", (GUIDES / "grade.md").read_text(encoding="utf-8")):
        assert (clone / name).is_file()
    found = marks(clone, "hw1")
    assert found["cd456"] == ("72", "graded")
    assert found["ef789"] == found["ab123"]
    assert float(marks(clone, "hw2")["ab123"][0]) > 80


@pytest.mark.sweep
def test_setting_an_exam(clone, tmp_path):
    Reader("set-an-exam.md", clone).finish()
    papers = [f"paper-00{number}.html" for number in (1, 2, 3, 4)]
    assert sorted(path.name for path in (tmp_path / "midterm").iterdir()) == ["key.html", *papers]


@pytest.mark.sweep
def test_adding_an_assignment(clone, tmp_path):
    reader = Reader("add-an-assignment.md", clone)
    reader.run_through("new")
    for block in (block for block in reader.blocks if block.info == "python"):
        name = block.content.splitlines()[0].removeprefix("# ")
        write_files(clone / "solutions/quiz", {name: block.content})
    reader.run_through("lab")

    quiz = tmp_path / "trial/exercises/quiz/quiz.ipynb"
    wrong = quiz.read_text().replace("raise NotImplementedError()", "return np.degrees(np.arctan(mu))")
    quiz.write_text(wrong)
    assert "the angle is in degrees" in reader.run_through("check", status=1)
    assert reader.steps == []


def run_lesson(path):
    lesson = nbformat.read(path, 4)
    NotebookClient(lesson, resources={"metadata": {"path": path.parent}}).execute()
    nbformat.write(lesson, path)
    return lesson.cells[-1].outputs[0].text


@pytest.mark.sweep
@pytest.mark.usefixtures("npm")
def test_adding_a_lesson(clone, tmp_path):
    reader, lesson = Reader("add-a-lesson.md", clone), "lessons/03b_tilting"
    cells = [new_markdown_cell(reader.block("markdown")), new_code_cell(reader.block("python"))]
    files = {"/tilts.csv": "20\n22\n", "/answers.md": "# Private", ".ipynb": notebook_of(*cells)}
    write_files(clone, {lesson + ending: content for ending, content in files.items()})
    Image.new("RGB", (60, 40), "teal").save(clone / lesson / "rig.png")
    assert run_lesson(clone / f"{lesson}.ipynb") == "mu = 0.38\n"
    outline = (clone / "course.toml").read_text(encoding="utf-8")
    unit = reader.block("toml")
    write_files(clone, {"course.toml": re.sub(r'lessons = \["01_.*\n', unit, outline)})
    if (ROOT / "build/downloads").is_dir():
        shutil.copytree(ROOT / "build/downloads", clone / "build/downloads")

    reader.finish()
    for copy in (tmp_path / "trial", tmp_path / "hand-out"):
        assert (copy / lesson / "rig.png").is_file()
        assert run_lesson(copy / f"{lesson}.ipynb") == "mu = 0.38\n"
    assert not (tmp_path / "hand-out" / lesson / "answers.md").exists()
    for name in (f"site/{lesson}.html", "slides/03b_tilting.html"):
        page = (clone / "build" / name).read_text(encoding="utf-8")
        picture = re.search(r'<img [^>]*alt="A block on a tilted board"[^>]*>', page)
        assert 'src="data:image/png' in picture[0]
    assert list((clone / "build/site").rglob("tilts.csv"))
    assert not list((clone / "build/site").rglob("answers.*"))
