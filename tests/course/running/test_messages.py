"""Messages cross whole, and whatever else a student's process writes is refused."""

import json
import math

from hypothesis import given, settings
from hypothesis import strategies as st

from grasp_edu._calls import Failure
from grasp_edu.course.running.messages import CellReport, Returned, decode, encode
from grasp_edu.course.running.outcome import read_outcome
from grasp_edu.feedback.announcing import Judgement, SheetUsed
from tests.cases import repeats

QUICK = settings(max_examples=repeats(100), derandomize=True, deadline=None)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.text(max_size=4), parts, max_size=2),
    max_leaves=5,
)


@QUICK
@given(st.text(), st.binary())
def test_a_report_arrives_as_it_was_sent(text, picture):
    text += "\n\ud800"  # half of a character, which a cell can print
    report = CellReport(
        printed=text,
        pictures=[(picture, text)],
        judgements=[Judgement("check", text, "lesson 01", (text,))],
        sheet=SheetUsed(text, text),
    )
    assert decode(encode(report)) == report
    assert encode(report).count(b"\n") == 1


def test_numbers_that_json_lacks_arrive():
    sent = Returned(["plain", [math.inf, 10**40]], Failure("ValueError", "no", "x = 1"))
    assert decode(encode(sent)) == sent


@QUICK
@given(st.dictionaries(st.sampled_from(CellReport.__struct_fields__), JSON, max_size=2))
def test_a_malformed_report_is_refused_or_can_be_read(fields):
    report = decode(json.dumps({"type": "CellReport", **fields}).encode())
    assert report is None or isinstance(read_outcome(report).printed, str)


def test_other_lines_are_refused():
    lines = [b"", b"\xff", b"null", b'{"type": "Other"}', b'{"type": "CellReport", "error": 1}', b"[" * 10**5]
    assert [decode(line) for line in lines] == [None] * len(lines)
