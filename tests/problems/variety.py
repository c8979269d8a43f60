"""How often one student's answer would pass for another. `python -m tests.problems.variety` prints it."""

import numpy as np

from grasp_edu.problems import generators
from tests.problems.samples import problems

CLASS = 120


def passes(name):
    """Whether the answer of each student, by row, is right for each other student, by column."""
    given = problems(name, CLASS)
    if given[0].is_design:
        answers = {problem.answer for problem in given}
        rows = {answer: [not other.find_flaw(*answer) for other in given] for answer in answers}
        table = np.array([rows[problem.answer] for problem in given])
    else:
        answers = np.array([problem.answer for problem in given])
        table = np.isclose(answers[:, None], answers, rtol=given[0].tolerance, atol=0).all(axis=2)
    np.fill_diagonal(table, False)
    return table


def shares(name):
    """The share of ordered pairs in which copying works, and of the class that the luckiest answer serves."""
    table = passes(name)
    return table.sum() / (CLASS * (CLASS - 1)), table.sum(axis=1).max() / (CLASS - 1)


if __name__ == "__main__":
    print(f"{'':24}{'pairs':>8}{'luckiest':>10}")
    for name in generators():
        pairs, luckiest = shares(name)
        print(f"{name:24}{pairs:8.2%}{luckiest:10.1%}  {'design' * problems(name)[0].is_design}")
