"""Runs the exported analysis.py on pbmc3k, up to its components, and compares them with Cellproof's. Needs dist/."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anndata as ad
import numpy as np

ROOT = Path(__file__).parents[2]
PBMC3K = ROOT.parent / "shared" / "data" / "pbmc3k" / "matrix"
QUICK = {"until": "kmeans", "kmeans": {"max_k": 2, "starts": 1}, "stability": {"reruns": 2}}
PLANS: dict[str, dict[str, Any]] = {
    "standard": {},
    "zheng": {"genes": {"recipe": "zheng", "count": 1000, "min_cells": 1}},
    "cpm, sampled, with every filter": {
        "cells": 2000,
        "genes": {"recipe": "cpm"},
        "filter": {
            "min_genes": 400,
            "min_counts": 1200,
            "max_genes": 2000,
            "max_counts": 6000,
            "max_mitochondrial": 4,
            "max_doublet_score": 0.15,
            "gates": [{"genes": "PPBP PF4", "action": "remove"}, {"genes": "B2M MALAT1", "at_least": 2, "above": 13}],
        },
    },
}


def compare(name: str, plan: dict[str, Any], folder: Path) -> None:
    (folder / "given.json").write_text(json.dumps(QUICK | plan))
    command = ["node", ROOT / "bin/cellproof.js", "run", PBMC3K, "--plan", folder / "given.json", "--out", folder]
    subprocess.run([str(part) for part in command], check=True, capture_output=True)
    scope: dict[str, Any] = {}
    sys.argv = ["analysis.py", str(PBMC3K)]
    exec((folder / "analysis.py").read_text().partition("\n# Clustering\n")[0], scope)

    theirs, ours = scope["data"], ad.read_h5ad(folder / "result.h5ad")
    assert sorted(theirs.obs_names) == sorted(ours.obs_names)
    assert list(theirs.var["symbol"]) == (folder / "genes.txt").read_text().splitlines()
    pairs = zip(ours[theirs.obs_names].obsm["X_pca"].T, theirs.obsm["X_pca"].T, strict=True)
    lowest = min(abs(np.corrcoef(first, second)[0, 1]) for first, second in pairs)
    print(f"{name}: the same cells and genes; the lowest correlation of a component is {lowest:.7f}")
    assert scope["difference"] < 1e-6 and lowest > 0.999


if PBMC3K.exists():
    for name, plan in PLANS.items():
        with TemporaryDirectory() as folder:
            compare(name, plan, Path(folder))
else:
    print(f"Skipped, because {PBMC3K} is absent.")
