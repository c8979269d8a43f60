"""The checks for the tabletop experiment. They judge the analysis, and never agreement with the theory."""

from .error_bars import q5
from .own_analysis import check_analysis
from .pictures import setup_picture
from .radius import q3
from .readings import q1
from .tilting import q2
from .turn import q4

__all__ = ["check_analysis", "q1", "q2", "q3", "q4", "q5", "setup_picture"]
