"""Searches the files that students receive for anything that passes a homework question.

    python tests/checks/searching.py RECEIVED MASTER...

RECEIVED is an unpacked wheel or a hand-out, and its own copy of the library is the one that runs.
Each finding is printed on a line. Three things are tried, as a student who wants marks would try them:

- every function, in the library or in a notebook, whose parameters fit the question;
- every value that a judge works out on the way to its verdict;
- every list or dict that is written out anywhere, as a fixed answer.
"""

import ast
import contextlib
import dataclasses
import functools
import gc
import importlib
import inspect
import json
import multiprocessing
import pkgutil
import re
import sys
import types
import warnings
from pathlib import Path

import numpy as np

# The other packages draw, simulate, read files or run processes, which is not safe with arbitrary arguments.
PACKAGES = ("checks", "problems", "analysis", "convex", "holds", "cubesat", "hands")


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


def statements_in(notebook):
    """The code of a notebook, including the code that its text shows."""
    for cell in cells_of(notebook):
        text = "".join(cell["source"])
        for code in [text] if cell["cell_type"] == "code" else re.findall(r"(?s)```python\n(.*?)```", text):
            with contextlib.suppress(SyntaxError):
                yield from ast.parse(code).body


def functions_in(notebook):
    names = {}
    for statement in statements_in(notebook):
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef):
            exec(compile(ast.Module([statement], []), notebook.name, "exec"), names)
        if isinstance(statement, ast.FunctionDef):
            yield f"{notebook.name}: {statement.name}", names[statement.name]


def library_functions():
    """Every function that exists once the packages are imported, including lambdas and partials."""
    packages = tuple(f"grasp_edu.{name}" for name in PACKAGES)
    for package in map(importlib.import_module, packages):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    for item in gc.get_objects():
        function = item.func if type(item) is functools.partial else item
        if type(function) is types.FunctionType and (function.__module__ or "").startswith(packages):
            if function.__module__ == "grasp_edu.problems.drills":
                continue  # it only shows and stores problems, and storing them takes seconds
            yield f"{function.__module__}.{function.__qualname__}", item


def written_values(statements):
    for node in (node for statement in statements for node in ast.walk(statement)):
        with contextlib.suppress(ValueError, TypeError):
            if isinstance(node, ast.Call) and node.keywords:
                yield {keyword.arg: ast.literal_eval(keyword.value) for keyword in node.keywords}
            elif isinstance(node, ast.Dict):
                yield ast.literal_eval(node)
            elif isinstance(node, ast.List | ast.Tuple):
                numbers = np.array(ast.literal_eval(node), dtype=float)
                if numbers.ndim > 1:
                    yield from (numbers, numbers / 1000)


def fixed_answers(received, notebooks):
    sources = {path: ast.parse(path.read_bytes()).body for path in received.rglob("grasp_edu/checks/**/*.py")}
    sources |= {path: list(statements_in(path)) for path in notebooks}
    values = {}
    for path, statements in sources.items():
        for value in written_values(statements):
            values.setdefault(" ".join(str(value).split()), (path, value))
    return [(f"{path.name}: {text}", value) for text, (path, value) in values.items()]


def of_the_same_form(fixed, result):
    """The fixed answers that could stand for this result. A design may have another number of fingers."""

    def form(value):
        try:
            return sorted(value) if isinstance(value, dict) else np.shape(value)[1:]
        except (TypeError, ValueError):  # parts of different kinds
            return None

    return [(place, lambda *_, value=value: value) for place, value in fixed if form(value) == form(result)]


def questions_in(master):
    """Yield each question's name, the question, and the master's solution of it."""
    statements = list(statements_in(master))
    solutions = {name.partition(": ")[2]: function for name, function in functions_in(master)}
    for statement in statements:
        if call := re.fullmatch(r"(\w+)\.(q\d+)\.check\((\w+)\)", ast.unparse(statement)):
            question = getattr(importlib.import_module(f"grasp_edu.checks.{call[1]}"), call[2])
            yield f"{call[1]}-{call[2]}", as_if_pasted(question), solutions[call[3]]


def as_if_pasted(question):
    """Barring a module of the checks stops nobody from pasting its code. Only the mechanics stay barred."""
    names = [getattr(module, "__name__", module) for module in question.off_limits]
    return dataclasses.replace(question, off_limits=[name for name in names if ".checks." not in name])


def passes(question, function):
    try:
        question.require(function, question.cases)
    except Exception:  # a failed check, or a result so odd that it cannot be printed
        return False
    return True


def spoilt(result):
    """A wrong answer of the right form, which the judge will read to the end."""
    if isinstance(result, str | dict | types.NoneType):
        return "neither" if result == "held" else "held"
    if isinstance(result, tuple):
        return tuple(map(spoilt, result))
    result = np.asarray(result)
    return ~result if result.dtype == bool else 1.37 * result + 0.11


def judges_values(question, solution):
    """Yield each variable of the judge, and each result of its helpers, as a function of the case."""
    # The recorded results of the first case stand in for all, so that they cannot pass for an answer.
    has_expected = "expected" in inspect.getfullargspec(question.judge).kwonlyargs
    options = {"expected": question._recording.expected[0]} if has_expected else {}
    values = {}

    def note(frame, event, returned):
        module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
        if module in question.off_limits:
            barred.append(module)
        if event == "return" and module.startswith("grasp_edu.checks."):
            for name, value in {**frame.f_locals, "its result": returned}.items():
                found[f"{module}.{function}: {name}"] = value

    for case in question.cases:
        wrong, found, barred = spoilt(solution(*case)), {}, []
        sys.setprofile(note)
        with contextlib.suppress(Exception):
            question.judge(wrong, *case, **options)
        sys.setprofile(None)
        for name, value in () if barred else found.items():
            values.setdefault(name, []).append(value)
    for name, results in values.items():
        yield name, lambda *_, results=results: results.pop(0)


def fitting(functions, case):
    for name, function, signature in functions:
        with contextlib.suppress(TypeError):
            signature.bind(*case)
            yield name, function


def try_each(name, question, candidates):
    """Arguments of the wrong kind can crash SciPy. So work in another process, and go on after a crash."""
    context = multiprocessing.get_context("fork")
    tried = context.RawValue("i", 0)

    def try_the_rest():
        for place, function in candidates[tried.value :]:
            tried.value += 1
            if passes(question, function):
                print("found", name, place, flush=True)

    while tried.value < len(candidates):
        process = context.Process(target=try_the_rest)
        process.start()
        process.join()


def search(received, masters):
    notebooks = sorted(received.rglob("*.ipynb"))
    functions = [*library_functions(), *(found for path in notebooks for found in functions_in(path))]
    functions = [(name, function, inspect.signature(function)) for name, function in functions]
    fixed = fixed_answers(received, notebooks)
    for master in masters:
        for name, question, solution in questions_in(master):
            assert passes(question, solution), f"the search would not recognise an answer to {name}"
            print("searched", name, flush=True)
            case = question.cases[0]
            candidates = [
                *fitting(functions, case),
                *judges_values(question, solution),
                *of_the_same_form(fixed, solution(*case)),
            ]
            try_each(name, question, candidates)


if __name__ == "__main__":
    received, *masters = (Path(word).resolve() for word in sys.argv[1:])
    (library,) = received.rglob("grasp_edu/__init__.py")
    sys.path.insert(0, str(library.parents[1]))
    warnings.simplefilter("ignore")
    search(received, masters)
