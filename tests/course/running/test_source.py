import gc
import time
from concurrent.futures import ThreadPoolExecutor

from grasp_edu.course.running.python_source import statements


def test_cells_can_be_read_by_several_threads_at_once():
    """A collection that lets another thread run, in mid parse, is what upsets Python 3.11."""

    def read(number, depth):
        return read(number, depth - 1) if depth else statements(f"x = [{number}, 1]\n" * 500)

    def let_another_run(*_):
        time.sleep(0.0005)

    gc.callbacks.append(let_another_run)
    try:
        with ThreadPoolExecutor(4) as pool:
            cells = list(pool.map(read, range(8), range(8)))
    finally:
        gc.callbacks.remove(let_another_run)
    assert [len(cell) for cell in cells] == [500] * 8
