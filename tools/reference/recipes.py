"""Scanpy's two recipes on simulated counts: the chosen genes and their principal components."""

from typing import Any

import anndata
import numpy as np
import scanpy as sc
from scipy.sparse import csr_matrix

from reference.fixture import grouped_counts, write

GENES = 60
COMPONENTS = 8

counts = grouped_counts(120, 200, groups=4, seed=1)
counts[:, 5] = 0  # Both recipes drop this gene,
counts[:, 9] = 0
counts[:2, 9] = 40  # and only the standard one drops this.


def load() -> anndata.AnnData:
    return anndata.AnnData(csr_matrix(counts.astype(np.float64)))


def describe(data: anndata.AnnData) -> dict[str, Any]:
    sc.pp.pca(data, COMPONENTS, svd_solver="arpack", dtype="float64")
    return {
        "genes": [int(name) for name in data.var_names],
        "varianceRatio": data.uns["pca"]["variance_ratio"],
        "scores": np.round(data.obsm["X_pca"], 4),
    }


zheng = load()
sc.pp.recipe_zheng17(zheng, n_top_genes=GENES)

standard = load()
sc.pp.filter_genes(standard, min_cells=3)
sc.pp.normalize_total(standard)
sc.pp.log1p(standard)
sc.pp.highly_variable_genes(standard, n_top_genes=GENES, subset=True)

write("recipes", {"counts": counts, "zheng": describe(zheng), "standard": describe(standard)})
