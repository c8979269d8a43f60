"""Writing one assignment's results into the gradebook and autograded/, but never over the teacher's marks."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbgrader import api

from ...errors import GraspError
from ..files import write_whole
from ..grading.master import Master
from ..grading.saved_run import Marked, Record, read_record, write_record
from ..running.outcome import Note
from ..running.slots import Slot
from .gradebook import Gradebook, Key


class AssignmentBook:
    def __init__(self, gradebook: Gradebook, master: Master) -> None:
        self._gradebook, self._master = gradebook, master
        self._book, self._db = gradebook.nbgrader, gradebook.nbgrader.db
        self._keys: dict[str, Key] = {}
        # Reloading every row after each commit is slow. `_rows` always rereads what Formgrader edits.
        self._db.expire_on_commit = False
        self._store_master()

    def folder(self, student: str) -> Path:
        return self._gradebook.folder(student, self._master.name)

    def _store_master(self) -> None:
        """Bring the gradebook up to date. Unlike nbgrader, allow cells to come and go after grading."""
        assignment = self._book.update_or_create_assignment(self._master.name)
        stored = {notebook.name: notebook for notebook in assignment.notebooks}
        for stem in sorted(stored.keys() | self._master.notebooks.keys()):
            notebook = stored.get(stem) or api.Notebook(name=stem, assignment=assignment)
            self._db.add(notebook)
            notebook.kernelspec = json.dumps(self._master.kernelspecs.get(stem, {}))
            self._store_cells(notebook, self._master.notebooks.get(stem, []))
            if stem not in self._master.notebooks:
                for row in [*notebook.submissions, notebook]:
                    self._db.delete(row)
        self._db.commit()
        self._db.expire_all()
        for submission in assignment.submissions:
            self._add_missing_rows(submission)
        self._db.commit()
        self._keys = {
            cell.id: (book.name, cell.name) for book in assignment.notebooks for cell in _marked_cells(book)
        }

    def store_times(self, times: dict[str, datetime | None]) -> None:
        """nbgrader keeps each submission's time in UTC."""
        self._db.expire_all()
        for submission in self._book.find_assignment(self._master.name).submissions:
            if submission.student_id in times:
                when = times[submission.student_id]
                submission.timestamp = when and when.astimezone(UTC).replace(tzinfo=None)
        self._db.commit()

    def current_fingerprint(self, student: str) -> str | None:
        """The fingerprint of the saved run, if the gradebook and Formgrader's copy still agree with it."""
        record = read_record(self.folder(student))
        if record is None:
            return None
        if record.failure:
            return record.fingerprint
        scores = {key: grade.auto_score for key, grade in self._rows(api.Grade, student).items()}
        agrees = bool(scores) and all(record.finding(*key).score == score for key, score in scores.items())
        shown = all((self.folder(student) / f"{stem}.ipynb").is_file() for stem in record.findings)
        return record.fingerprint if agrees and shown else None

    def save(self, student: str, marked: Marked) -> None:
        """The record is written last, so a submission that is interrupted here runs again."""
        record, folder = marked.record, self.folder(student)
        if grades := self._rows(api.Grade, student):
            self._update(student, grades, record, before=read_record(folder))
        elif not record.failure:
            self._insert(student, record)
        self._db.commit()
        for stem, notebook in marked.notebooks.items():
            write_whole(folder / f"{stem}.ipynb", json.dumps(notebook).encode())
        write_record(folder, record)

    def _insert(self, student: str, record: Record) -> None:
        """Add a new submission. Its rows go in together, which is many times quicker than one by one."""
        owner = self._db.get(api.Student, student) or api.Student(id=student)
        assignment = self._book.find_assignment(self._master.name)
        submission = api.SubmittedAssignment(assignment=assignment, student=owner)
        self._db.add(submission)
        for notebook in assignment.notebooks:
            own = api.SubmittedNotebook(notebook=notebook, assignment=submission)
            self._db.add(own)
            self._db.flush()
            grades, comments = [], []
            for cell in [*notebook.grade_cells, *notebook.task_cells]:
                score = record.finding(notebook.name, cell.name).score
                grades.append({"cell_id": cell.id, "auto_score": score, "needs_manual_grade": score is None})
            for cell in [*notebook.solution_cells, *notebook.task_cells]:
                comment = _automatic_comment(record, (notebook.name, cell.name))
                comments.append({"cell_id": cell.id, "auto_comment": comment})
            for table, rows in [(api.Grade, grades), (api.Comment, comments)]:
                if rows:
                    self._db.execute(
                        table.__table__.insert(), [row | {"notebook_id": own.id} for row in rows]
                    )

    def _update(self, student: str, grades: dict[Key, Any], record: Record, before: Record | None) -> None:
        if record.failure:
            record.notes.append(Note("The earlier score is cleared. Marks given by hand are kept."))
            record.findings = before.findings if before else {}  # to tell later which answers have changed
        for question in self._master.questions:
            answers = [(question.notebook, slot.name) for slot in question.slots if slot.is_answer]
            has_changed = before is not None and any(
                before.finding(*key).answer != record.finding(*key).answer for key in answers
            )
            for slot in question.slots:
                key = (question.notebook, slot.name)
                if slot.points is None or key not in grades:
                    continue
                grade = grades[key]
                grade.auto_score = None if record.failure else record.finding(*key).score
                if grade.manual_score is None:
                    grade.needs_manual_grade = grade.auto_score is None
                elif has_changed:
                    grade.needs_manual_grade = True
        for key, comment in self._rows(api.Comment, student).items():
            comment.auto_comment = _automatic_comment(record, key)

    def _rows(self, table: Any, student: str) -> dict[Key, Any]:
        rows = (
            self._db.query(table)
            .join(api.SubmittedNotebook, table.notebook_id == api.SubmittedNotebook.id)
            .join(api.SubmittedAssignment, api.SubmittedNotebook.assignment_id == api.SubmittedAssignment.id)
            .filter(api.SubmittedAssignment.student_id == student, table.cell_id.in_(self._keys))
        )
        return {self._keys[row.cell_id]: row for row in rows.populate_existing()}

    def _store_cells(self, notebook: api.Notebook, slots: list[Slot]) -> None:
        wanted: dict[tuple[type, str], dict] = {}
        for slot in slots:
            if not slot.name:
                continue
            kind = {"cell_type": "code" if slot.released.is_code else "markdown"}
            if slot.points is not None:
                table = api.TaskCell if slot.is_task else api.GradeCell
                wanted[table, slot.name] = kind | {"max_score": slot.points}
            if slot.is_answer:
                wanted[api.SolutionCell, slot.name] = {}
            checksum = slot.metadata["nbgrader"].get("checksum")
            source = {"locked": slot.is_fixed, "source": slot.source, "checksum": checksum}
            wanted[api.SourceCell, slot.name] = kind | source
        cells = [*_marked_cells(notebook), *notebook.source_cells]
        stored = {(type(cell), cell.name): cell for cell in cells}
        for key in stored.keys() - wanted.keys():
            self._remove(stored[key])
        for (table, name), values in wanted.items():
            cell = stored.get((table, name)) or table(name=name, notebook=notebook)
            for column, value in values.items():
                setattr(cell, column, value)
            self._db.add(cell)

    def _remove(self, cell: Any) -> None:
        grades = self._db.query(api.Grade).filter_by(cell_id=cell.id).all()
        comments = self._db.query(api.Comment).filter_by(cell_id=cell.id).all()
        by_hand = [row for row in grades if row.manual_score is not None or row.extra_credit]
        by_hand += [row for row in comments if row.manual_comment]
        if by_hand:
            raise GraspError(
                f"The master no longer has the cell {cell.name}, where you marked or commented on "
                f"{by_hand[0].student.id}'s work. Put the cell back, or clear those marks in Formgrader."
            )
        for row in [*grades, *comments, cell]:
            self._db.delete(row)

    def _add_missing_rows(self, submission: api.SubmittedAssignment) -> None:
        handed_in = {row.notebook_id: row for row in submission.notebooks}
        for notebook in submission.assignment.notebooks:
            own = handed_in.get(notebook.id) or api.SubmittedNotebook(
                notebook=notebook, assignment=submission
            )
            self._db.add(own)
            for table, rows, cells in [
                (api.Grade, own.grades, notebook.grade_cells + notebook.task_cells),
                (api.Comment, own.comments, notebook.solution_cells + notebook.task_cells),
            ]:
                for missing in {cell.id for cell in cells} - {row.cell_id for row in rows}:
                    self._db.add(table(cell_id=missing, notebook=own))


def _automatic_comment(record: Record, key: Key) -> str | None:
    notebook, cell = key
    finding = record.findings.get(notebook, {}).get(cell)
    return "No response." if finding and not finding.answered else None


def _marked_cells(notebook: api.Notebook) -> list[api.BaseCell]:
    """The cells that can have a grade or a comment."""
    return [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
