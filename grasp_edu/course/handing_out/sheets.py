"""Giving the personal sheets of a hand-out their numbers."""

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from ...problems.printable import STATEMENTS_FILE, Secret
from ..adapter.settings import find_places
from ..notebooks import parse_cells, read_cells
from ..sheet_secret import key_for_stamp, save_secret, statements_of
from ..stamps import UNSTAMPED, is_secret, kinds_in, stamp_in, stamped_notebook


@dataclass
class Sheets:
    #: The stamped notebooks, and the statements beside them.
    files: dict[str, bytes] = field(default_factory=dict)
    #: The sheets that get their numbers from the secret for the first time.
    first_drawn: list[str] = field(default_factory=list)
    #: The sheets that were handed out with public numbers, and keep them.
    public: list[str] = field(default_factory=list)


def draw_sheets(checkout: Path, folder: Path, material: Mapping[str, bytes], *, write: bool) -> Sheets:
    """Draw the sheets among the ``material`` that is about to go into ``folder``."""
    notebooks = _sheet_notebooks(material)
    if not notebooks:
        return Sheets()
    secret = Secret.read(checkout) or Secret.new()
    sheets = Sheets()
    for name in notebooks:
        if _keeps_public_numbers(checkout, folder, name, secret):
            sheets.public.append(name)
            secret.handed_out[name] = False
        elif name not in secret.handed_out:
            sheets.first_drawn.append(name)
            secret.handed_out[name] = True
    if write:
        save_secret(checkout, secret)

    for name, paths in tqdm(notebooks.items(), "Drawing the sheets", delay=2, leave=False, disable=None):
        if name in sheets.public:
            sheets.files |= {path: stamped_notebook(material[path], UNSTAMPED) for path in paths}
            continue
        key = secret.key_of(name)
        kinds = kinds_in(cell for path in paths for cell in parse_cells(material[path], path))
        sheets.files |= {path: stamped_notebook(material[path], key.stamp) for path in paths}
        sheets.files[f"exercises/{name}/{STATEMENTS_FILE}"] = statements_of(checkout, key, kinds, keep=write)
    return sheets


def public_kinds(material: Mapping[str, bytes]) -> list[str]:
    """The generators that students need, because a sheet with public numbers draws its problems with them."""
    kinds: list[str] = []
    for paths in _sheet_notebooks(material).values():
        for path in paths:
            cells = parse_cells(material[path], path)
            if not is_secret(stamp_in(cells)):
                kinds += kinds_in(cells)
    return kinds


def _sheet_notebooks(material: Mapping[str, bytes]) -> dict[str, list[str]]:
    """The paths of the notebooks that are sheets, by assignment."""
    found: dict[str, list[str]] = {}
    for path, content in material.items():
        top, name = posixpath.split(posixpath.dirname(path))
        if (
            top == "exercises"
            and path.endswith(".ipynb")
            and stamp_in(parse_cells(content, path)) is not None
        ):
            found.setdefault(name, []).append(path)
    return found


def _keeps_public_numbers(checkout: Path, folder: Path, name: str, secret: Secret) -> bool:
    """Whether the class already has this sheet with public numbers. Refuse to change any other numbers."""
    posted = _stamps(folder.glob(f"exercises/{name}/*.ipynb"))
    if secret_stamps := [stamp for stamp in posted if is_secret(stamp)]:
        otherwise = (
            f"If it is lost for good, delete {folder / 'exercises' / name}. Students then get new numbers, "
            f"and what they have done of {name} cannot be marked."
        )
        # This raises if the teacher's secret is not the one that the posted numbers came from.
        key_for_stamp(checkout, name, secret_stamps[0], str(folder), otherwise)
        return False
    if UNSTAMPED in posted:
        return True
    if name in secret.handed_out:
        return not secret.handed_out[name]
    # A teacher may post a new folder each week. Then only the graded work shows what was handed out.
    return UNSTAMPED in _stamps(find_places(checkout).autograded.glob(f"*/{name}/*.ipynb"))


def _stamps(notebooks: Iterable[Path]) -> set[str]:
    stamps = (stamp_in(read_cells(path)) for path in notebooks)
    return {stamp for stamp in stamps if stamp is not None}
