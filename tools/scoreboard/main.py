"""Scores the plan standard against the labels of every set in a folder, and chooses settings with each set left out.

A set is a folder with matrix/ and labels.csv, or a folder of samples whose names are the labels.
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

from sklearn.metrics import adjusted_rand_score

ROOT = Path(__file__).parents[2]
# The sweeps and the map do not affect the supported groups.
QUICK = {
    "until": "leiden",
    "kmeans": {"max_k": 2, "starts": 1},
    "leiden": {"min_resolution": 1, "max_resolution": 1},
    "umap": {"epochs": 10},
    "doublets": {"score": False},
}
SEEDS = [7, 1, 2, 3, 4]
GENE_COUNTS = [500, 1000, 2000]
STRENGTHS = [0.7, 0.85, 1, 1.2, 1.4]


class Score(NamedTuple):
    ari: float
    groups: int
    labels: int


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def score(data: Path, plan: dict[str, Any]) -> Score:
    """Cells that a filter removes count as one more group. Cells without a label are left out."""
    table = data / "labels.csv"
    given = [data / "matrix", "--labels", table] if table.exists() else [data, "--labels", "sample"]
    with TemporaryDirectory() as name:
        out = Path(name)
        (out / "given.json").write_text(json.dumps(QUICK | plan))
        command = ["node", ROOT / "bin/cellproof.js", "run", *given, "--plan", out / "given.json", "--out", out]
        subprocess.run([str(part) for part in command], check=True, capture_output=True)
        kept = rows_of(out / "cells.csv")
        cells = kept + rows_of(out / "removed.csv")
    if table.exists():
        label_of = {row["barcode"]: row["label"] for row in rows_of(table)}
        labels = [label_of.get(cell["cell"]) for cell in cells]
    else:
        labels = [cell["sample"] for cell in cells]
    pairs = [(label, cell.get("recommended", "removed")) for label, cell in zip(labels, cells, strict=True) if label]
    groups = {cell["recommended"] for cell in kept}
    return Score(adjusted_rand_score(*zip(*pairs, strict=True)), len(groups), len(set(filter(None, labels))))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT.parent / "shared" / "data")
    folder = parser.parse_args().folder
    sets = sorted({path.parent for pattern in ("*/labels.csv", "*/*.tar.gz") for path in folder.glob(pattern)})
    if len(sets) < 2:
        parser.error(f"{folder} must hold at least two sets.")

    def scores(plan: dict[str, Any]) -> list[Score]:
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(lambda data: score(data, plan), sets))

    by_seed = [scores({"seed": seed}) for seed in SEEDS]
    by_settings = {
        (genes, strength): scores({"genes": {"count": genes}, "supported": {"strength": strength}})
        for genes, strength in product(GENE_COUNTS, STRENGTHS)
    }
    print_row("Set", "Labels", "Groups", "ARI", "Lowest seed", "Highest seed", "Left out", "Its genes and strength")
    left_out = []
    for place, data in enumerate(sets):
        others = {key: sum(each.ari for each in found) - found[place].ari for key, found in by_settings.items()}
        best = max(others, key=others.__getitem__)
        left_out.append(by_settings[best][place].ari)
        first, aris = by_seed[0][place], [found[place].ari for found in by_seed]
        print_row(data.name, first.labels, first.groups, first.ari, min(aris), max(aris), left_out[-1], best)
    means = [mean(each.ari for each in found) for found in by_seed]
    print_row("Mean", "", "", means[0], min(means), max(means), mean(left_out), "")
    for settings, found in by_settings.items():
        print_row(settings, mean(each.ari for each in found), *(each.ari for each in found))


if __name__ == "__main__":
    main()
