"""Turning what a notebook's cells did into points, diagnoses and notes."""

import math
import re
from dataclasses import asdict, dataclass, field
from typing import Any

from .align import Step
from .engine import NotebookRun
from .outcome import Note, Outcome, points_of
from .python_source import bound_names, used_names
from .slots import Slot

UNEXPLAINED = "a wrong result"
# nbgrader gives full marks to a test that ends in False, a NumPy value, NaN or a negative number.
_DOUBTFUL_VALUE = re.compile(r"False$|np\.|nan$|-\d")


@dataclass
class Finding:
    """One answer or test. All of it may be shown to the student."""

    #: None if it is for the teacher to mark.
    score: float | None = None
    answer: str = ""
    answered: bool = False
    #: What the visible check printed, raised and drew. A picture is its base64 PNG and its description.
    printed: str = ""
    diagnosis: str = ""
    pictures: list[tuple[str, str]] = field(default_factory=list)
    #: Kinds of mistake.
    visible_kinds: list[str] = field(default_factory=list)
    hidden_kinds: list[str] = field(default_factory=list)
    lesson: str = ""
    #: On a personal sheet: its id, and the student's own problem worked out, with its picture.
    sheet_id: str | None = None
    worked: str = ""
    worked_pictures: list[tuple[str, str]] = field(default_factory=list)
    #: The fields of the `Measurements` that the test announced, for the class report.
    measurements: dict[str, Any] | None = None


class Assessment:
    """What one run is worth. ``models`` holds what each test did on the master's own solution.

    Throughout, ``seen`` is the outcome of a cell's visible part, and ``unseen`` includes its hidden part.
    """

    def __init__(self, run: NotebookRun, models: dict[str, Outcome]) -> None:
        self._run = run
        self.findings: dict[str, Finding] = {}
        self.notes: list[Note] = []
        #: What went wrong in each of the student's own cells that failed.
        self.errors: list[tuple[str, str]] = []
        for index, (step, seen, unseen) in enumerate(zip(run.steps, run.visible, run.hidden, strict=True)):
            if step.slot and step.is_test:
                self._assess_test(index, step.slot, seen, unseen, models.get(step.name, unseen))
                continue
            if step.slot and step.slot.is_answer:
                self._assess_answer(step, step.slot)
            is_stub = step.slot and step.slot.is_answer and not step.answered
            if seen.error and not seen.fatal and not is_stub:
                self.errors.append((step.name, seen.error))
        self._note_stops()
        self._note_sheet_ids()

    @property
    def lacks_id(self) -> bool:
        return any(finding.sheet_id == "" for finding in self.findings.values())

    @property
    def lost_points(self) -> bool:
        tests = (step.slot for step in self._run.steps if step.slot and step.is_test)
        return any(self.findings[slot.name].score != slot.points for slot in tests)

    def _assess_answer(self, step: Step, slot: Slot) -> None:
        is_blank = slot.points is not None and not step.answered and not step.missing
        self.findings[slot.name] = Finding(0.0 if is_blank else None, step.cell.source, step.answered)
        if is_blank:
            self.notes.append(Note(f"The written answer {slot.name} is blank."))

    def _assess_test(self, index: int, slot: Slot, seen: Outcome, unseen: Outcome, model: Outcome) -> None:
        score = self._confirmed(slot, self._score(slot, unseen, model))
        finding = Finding(score, lesson=model.judgements[0].lesson if model.judgements else "")
        self.findings[slot.name] = finding
        if slot.name in self._run.in_judge:
            self._record_sheet(index, finding, unseen)
            self._record_measurements(finding, unseen, model)
        if name := self._run.early.get(slot.name):
            self.notes.append(
                Note(f"{slot.name} needs {name}, which is defined below it. It was run at the end.")
            )
        if unseen.doubt and not unseen.broken:
            self._flag(f"{slot.name}: {unseen.doubt}", private=True)
        if finding.score == slot.points and not seen.error:
            return
        self._note_doubts(index, slot, seen, unseen)
        if seen.error:
            _describe_visible_failure(finding, seen)
        elif unseen.broken:
            finding.hidden_kinds = ["the test itself failed, which is for your teacher to mark"]
        elif unseen.fatal:
            finding.hidden_kinds = ["the code was stopped"]
        else:
            finding.hidden_kinds = self._hidden_kinds(slot, unseen, model)

    def _record_sheet(self, index: int, finding: Finding, unseen: Outcome) -> None:
        """A worked problem on a personal sheet takes its picture from the last locked cell above the test."""
        if unseen.sheet_id is None:
            return
        finding.sheet_id, finding.worked = unseen.sheet_id, unseen.worked
        above = zip(self._run.steps[:index], self._run.visible[:index], strict=True)
        drawn = [outcome.pictures for step, outcome in above if step.is_given]
        if drawn and finding.worked:
            finding.worked_pictures = drawn[-1]

    def _record_measurements(self, finding: Finding, unseen: Outcome, model: Outcome) -> None:
        if not unseen.measurements:
            return
        finding.measurements = asdict(unseen.measurements)
        readings = sorted(unseen.measurements.readings)
        if readings and model.measurements and readings == sorted(model.measurements.readings):
            self._flag("The measurements are those of the master's own example.", private=True)

    def _hidden_kinds(self, slot: Slot, unseen: Outcome, model: Outcome) -> list[str]:
        """The kinds of mistake that the student may be told about, after a hidden test has failed."""
        kinds = [judgement.kind for judgement in unseen.judgements if judgement.kind]
        if slot.name not in self._run.in_judge:
            # In the student's process, an answer could forge a verdict whose text reveals a hidden case.
            declared = {kind for judgement in model.judgements for kind in judgement.declared}
            kinds = [kind if kind in declared else UNEXPLAINED for kind in kinds]
        return list(dict.fromkeys(kinds)) or ["a hidden test fails"]

    def _score(self, slot: Slot, outcome: Outcome, model: Outcome) -> float:
        if outcome.error:
            return 0.0
        points = points_of(outcome, slot)
        if points is None:
            self._flag(f"{slot.name} gave more points than it has, so it scores 0.")
            return 0.0
        checks_run = {judgement.method for judgement in outcome.judgements}
        checks_expected = {judgement.method for judgement in model.judgements}
        if points and checks_expected - checks_run:
            self._flag(f"The course's checks did not run in {slot.name}, so it scores 0.")
            return 0.0
        if outcome.value != model.value and _DOUBTFUL_VALUE.match(outcome.value):
            self._flag(
                f"{slot.name} ends in a value that nbgrader counts as full marks, but it is not the master's."
            )
        return points

    def _confirmed(self, slot: Slot, points: float) -> float:
        """A pass can be faked beside the student's code, so the referee must have seen it too."""
        repeated = self._run.repeated.get(slot.name)
        if repeated is None:
            return points
        confirmed = points_of(repeated, slot) or 0.0
        if confirmed >= points or math.isclose(confirmed, points):
            if points and slot.name in self._run.trusting_objects:  # its methods could agree to anything
                self._flag(
                    f"{slot.name} relies on the methods of the student's own object, where the master "
                    "gives a plain value. It keeps its points, but read the answer.",
                    private=True,
                )
            return points
        if repeated.broken or repeated.fatal or repeated.doubt:
            self._flag(
                f"{slot.name} keeps its points, but they could not be confirmed outside the student's "
                f"process, so read the answer. {(repeated.doubt or repeated.error)[:300]}",
                private=True,
            )
            return points
        self._flag(
            f"{slot.name} earned {points:g} in the student's process, where a pass can be faked, but only "
            f"{confirmed:g} outside it. The lower mark counts. {repeated.error[:300]}".strip(),
            private=True,
        )
        return confirmed

    def _note_doubts(self, index: int, slot: Slot, seen: Outcome, unseen: Outcome) -> None:
        """Say why lost points may not be the answer's fault."""
        later = [step for step in self._run.steps[index + 1 :] if step.cell.is_code and not step.is_test]
        defined = {name for step in later for name in bound_names(step.cell.source)}
        tried_again = {name for step in later if not step.slot for name in bound_names(step.cell.source)}
        if unseen.missing in defined and slot.name not in self._run.in_judge:
            self._flag(
                f"{slot.name} needs {unseen.missing}, which is defined only below it.", private=not seen.error
            )
        elif unseen.broken:
            self._flag(
                f"{slot.name} itself broke, so its 0 may be unfair: {unseen.error[:300]}", private=True
            )
        elif rivals := sorted(tried_again & self._run.asked & used_names(slot.source)):
            self._flag(f"{rivals[0]} is defined again below its test. The version above the test counted.")

    def _note_stops(self) -> None:
        for step, outcome in zip(self._run.steps, self._run.hidden, strict=True):
            if outcome.fatal and not outcome.broken:
                # The student's own machine may be faster, or have more memory.
                is_doubtful = outcome.at_limit and self.lost_points
                self.notes.append(Note(f"In {step.name}: {outcome.error}", review=is_doubtful))

    def _note_sheet_ids(self) -> None:
        ids = {finding.sheet_id for finding in self.findings.values() if finding.sheet_id}
        if self.lacks_id:
            self._flag("The notebook has no id, so it was judged against the example's numbers.")
        if len(ids) > 1:
            self._flag(f"The id changes within the sheet: {', '.join(sorted(ids))}.")

    def _flag(self, text: str, *, private: bool = False) -> None:
        if (note := Note(text, review=True, private=private)) not in self.notes:
            self.notes.append(note)


def _describe_visible_failure(finding: Finding, seen: Outcome) -> None:
    finding.printed, finding.pictures = seen.printed, seen.pictures
    # The feedback page ends with a link to the lesson, in place of these words.
    finding.diagnosis = seen.error.removesuffix(f"See {finding.lesson}.").strip()
    if kinds := [judgement.kind for judgement in seen.judgements if judgement.kind]:
        finding.visible_kinds = kinds
    elif seen.error.startswith("NotImplementedError"):
        finding.visible_kinds = ["not answered"]
    else:
        finding.visible_kinds = ["the code was stopped" if seen.fatal else "a visible test fails"]
