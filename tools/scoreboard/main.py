"""Scores the plan standard against the labels of every set below a folder, and chooses settings with each set left out.

A set is a folder with labels.csv and matrix/ or counts.h5ad, or a folder of archives whose names are the labels. No
run gets the labels, so each is what a user without them would see.
"""

import argparse
import csv
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from os import cpu_count
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from name_verdicts import VERDICTS, verdict_shares
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

ROOT = Path(__file__).parents[2]
# The sweeps and the map do not affect the supported groups.
QUICK = {
    "until": "leiden",
    "kmeans": {"max_k": 2, "starts": 1},
    "leiden": {"min_resolution": 1, "max_resolution": 1},
    "doublets": {"score": False},
}
GENE_COUNTS = [1000, 2000]
STRENGTHS = [0.9, 1, 1.1]


class Score(NamedTuple):
    ari: float
    recovered: float
    groups: int
    labels: int
    integrated: bool
    names: list[float] | None  # The share of each verdict, if the set has terms.csv.


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def share_recovered(labels: tuple[str, ...], groups: tuple[str, ...]) -> float:
    """Of the labels with ten cells or more, those that have a group with an F1 of 0.7."""
    table = contingency_matrix(labels, groups)
    f1 = 2 * table / (table.sum(1, keepdims=True) + table.sum(0, keepdims=True))
    return float((f1.max(1)[table.sum(1) >= 10] >= 0.7).mean())


def score(data: Path, plan: dict[str, Any]) -> Score:
    """Cells that a filter removes count as one more group. Cells without a label are left out."""
    counts = next(path for path in (data / "matrix", data / "counts.h5ad", data) if path.exists())
    with TemporaryDirectory() as name:
        given, out = Path(name) / "given.json", Path(name) / "out"
        given.write_text(json.dumps(QUICK | plan))
        command = ["node", ROOT / "bin/cellproof.js", "run", counts, "--plan", given, "--out", out, "--threads", 1]
        subprocess.run([str(part) for part in command], check=True, capture_output=True)
        kept = rows_of(out / "cells.csv")
        cells = kept + rows_of(out / "removed.csv")
        integrated = json.loads((out / "summary.json").read_text()).get("integration", {}).get("corrects", False)
    if counts == data:
        labels = [cell["sample"] for cell in cells]
    else:
        label_of = {row["barcode"]: row["label"] for row in rows_of(data / "labels.csv")}
        labels = [label_of.get(cell["cell"], "") for cell in cells]
    pairs = [(label, cell.get("recommended", "removed")) for label, cell in zip(labels, cells, strict=True) if label]
    truth, found = zip(*pairs, strict=True)
    groups = len({cell["recommended"] for cell in kept})
    names = None
    if (data / "terms.csv").exists():
        fitting = {row["label"]: row["terms"].split("|") for row in rows_of(data / "terms.csv")}
        names = verdict_shares(label_of, {cell["cell"]: cell["cell_type_id"] for cell in kept}, fitting)
    ari = adjusted_rand_score(truth, found)
    return Score(ari, share_recovered(truth, found), groups, len(set(truth)), integrated, names)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")


def means(scores: list[Score]) -> tuple[float, float]:
    return mean(each.ari for each in scores), mean(each.recovered for each in scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT.parent / "shared" / "data")
    parser.add_argument("--left-out", action="store_true", help="also choose the settings on the other sets")
    parser.add_argument("--plan", type=json.loads, default={}, help="settings to change, as JSON")
    arguments = parser.parse_args()
    patterns = ("*/labels.csv", "*/*/labels.csv", "*/*.tar.gz")
    sets = sorted({path.parent for pattern in patterns for path in arguments.folder.glob(pattern)})
    if len(sets) < 2:
        parser.error(f"{arguments.folder} must hold at least two sets.")

    def scores(plan: dict[str, Any], among: list[Path]) -> list[Score]:
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(lambda data: score(data, arguments.plan | plan), among))

    usual = scores({}, sets)
    apart = [
        scores({"batches": {"decide": False}}, [data])[0] if found.integrated else found
        for data, found in zip(sets, usual, strict=True)
    ]
    print_row("Set", "Labels", "Groups", "ARI", "Recovered", "ARI with --batch none")
    for data, found, other in zip(sets, usual, apart, strict=True):
        print_row(data.name, found.labels, found.groups, found.ari, found.recovered, other.ari)
    print_row("Mean", "", "", *means(usual), means(apart)[0])
    if named := {data.name: found.names for data, found in zip(sets, usual, strict=True) if found.names}:
        print()
        print_row("Names", *VERDICTS)
        for name, shares in named.items():
            print_row(name, *shares)
        print_row("Mean of names", *map(mean, zip(*named.values(), strict=True)))
    if not arguments.left_out:
        return

    tried = {
        (genes, strength): scores({"genes": {"count": genes}, "supported": {"strength": strength}}, sets)
        for genes, strength in product(GENE_COUNTS, STRENGTHS)
    }
    left_out = []
    for place in range(len(sets)):
        others = {key: sum(means(found[:place] + found[place + 1 :])) for key, found in tried.items()}
        left_out.append(tried[max(others, key=others.__getitem__)][place])
    for settings, of_sets in tried.items():
        print_row(settings, *means(of_sets))
    print_row("Left out", *means(left_out))


if __name__ == "__main__":
    main()
