"""Compares a paired experiment's genes and gene sets with limma's on the same sums.

PYTHONPATH=tools python tools/bench/limma_peer.py COUNTS.h5ad SETS.gmt RESULTS

RESULTS is from `cellproof run COUNTS.h5ad --gene-sets SETS.gmt`. The cells have the columns `donor` and `condition`.
"""

import json
import sys
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy import stats

from reference.fixture import printed_by_r

SCRIPT = """
pairs <- ncol(sums) / 2
treated <- rep(0:1, each = pairs)
design <- model.matrix(~ factor(rep(1:pairs, 2)) + treated)
keep <- filterByExpr(sums, group = treated)
levels <- voom(calcNormFactors(DGEList(sums[keep, ])), design)
show("genes", which(keep) - 1)
show("fold", lmFit(levels, design)$coefficients[, "treated"])
sets <- lapply(list(%s), function(set) which(which(keep) %%in%% set))
show("sets", which(lengths(sets) >= 5) - 1)
show("p", camera(levels, sets[lengths(sets) >= 5], design, inter.gene.cor = %s, sort = FALSE)$PValue)
"""


def main(counts: str, gmt: str, results: Path) -> None:
    cells = pd.read_csv(results / "cells.csv", index_col="cell")
    data = anndata.read_h5ad(counts)[cells.index]
    types = cells["name"].where(cells["name"] != "unresolved", "Cluster " + cells["recommended"].astype(str))
    summary = json.loads((results / "summary.json").read_text())["conditions"]
    sets = [line.split("\t") for line in Path(gmt).read_text().splitlines()]
    names = data.var_names.str.upper()
    places = ",".join(f"c({','.join(map(str, np.flatnonzero(names.isin(genes)) + 1))})" for _, _, *genes in sets)
    ours = pd.read_csv(results / "pathways.csv").query("comparison == 'conditions'")
    tested = pd.read_csv(results / "conditions.csv").dropna(subset="p")
    for cell_type, genes in tested.groupby("cell_type"):
        own = data[types == cell_type]
        sizes = pd.crosstab(own.obs["donor"], own.obs["condition"])
        sums = [
            np.asarray(own[(own.obs["donor"] == donor) & (own.obs["condition"] == summary[side])].X.sum(0)).ravel()
            for side in ("control", "treated")
            for donor in sizes.index[sizes.min(axis=1) >= 10]
        ]
        correlation = "NA" if np.var(np.sign(genes["t"]) * stats.norm.isf(genes["p"] / 2), ddof=1) < 2 else "0.01"
        limma = printed_by_r(SCRIPT % (places, correlation), np.array(sums, dtype=np.int64))
        folds = genes.set_index("gene")["log2_fold_change"][data.var_names[np.array(limma["genes"], dtype=int)]]
        gaps = folds.to_numpy() - limma["fold"]
        p = ours[ours["cell_type"] == cell_type].set_index("gene_set")["p"][[sets[int(i)][0] for i in limma["sets"]]]
        ratios = np.exp(np.abs(np.log(p.to_numpy() / limma["p"])))
        alike = np.corrcoef(np.log(p), np.log(limma["p"]))[0, 1]
        print(
            f"{cell_type}: {len(gaps)} genes, shifted by {np.median(gaps):.3f} and then within",
            f"{np.abs(gaps - np.median(gaps)).max():.3f}; {len(p)} sets, p within a factor of {np.median(ratios):.2f}",
            f"(median) and {ratios.max():.2f} (worst), r of log p {alike:.3f}",
        )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
