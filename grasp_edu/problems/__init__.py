"""Generated problems. Each generator turns a seed into a problem, for a drill, a sheet or an exam."""

from .drills import drill
from .problem import Ask, Problem
from .registry import Generator, generators

__all__ = ["Ask", "Generator", "Problem", "drill", "generators"]
