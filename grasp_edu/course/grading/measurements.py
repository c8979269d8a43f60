"""The measurements of a whole class, for the class report's chart of them against the model.

A teacher's test hands them over with `grasp_edu.feedback.announce_measurements`.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...feedback import Measurements
from .saved_run import Record

_MOST_INTERVALS = 8


class Axis:
    """Round ticks that span some values, and the place of any value between two pixels."""

    def __init__(self, values: Iterable[float], start: float, end: float) -> None:
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        least_step = (high - low or abs(high) or 1) / _MOST_INTERVALS
        power = 10 ** math.floor(math.log10(least_step))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least_step)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        self.ticks = [count * step for count in range(first, last + 1)]
        self.start, self.end = start, end

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


@dataclass
class MeasurementSeries:
    """What the class measured for one test. It holds no names, so that its chart can be projected."""

    axes: tuple[str, str]
    results: list[Measurements] = field(default_factory=list)

    @property
    def points(self) -> list[tuple[float, float, float]]:
        return [point for measured in self.results for point in measured.points]

    def scales(self, left: float, right: float, bottom: float, top: float) -> tuple[Axis, Axis]:
        """Return the x and y axes of a chart that fills a box of pixels."""
        shown = [point for measured in self.results for point in measured.model]
        shown += [(x, y + side * error) for x, y, error in self.points for side in (-1, 1)]
        return Axis((x for x, _ in shown), left, right), Axis((y for _, y in shown), bottom, top)


class ClassMeasurements:
    def __init__(self) -> None:
        self._by_test: dict[tuple[str, str], MeasurementSeries] = {}

    @property
    def experiments(self) -> list[MeasurementSeries]:
        return list(self._by_test.values())

    def add(self, record: Record) -> None:
        for notebook, findings in record.findings.items():
            for cell, finding in findings.items():
                if finding.measurements:
                    measured = Measurements(**finding.measurements)
                    experiment = self._by_test.setdefault((notebook, cell), MeasurementSeries(measured.axes))
                    experiment.results.append(measured)
