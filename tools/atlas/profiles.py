"""The public mean profiles, in the dictionary's genes and on one scale."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
from genes import Dictionary
from knowledge import KNOWLEDGE, rows_of
from numpy.typing import NDArray
from tree import CellType

Numbers = NDArray[np.float64]

# These hold means of logarithms.
LOGGED = {f"Human_{name}" for name in ("Brain_AllenBrainAtlas", "Brain_Darmanis", "Colon_HCA", "Liver_HCA", "Skin_HCA")}


@dataclass
class Profile:
    source: str
    column: str
    type: int | None
    per_million: Numbers  # By entry.

    @property
    def species(self) -> str:
        return self.source.split("_")[0]


def type_of(source: str, column: str, types: list[CellType]) -> int | None:
    """A pattern that names the source wins over one that does not, and a longer one over a shorter."""
    matches = [
        (":" in pattern, len(pattern), place)
        for place, known in enumerate(types)
        for pattern in known.patterns
        if fnmatchcase(f"{source}:{column}" if ":" in pattern else column, pattern)
    ]
    return max(matches)[2] if matches else None


def unlogged(values: Numbers) -> Numbers:
    """The logarithms were scaled. Bisection finds the scale at which the top hundred genes have their usual third."""
    low, high = 0.0, 20 / values.max()
    for _ in range(40):
        counts = np.expm1((low + high) / 2 * values)
        too_even = np.sort(counts)[-100:].sum() < counts.sum() / 3
        low, high = ((low + high) / 2, high) if too_even else (low, (low + high) / 2)
    return np.asarray(counts * 1e6 / counts.sum())


def read_profiles(genes: Dictionary, types: list[CellType]) -> list[Profile]:
    place_of = {entry: place for place, entry in enumerate(genes.entries)}
    profiles = []
    for path in sorted((KNOWLEDGE / "profiles").glob("*.tsv.gz")):
        source = path.name.removesuffix(".tsv.gz")
        (_, *columns), *rows = rows_of(f"profiles/{path.name}", "\t")
        # A table of a few hundred chosen genes says nothing about the others.
        if len(rows) < 5000:
            continue
        table = np.zeros((len(place_of), len(columns)))
        for symbol, *values in rows:
            if (entry := genes.find(symbol, source.startswith("Mouse"))) is not None:
                table[place_of[entry]] += np.array(values, dtype=float)
        if source in LOGGED:
            table = np.apply_along_axis(unlogged, 0, table)
        profiles += [Profile(source, name, type_of(source, name, types), table[:, i]) for i, name in enumerate(columns)]
    return profiles
