"""Which of a teacher's files a notebook needs."""

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from grasp_edu.course.handing_out.references import References
from tests.course.grading.classroom import as_bytes, notebook_of

FILES = {
    "answers.md": "",
    "answers/key.txt": "",
    "cone sketch.png": "",
    "data/a.csv": "",
    "data/b.csv": "",
    "data/marks.xlsx": "",
    "draft.ipynb": notebook_of(),
    "hand/hand.urdf": '<mesh filename="meshes/tip.stl"/>',
    "hand/meshes/old_tip.stl": "",
    "hand/meshes/tip.stl": "",
    "helpers.py": "open('data/a.csv')",
    "more/companion.ipynb": notebook_of(prose("![](../cone%20sketch.png) [Back](../lesson.ipynb)")),
    "notes.md": "![](data/b.csv)",
    "tools/__init__.py": "from . import fitting",
    "tools/fitting.py": "",
    "tools/solved.py": "",
}
TABLES = ["data/a.csv", "data/b.csv"]


def needed(cell, top="lessons"):
    files = {f"{top}/{name}": as_bytes(content) for name, content in FILES.items()}
    files[f"{top}/lesson.ipynb"] = as_bytes(notebook_of(cell))
    found = References(files, files.get).needed_by([f"{top}/lesson.ipynb"])
    return sorted({name.removeprefix(f"{top}/") for name in found} - {"lesson.ipynb"})


@pytest.mark.parametrize(
    ("cell", "files"),
    [
        (prose("![A cone](<cone sketch.png> 'Its title')"), ["cone sketch.png"]),
        (prose('<img src="./cone%20sketch.png?raw=1" width=300>'), ["cone sketch.png"]),
        (prose("See [the notes][n].\n\n[n]: notes.md#cones"), ["data/b.csv", "notes.md"]),
        (prose("[More](more/companion.ipynb)"), ["cone sketch.png", "more/companion.ipynb"]),
        (prose("[The data](data/)"), [*TABLES, "data/marks.xlsx"]),
        (prose("```python\nnp.loadtxt('data/a.csv')\n```"), ["data/a.csv"]),
        (code("DATA = Path('data')\nread(DATA / 'a.csv')"), ["data/a.csv"]),
        (code(r"read('data\\b.csv')"), ["data/b.csv"]),
        (code("[read(f'data/{name}.csv') for name in 'ab']"), TABLES),
        (code("read('data/' + name + '.csv')"), TABLES),
        (code("read('data/{}.csv'.format(name))"), TABLES),
        (code("Path('data').glob('*.csv')"), TABLES),
        (code("os.listdir('data')"), [*TABLES, "data/marks.xlsx"]),
        (code("import helpers"), ["data/a.csv", "helpers.py"]),
        (code("%run helpers.py"), ["data/a.csv", "helpers.py"]),
        (code("import tools"), ["tools/__init__.py", "tools/fitting.py"]),
        (code("load('hand/hand.urdf')"), ["hand/hand.urdf", "hand/meshes/tip.stl"]),
        (code("""HTML('<img src="cone sketch.png">')"""), ["cone sketch.png"]),
    ],
)
def test_a_notebook_needs_what_it_links_to_or_uses(cell, files):
    assert needed(cell) == files


@pytest.mark.parametrize(
    "cell",
    [
        prose("I will post `answers.md` next week. <!-- [Key](answers.md) -->"),
        prose("[Up](.) [Further](..) [Elsewhere](https://example.org/answers.md) [Here](#answers)"),
        code("# See answers.md\nresults = {'answers': 1}\nprint(f'{x}', f'{n}s', '*', f'{a}/{b}')"),
        code("glob('*.ipynb'), os.listdir('.')"),
    ],
)
def test_a_mere_mention_brings_nothing_out(cell):
    assert needed(cell) == []


def test_an_assignment_needs_a_file_that_it_tells_the_student_to_open():
    assert needed(prose("Load the pushes in a.csv."), "exercises/quiz") == ["data/a.csv"]
