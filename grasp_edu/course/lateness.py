"""The course's rule for late work."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta


@dataclass(frozen=True)
class LateRule:
    """By default, lateness is shown and costs nothing."""

    #: Of the score earned, for each day that has begun since the work was due.
    percent_a_day: float = 0
    #: Work that is no later than this is on time.
    grace_minutes: float = 0
    #: Work that is later than this many days counts nothing.
    most_days: float = math.inf

    @property
    def has_penalty(self) -> bool:
        return self.percent_a_day > 0 or self.most_days < math.inf

    @property
    def description(self) -> str:
        """The rule in a sentence for students, or nothing if lateness costs nothing.

        >>> LateRule(10, 15, 5).description
        'Late work loses 10% of its score for each day begun, and counts 0 after 5 days.'
        """
        parts = []
        if self.percent_a_day:
            parts.append(f"loses {self.percent_a_day:g}% of its score for each day begun")
        if self.most_days < math.inf:
            parts.append(f"counts 0 after {self.most_days:g} days" if self.most_days else "counts 0")
        return f"Late work {', and '.join(parts)}." if parts else ""

    def days_late(self, handed_in: datetime, due: datetime) -> int:
        # Within one time zone, Python subtracts by the wall clock, which jumps twice a year.
        return self.days_in(handed_in.astimezone(UTC) - due.astimezone(UTC))

    def days_in(self, delay: timedelta) -> int:
        is_on_time = delay.total_seconds() <= 60 * self.grace_minutes
        return 0 if is_on_time else math.ceil(delay / timedelta(days=1))

    def counted(self, score: float, days_late: int) -> float:
        """What a score is worth after the penalty.

        >>> LateRule(percent_a_day=10, most_days=5).counted(80, days_late=2)
        64.0
        """
        kept = max(100 - self.percent_a_day * days_late, 0) if days_late <= self.most_days else 0
        return score * kept / 100


def time_text(when: datetime) -> str:
    """A time as students read it, with its zone.

    >>> time_text(datetime(2027, 2, 5, 17, tzinfo=UTC))
    'Friday 5 February 2027, 17:00 UTC'
    """
    return f"{when:%A} {when.day} {when:%B %Y, %H:%M %Z}"
