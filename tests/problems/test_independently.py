"""Each generator against a second calculation, which has only the statement's numbers."""

import numpy as np
import pytest

from tests.problems import by_library
from tests.problems.samples import every_generator, problems


@every_generator
def test_the_library_agrees(name):
    second = getattr(by_library, name)
    if not problems(name)[0].is_design:
        for problem in problems(name)[:200]:
            # The lessons' small-angle formulas are the only source of any difference.
            tolerance = by_library.APPROXIMATE.get(name, 1e-6)
            assert problem.answer == pytest.approx(tuple(second(**problem.givens)), rel=tolerance)
        return

    random, verdicts = np.random.default_rng(0), []
    for problem in problems(name)[:200]:
        assert second(problem.answer, **problem.givens)
        guess = np.array(problem.answer)
        guess[random.integers(len(guess))] *= 1 + random.choice([0.003, 0.05, 0.3]) * random.normal()
        verdicts.append(problem.find_flaw(*guess) is None)
        assert verdicts[-1] == second(guess, **problem.givens), (problem.statement, guess)
    assert 0.05 < np.mean(verdicts) < 0.95
