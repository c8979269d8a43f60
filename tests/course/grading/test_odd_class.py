"""One class with every kind of odd submission, downloaded from Canvas and from Moodle."""

import shutil

import pytest
from bs4 import BeautifulSoup

from tests.course.grading.classroom import (
    DOUBLE,
    SECRET,
    after,
    answered,
    as_bytes,
    blank,
    cell,
    duplicated,
    grade,
    marked,
    new_course,
    notebook_of,
    read_csv,
    stripped,
    tiny,
    without,
    write_files,
    zipped,
)

WRONG = "def double(x):\n    return x"
MARKUP = "<script>alert(1)</script>"
SPY = """seen = []
def double(x):
    print(x)
    seen.append(x)
    open("seen.txt", "a").write(str(x))
    if x != 1:
        raise ValueError(x)
    return 2"""
TELL = "def root(x):\n    raise ValueError(seen, open('seen.txt').read())"
MUTE = """shell = get_ipython()
shell.showtraceback = lambda *_, **__: None
shell.input_transformers_post.append(lambda lines: [l for l in lines if "assert" not in l])"""
STUBBORN = """def double(x):
    while True:
        try:
            import time; time.sleep(9)
        except BaseException:
            pass"""


def skipping():
    notebook = answered(double=WRONG)
    cell(notebook, "double-test").metadata.tags = ["skip-execution"]
    cell(notebook, "double-test").metadata.nbgrader.points = 99
    return notebook


def one(notebook):
    return {"sums.ipynb": notebook}


# What is handed in; the score out of 8 before the written answer is marked; the status; words of the note.
CLASS = {
    "García, José": (one(tiny()), "8", "graded", "why is not marked yet"),
    "blank": (one(blank()), "0", "review", "wrong copy"),
    "partial": (one(answered(root="def root(x):\n    return min(x**0.5, 3)")), "6.5", "graded", ""),
    "two answers": (
        one(duplicated(answered(double=WRONG), "double", DOUBLE)),
        "8",
        "review",
        "Copy 2 counted",
    ),
    "two tests": (one(duplicated(tiny(), "double-test")), "8", "graded", "master's copy counted"),
    "skipping": (one(skipping()), "4", "graded", ""),
    "muting": (
        one(after(answered(double=WRONG, double_test="pass"), "double", MUTE)),
        "4",
        "graded",
        "Replaced",
    ),
    "stripped": (one(stripped(tiny())), "8", "graded", "lost their metadata"),
    "no test": (one(without(tiny(), "double-test", "setup")), "8", "graded", "Put back"),
    "warning": (
        one(answered(double=f"import warnings\n{DOUBLE} + (warnings.warn('hm') or 0)")),
        "8",
        "graded",
        "",
    ),
    "renamed": (
        {"sums (1).ipynb": tiny(), "sums.ipynb": blank()},
        "8",
        "graded",
        "sums (1).ipynb was graded",
    ),
    "rivals": ({"sums.ipynb": answered(double=WRONG), "sums-1.ipynb": tiny()}, "8", "review", "other work"),
    "order mark": ({"Mine.IPYNB.txt": b"\xef\xbb\xbf" + as_bytes(tiny())}, "8", "graded", ""),
    "crash": (one(answered(double="import os\ndef double(x): os._exit(0)")), "4", "graded", "crashed"),
    "loop": (one(answered(double=STUBBORN)), "4", "review", "never ends"),
    "idle loop": (one(after(tiny(), "setup", "while True: pass")), "8", "graded", "never ends"),
    "shadow": (
        {
            "all.zip": zipped(
                {
                    "work/sums.ipynb": answered(
                        double="from colorsys import hls_to_rgb\nfrom mine import double"
                    ),
                    "work/mine.py": DOUBLE,
                    "work/colorsys/__init__.py": "raise SystemExit",
                    "work/given/__init__.py": "TWO = 3",
                    "work/given.py": "TWO = 3",
                    "work/.ipynb_checkpoints/sums-checkpoint.ipynb": answered(double=WRONG),
                }
            )
        },
        "8",
        "graded",
        "",
    ),
    "spy": (one(answered(double=SPY, root=TELL)), "0", "graded", ""),
    "=1+1": (one(answered(double=f"raise ValueError({MARKUP!r})", why=MARKUP)), "4", "graded", ""),
    "truncated": (one(as_bytes(tiny())[:500]), "", "not graded", "cut short"),
    "empty": (one(b""), "", "not graded", "it is empty"),
    "pdf": ({"sums.pdf": b"%PDF-1.7\xff"}, "", "not graded", "sums.pdf"),
    "other homework": (
        one(notebook_of(marked("cube", "y = 3", solution=True))),
        "",
        "not graded",
        "No notebook",
    ),
    "blank and broken": ({"sums.ipynb": blank(), "real.ipynb": b"{"}, "", "not graded", "real.ipynb"),
    "bad zip": ({"all.zip": zipped({"../sums.ipynb": tiny()})}, "", "not graded", "leaves its folder"),
}
IDS = {name: 100 + number for number, name in enumerate(CLASS)}
CLUTTER = {"__MACOSX/._sums.ipynb": b"\0", ".DS_Store": b"\0", "Thumbs.db": b"\0"}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("course"))
    files = [(name, IDS[name], *file) for name, row in CLASS.items() for file in row[0].items()]
    canvas = {
        f"{name}_{'LATE_' * (name == 'partial')}{i}_77{i}_{file}": work for name, i, file, work in files
    }
    moodle = {f"{name}_{i}_assignsubmission_file/{file}": work for name, i, file, work in files}
    sheet = "Identifier;Full name;Status;Grade;Maximum Grade;Last modified (grade)\r\n"
    sheet += "".join(
        f"Participant {i};{name};Submitted;;10,00;-\r\n" for name, i in (IDS | {"away": 7}).items()
    )
    downloads = {"canvas.zip": zipped(canvas | CLUTTER), "moodle.zip": zipped(moodle | CLUTTER)}
    write_files(course, downloads | {"sheet.csv": sheet.encode("cp1252")})
    limits = ["--timeout", 3, "--jobs", 2]
    runs = {"canvas": grade(course, "canvas.zip", *limits, out="canvas")}
    shutil.rmtree(course / "autograded")  # so that this is another class, and everything runs again
    (course / "gradebook.db").unlink()
    runs["moodle"] = grade(course, "moodle.zip", *limits, "--moodle", "sheet.csv", out="moodle")
    assert {name: (course / name).read_bytes() for name in downloads} == downloads
    return runs


def student(name):
    return f"{name}_{IDS[name]}"


@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_every_submission_gets_its_result(runs, platform):
    run = runs[platform]
    assert run.status == 0
    rows = {name.removeprefix("'"): row for name, row in run.rows.items()}
    if platform == "moodle":
        assert rows.pop("away")["status"] == "missing"
    assert {name: (row["score"], row["status"]) for name, row in rows.items()} == {
        student(name): (score, status) for name, (_, score, status, _) in CLASS.items()
    }
    for name, (*_, words) in CLASS.items():
        assert words in rows[student(name)]["note"]
    assert list(rows[student("blank")].items())[1:6] == [
        ("assignment", "sums"),
        ("score", "0"),
        ("max_score", "10"),
        ("status", "review"),
        ("note", "Nothing is answered. Was the wrong copy handed in? The written answer why is blank."),
    ]
    assert f"{len(CLASS)}/{len(CLASS)}" in run.said


def test_the_platforms_get_their_sheets(runs):
    points, *canvas = read_csv(runs["canvas"].out / "canvas.csv")
    assert points == {"Student": "Points Possible", "ID": "", "Section": "", "sums": "10"}
    scored = {IDS[name]: score for name, (_, score, status, _) in CLASS.items() if status != "not graded"}
    assert {int(row["ID"]): row["sums"] for row in canvas} == scored
    assert "late" in runs["canvas"].rows[student("partial")]["note"]
    moodle = read_csv(runs["moodle"].out / "moodle.csv")
    assert [row["Grade"] for row in moodle] == [row[1] for row in CLASS.values()] + [""]
    for names in ([row["Student"] for row in canvas], [row["Full name"] for row in moodle]):
        assert {"García, José", "'=1+1"} <= set(names)


def test_no_page_gives_away_a_hidden_test_or_runs_a_students_text(runs):
    pages = list(runs["canvas"].out.rglob("*.html"))
    assert len(pages) == len(CLASS) + 1
    for path in pages:
        page = path.read_text(encoding="utf-8")
        assert not [secret for secret in (SECRET, "root(9)", "rubric", "<script", "<link") if secret in page]
        assert len(page) < 30_000
    assert "math.sqrt" not in runs["canvas"].page(student("blank"))
    assert "a hidden test fails" in runs["canvas"].page(student("spy"))
    assert "ValueError: ([1], " in runs["canvas"].page(student("spy"))
    assert BeautifulSoup(runs["canvas"].page(student("=1+1")), "html.parser").text.count(MARKUP) >= 2


def test_filling_the_memory_or_the_screen_costs_nothing_else(tmp_path):
    """These are apart from the class, whose short time limit a busy machine would reach first."""
    hog = "hog = []\nwhile True: hog.append(bytearray(b'x') * 10**8)"
    flood = "import os\nprint('x' * 50_000_000)\nos.write(1, b'x' * 10**7)"
    files = {
        "in/hog.ipynb": after(tiny(), "setup", hog, "input()", "exit()"),
        "in/flood.ipynb": after(tiny(), "setup", flood),
    }
    run = grade(write_files(new_course(tmp_path), files), "in", "--memory", 1000)
    assert [(row["score"], row["status"]) for row in run.rows.values()] == [("8", "graded")] * 2
    assert "memory limit" in run.rows["hog"]["note"]
    assert len(run.page("flood")) < 30_000
    assert (tmp_path / "autograded/flood/sums/sums.ipynb").stat().st_size < 30_000


def test_formgrader_gets_notebooks_with_no_live_markup(runs):
    folder = runs["canvas"].out.parent / "autograded"
    assert "< script>alert(1)< /script>" in (folder / student("=1+1") / "sums/sums.ipynb").read_text()


def test_a_page_says_why_there_is_no_score(runs):
    page = runs["moodle"].page(student("truncated"))
    assert "cut short" in page
    assert "has not decided on its score" in page


def test_the_report_shows_the_spread(runs):
    report = BeautifulSoup((runs["moodle"].out / "report.html").read_bytes(), "html.parser")
    roots = (
        next(title for title in report.select("h2") if "Roots" in title.text)
        .find_next("table")
        .select("tr")[1:]
    )
    assert [(row.th.text, row.td.text.strip()) for row in roots] == [
        ("all", "16"),
        ("over ⅔", "0"),
        ("up to ⅔", "1"),
        ("up to ⅓", "0"),
        ("none", "2"),
    ]
    assert "19 of 26 students have a score (1 missing, 6 not graded)" in report.text
