"""The tree of cell types in types.txt, joined to the Cell Ontology and the gene dictionary."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

from genes import Dictionary
from knowledge import KNOWLEDGE

SPECIES = ("Human", "Mouse")


@dataclass
class Marker:
    entry: str
    against: bool
    abundant: bool
    only_in_full: bool


@dataclass
class CellType:
    name: str
    term: str
    label: str
    lineage: list[int]  # Its ancestors and itself, by place.
    tissues: list[str]
    points_to_them: bool
    inherits: bool
    graded: bool
    markers: dict[str, list[Marker]]  # By species.
    patterns: list[str]


def markers_of(written: list[str], species: str, genes: Dictionary) -> list[Marker]:
    markers = {}
    for word in written:
        symbol = word.strip("-^!+")
        in_mouse = symbol != symbol.upper()
        if (entry := genes.find(symbol, in_mouse)) is None:
            raise ValueError(f"There is no gene {symbol}.")
        has_it = genes.entries[entry].mouse if species == "Mouse" else genes.entries[entry].human
        if has_it and not (word.endswith("^") if species == "Mouse" else in_mouse):
            markers[entry] = Marker(entry, word.startswith("-"), word.endswith("!"), word.endswith("+"))
    return list(markers.values())


def read_tree(genes: Dictionary) -> list[CellType]:
    with gzip.open(KNOWLEDGE / "ontology" / "cell_ontology.json.gz") as file:
        term_of = {term["label"]: key for key, term in json.load(file).items() if not term["deprecated"]}
    types: list[CellType] = []
    lineage: list[int] = []
    for line in Path(__file__).with_name("types.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        name, label, tissues, markers, patterns = (part.strip() for part in line.split("|"))
        lineage = [*lineage[: (len(line) - len(line.lstrip())) // 2], len(types)]
        own_tissues = tissues.strip("()").split()
        parent = types[lineage[-2]] if len(lineage) > 1 else None
        types.append(
            CellType(
                name.removesuffix(" ~"),
                term_of[label],
                label,
                lineage,
                own_tissues or (parent.tissues if parent else []),
                not tissues.startswith("(") if tissues else bool(parent and parent.points_to_them),
                not markers.startswith("="),
                name.endswith("~"),
                {species: markers_of(markers.lstrip("=").split(), species, genes) for species in SPECIES},
                patterns.split(),
            )
        )
    return types
