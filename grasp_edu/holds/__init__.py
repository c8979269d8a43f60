"""What frictionless contacts do to a part: locate it, hold it, cage it, or leave it some play.

Lessons 10 and 11 use these functions, all of which ignore a grasp's friction. Twists and poses are
``(x, y, angle * length)``. A part is *held* if it is in form closure, which is a first-order test. If it is
not held, a motion can start, but curvature or a cage may still keep the part from leaving.

An arrangement may have 100 contacts, or 16 in `fit_conditions` and `fit_rate`. One call may make
1,000,000 random trials. If a solver fails, `curvature_test` and `seat` raise `SolverError`.

>>> from grasp_edu import holds
>>> g, square = holds.arrangement("twin")
>>> answers = holds.four_questions(g, clearance=50e-6)
>>> answers.rank, len(answers.candidates), answers.hold.status, answers.poses.bounded
(3, 0, 'closed', True)
"""

from .cage import cage_area
from .coupling import maxwell_coupling
from .curvature import CurvatureTest, curvature_test, penetration
from .fit import Seat, fit_conditions, seat
from .gallery import GALLERY, Arrangement, arrangement, dovetail
from .motions import clamp_holds, contact_rows
from .poses import PoseSet, pose_set
from .rates import fit_rate, hold_rate
from .report import Answers, four_questions
from .touching import contacts_between

__all__ = [
    "GALLERY",
    "Answers",
    "Arrangement",
    "CurvatureTest",
    "PoseSet",
    "Seat",
    "arrangement",
    "cage_area",
    "clamp_holds",
    "contact_rows",
    "contacts_between",
    "curvature_test",
    "dovetail",
    "fit_conditions",
    "fit_rate",
    "four_questions",
    "hold_rate",
    "maxwell_coupling",
    "penetration",
    "pose_set",
    "seat",
]
