"""How every check reads an answer, compares it, names the mistake and reports it.

Homework, practice, drills, personal sheets and the term project all report through this package.
It needs only NumPy.
"""

from .announcing import Measurements, announce, announce_doubt, announce_measurements, announce_sheet
from .comparing import close
from .mistakes import CANNOT_TELL, UNANSWERED, WRONG, CommonMistake, Mistake, diagnose, joined
from .reading import READING_KINDS, read_number, read_numbers, read_truth
from .reporting import NotYet, report, wording, wrap

__all__ = [
    "CANNOT_TELL",
    "READING_KINDS",
    "UNANSWERED",
    "WRONG",
    "CommonMistake",
    "Measurements",
    "Mistake",
    "NotYet",
    "announce",
    "announce_doubt",
    "announce_measurements",
    "announce_sheet",
    "close",
    "diagnose",
    "joined",
    "read_number",
    "read_numbers",
    "read_truth",
    "report",
    "wording",
    "wrap",
]
