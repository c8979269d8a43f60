"""The checks for homework 6: catching a CubeSat."""

from .bad_pose import q3
from .design import q6
from .exit_time import q2
from .mission import review
from .pad import q5
from .side import q1
from .window import q4

__all__ = ["q1", "q2", "q3", "q4", "q5", "q6", "review"]
