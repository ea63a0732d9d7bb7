"""Checks the atlas: names each source's profiles with an atlas that was distilled without that source.

Each profile gives a few simulated cells, and the built program clusters and names them.
"""

import csv
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from anndata import AnnData
from genes import Dictionary
from knowledge import ROOT, write_asset
from levels import Atlas
from profiles import Profile, read_profiles
from scipy.sparse import csr_matrix
from tree import CellType, read_tree

CELLS, DEPTH = 25, 10_000
PLAN = {"until": "leiden", "kmeans": {"max_k": 2, "starts": 1}, "doublets": {"score": False}, "umap": {"epochs": 10}}


def names_given(genes: Dictionary, profiles: list[Profile], folder: Path) -> dict[str, str]:
    random = np.random.default_rng(0)
    names = [entry.mouse if profiles[0].species == "Mouse" else entry.human for entry in genes.entries.values()]
    listed = np.array([bool(known) for known in names]) & (sum(profile.per_million for profile in profiles) > 0)
    shares = [profile.per_million[listed] / profile.per_million[listed].sum() for profile in profiles]
    cells = AnnData(csr_matrix(np.vstack([random.multinomial(DEPTH, of, CELLS) for of in shares]), dtype="float32"))
    cells.var_names = [known[0] for known, kept in zip(names, listed, strict=True) if kept]
    cells.obs_names = [f"cell{cell}" for cell in range(cells.n_obs)]
    cells.write_h5ad(folder / "cells.h5ad")
    (folder / "plan.json").write_text(json.dumps(PLAN))
    command = ["node", "dist/cli.js", "run", "cells.h5ad", "--plan", "plan.json", "--out", "out"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with (folder / "out" / "cells.csv").open(newline="") as file:
        return {row["cell"]: row["name"] for row in csv.DictReader(file)}


def verdict(name: str | None, truth: int, types: list[CellType]) -> str:
    given = next((known for known in types if known.name == name), None)
    if given is None:
        return "unresolved"
    return "right" if truth in given.lineage else "broad" if given.lineage[-1] in types[truth].lineage else "wrong"


def main() -> None:
    genes = Dictionary()
    types = read_tree(genes)
    profiles = read_profiles(genes, types)
    total: Counter[str] = Counter()
    for source in sorted({profile.source for profile in profiles}):
        own = [profile for profile in profiles if profile.source == source]
        with TemporaryDirectory() as name:
            shutil.copytree(ROOT / "dist", Path(name) / "dist")
            others = Atlas(genes, types, [profile for profile in profiles if profile.source != source])
            write_asset("atlas", others.rows(), Path(name) / "dist" / "knowledge")
            given = names_given(genes, own, Path(name))
        verdicts = Counter(
            verdict(given.get(f"cell{place * CELLS + cell}"), profile.type, types)
            for place, profile in enumerate(own)
            if profile.type is not None
            for cell in range(CELLS)
        )
        total += verdicts
        print(source, {name: round(count / verdicts.total(), 2) for name, count in verdicts.most_common()}, flush=True)
    print("All", {name: round(count / total.total(), 3) for name, count in total.most_common()})


if __name__ == "__main__":
    main()
