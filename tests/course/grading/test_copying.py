"""Similar work: what is listed, what is not, and what the report does with it."""

import json
import random
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from benchmarks.made_up_class import ESSAY, disguised, honest, made_up_class
from grasp_edu.course.grading.copying import comparison, passages
from grasp_edu.course.grading.copying.matching import aligned
from grasp_edu.course.grading.copying.tokens import symbols_of
from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.saved_run import Record, read_record, write_record
from grasp_edu.course.notebooks import parse_cells
from grasp_edu.course.running.findings import Finding
from tests.cases import ROOT
from tests.course.grading.classroom import after, answered, grade, new_course, write_files

LESSONS = sorted(ROOT.glob("lessons/0[123]*.ipynb"))
STORY = (
    "Picture two baskets holding equally many plums. Tipping both onto one table gives a heap, and counting "
    "that heap basket by basket means adding, whereas counting matched couples means doubling. Nobody ate "
    "any plums meanwhile, so either tally must reach precisely one total."
)
HELPER = """
def bisect(function, low, high, tolerance=1e-9):
    history = {"low": [low], "high": [high]}
    while high - low > tolerance * max(1, abs(low)):
        middle = low + (high - low) / 2
        if function(middle) * function(low) <= 0:
            high = middle
            history["high"].append(middle)
        else:
            low = middle
            history["low"].append(middle)
        if len(history["low"]) + len(history["high"]) > 500:
            raise RuntimeError("stuck")
    widths = [b - a for a, b in zip(history["low"], history["high"]) if b > a]
    assert not widths or widths[-1] <= widths[0]
    return {"root": low / 2 + high / 2, "steps": len(widths), "error": high - low}
"""


@pytest.fixture(scope="module")
def hw1():
    return load_master(ROOT, "hw1")


def evidence(master, students, lessons=LESSONS):
    compared = comparison.Comparison(master, lessons)
    for number, answers in enumerate(students):
        findings = {cell: Finding(answer=text, answered=True) for cell, text in answers.items()}
        compared.add(comparison.Author(str(number), ""), Record("", findings={"hw1": findings}))
    return {tuple(int(student.id) for student in pair.students): pair for pair in compared.evidence()}


def coders(count):
    students = made_up_class(3, count, copies_of_each=0).students
    return [{cell: text for cell, text in answers.items() if cell != ESSAY} for answers in students]


def test_names_layout_and_comments_change_no_symbol():
    rng = random.Random(0)
    for _ in range(20):
        for cell, code in honest(rng).items():
            if cell != ESSAY:
                assert list(symbols_of(disguised(code, 2, rng), True)) == list(symbols_of(code, True))
    assert list(symbols_of("a = b + 1", True)) != list(symbols_of("a = b - 1", True))


def test_a_moved_run_is_aligned_once():
    here, there = aligned(
        symbols_of("red green blue cat dog", False), symbols_of("cat dog red green blue", False), 2
    )
    assert sorted(zip(here, there, strict=True)) == [(0, 2), (1, 3), (2, 4), (3, 0), (4, 1)]


@pytest.mark.parametrize("size", [2, 6, 40])
def test_disguised_code_is_listed_and_nothing_else(hw1, size):
    students = coders(size)
    students[-1] = {cell: disguised(code, 3, random.Random(1)) for cell, code in students[0].items()}
    assert list(evidence(hw1, students)) == [(0, size - 1)]


@pytest.mark.parametrize("size", [4, 40])
@pytest.mark.parametrize(("cell", "text"), [(ESSAY, STORY), ("hw1-q7-answer", HELPER)])
def test_a_ring_of_four_with_one_answer_gives_its_six_pairs(hw1, size, cell, text):
    students = coders(size)
    for answers in students[:4]:
        answers[cell] = text
    assert set(evidence(hw1, students)) == {(a, b) for b in range(4) for a in range(b)}


def test_the_stub_and_comments_are_never_marked(hw1):
    code = "def bracket_fingers(loads):" + HELPER.replace("\n", "  # remark\n    ")
    (pair,) = evidence(hw1, [{"hw1-q7-answer": code}] * 2).values()
    marked = "".join(text for text, is_shared in pair.sides[0][0].pieces if is_shared)
    assert "tolerance" in marked and "bracket_fingers" not in marked and "remark" not in marked


def test_what_half_the_class_wrote_is_left_out(hw1):
    students = coders(40)
    for answers in students[::2]:
        answers |= {ESSAY: STORY, "hw1-q7-answer": HELPER}
    assert not evidence(hw1, students)


@pytest.mark.parametrize("is_code", [True, False])
def test_what_a_lesson_supplies_is_left_out(hw1, is_code):
    cells = [cell.source for cell in parse_cells(LESSONS[0].read_bytes(), "") if cell.is_code == is_code]
    text = "\n".join(cells)[:4000]
    students = [{"hw1-q7-answer" if is_code else ESSAY: text}] * 2
    assert evidence(hw1, students, lessons=[])
    assert not evidence(hw1, students)


def test_the_masters_own_code_is_no_evidence(hw1):
    answers = {s.name: s.solved for s in hw1.notebooks["hw1"] if s.is_answer and s.released.is_code}
    assert not evidence(hw1, [answers] * 3)


@pytest.mark.parametrize(
    "students", [[], [{ESSAY: STORY}], [{}, {}], [{ESSAY: "No."}] * 2, [{ESSAY: "?"}] * 2]
)
def test_too_little_to_compare(hw1, students):
    assert not evidence(hw1, students)


def test_personal_sheets_are_not_compared(hw1):
    assert not evidence(replace(hw1, name="own1"), [{ESSAY: STORY}] * 2)


def test_any_text_is_shown_whole_up_to_the_limit(hw1):
    rng = random.Random(0)
    bits = [*"'\"#.\n\\()[]=+-*<&μ²٣ ", "1e999", "for", "x", "plum ", "fig ", "pear "]
    for _ in range(5):
        noise = "".join(rng.choices(bits, k=20_000))
        answers = {ESSAY: STORY + noise, "hw1-q7-answer": HELPER.strip() + noise}
        (pair,) = evidence(hw1, [answers] * 2, lessons=[]).values()
        shown = {"".join(text for text, _ in side.pieces) for sides in pair.sides for side in sides}
        assert shown == {text[: passages.MAX_CHARACTERS] for text in answers.values()}


def test_later_pairs_are_named_without_their_work(hw1, monkeypatch):
    monkeypatch.setattr(comparison, "SIDE_BY_SIDE", 2)
    pairs = evidence(hw1, [{ESSAY: STORY}] * 3).values()
    assert [bool(pair.sides) for pair in pairs] == [True, True, False]


def test_a_record_from_before_added_work_was_kept_still_opens(tmp_path):
    write_record(tmp_path, Record("old"))
    saved = json.loads((tmp_path / "grasp-edu.json").read_text())
    del saved["added"]
    write_files(tmp_path, {"grasp-edu.json": saved})
    assert read_record(tmp_path) == Record("old")


def test_the_report_alone_shows_the_pairs_folded_and_inert(tmp_path):
    course, markup = new_course(tmp_path), "</pre><script>alert(1)</script>"
    files = {
        "ana/sums.ipynb": answered(why=f"{STORY} {markup}"),
        "ben/sums.ipynb": answered(why=STORY.upper()),
        "cy/sums.ipynb": after(answered(), "root", HELPER),
        "di/sums.ipynb": answered(),
        "di/tools.py": disguised(HELPER, 3, random.Random(0)),
        "eve/sums.ipynb": answered(),
    }
    run = grade(course, write_files(tmp_path / "class", files))
    report = (run.out / "report.html").read_text(encoding="utf-8")
    page = BeautifulSoup(report, "html.parser")
    pairs = {tuple(link.text for link in pair.select("th a")): pair for pair in page.select("#similar .pair")}
    assert set(pairs) == {("ana", "ben"), ("cy", "di")}
    assert markup in pairs["ana", "ben"].text and not page.select("script, details[open]")
    assert "plums" in pairs["ana", "ben"].mark.text
    assert [title.text for title in pairs["cy", "di"].select("td small")] == ["Added code cells", "tools.py"]

    assert len({(row["score"], row["status"], row["note"]) for row in run.rows.values()}) == 1
    assert not any("alike" in run.page(student) for student in run.rows)
    assert "0 run now" in grade(course, tmp_path / "class").said
    assert (run.out / "report.html").read_text(encoding="utf-8") == report
