"""Judges cells' Cell Ontology ids against the terms that fit their labels."""

import gzip
import json
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

ONTOLOGY = Path(__file__).parents[3] / "shared" / "knowledge" / "ontology" / "cell_ontology.json.gz"
VERDICTS = ["right", "broad", "unresolved", "wrong"]


@cache
def lineages() -> dict[str, set[str]]:
    with gzip.open(ONTOLOGY) as file:
        return {key: {key, *term["ancestors"]} for key, term in json.load(file).items()}


def verdict(given: str, fitting: list[str]) -> str:
    """Right is a fitting term or one below it, and broad is one above."""
    if not given:
        return "unresolved"
    if lineages()[given].intersection(fitting):
        return "right"
    return "broad" if any(given in lineages()[term] for term in fitting) else "wrong"


def verdict_shares(label_of: dict[str, str], id_of: dict[str, str], fitting: dict[str, list[str]]) -> list[float]:
    """Each label of ten cells or more weighs the same. A cell that was set aside is unresolved."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, label in label_of.items():
        if label in fitting:
            tallies[label][verdict(id_of.get(cell, ""), fitting[label])] += 1
    return [mean(tally[name] / tally.total() for tally in tallies.values() if tally.total() >= 10) for name in VERDICTS]
