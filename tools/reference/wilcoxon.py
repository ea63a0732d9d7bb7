"""Scanpy's Wilcoxon markers on simulated counts: each cluster against the rest, and one against another."""

from typing import Any

import anndata
import numpy as np
import pandas as pd
import scanpy as sc
from scipy.sparse import csr_matrix

from reference.fixture import grouped_counts, write

counts = grouped_counts(260, 40, groups=3, seed=2)
counts[:, 4] = 0
clusters = np.arange(len(counts)) % 3
counts[clusters != 1, 7] = 0

# Scanpy's normalize_total rounds equal fractions, such as 1/50 and 3/150, apart. Dividing first keeps them tied.
data = anndata.AnnData(csr_matrix(counts / counts.sum(axis=1, keepdims=True) * 1e4))
data.obs["cluster"] = pd.Categorical(clusters.astype(str))
sc.pp.log1p(data)


def markers(cluster: str, reference: str) -> dict[str, Any]:
    sc.tl.rank_genes_groups(data, "cluster", groups=[cluster], reference=reference, method="wilcoxon")
    table = sc.get.rank_genes_groups_df(data, cluster).sort_values("names", key=lambda names: names.astype(int))
    return {column: table[column].to_numpy() for column in ("scores", "logfoldchanges", "pvals_adj")}


write(
    "wilcoxon", {"counts": counts, "rest": [markers(cluster, "rest") for cluster in "012"], "pair": markers("0", "2")}
)
