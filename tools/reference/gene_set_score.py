"""Scanpy's score_genes on simulated counts. Its bins are smaller than its sample of controls, so chance has no part."""

import anndata
import scanpy as sc
from scipy.sparse import csr_matrix

from reference.fixture import grouped_counts, write

counts = grouped_counts(45, 130, groups=3, seed=5)
counts[:, [3, 40, 41]] = 0
data = anndata.AnnData(csr_matrix(counts / counts.sum(axis=1, keepdims=True) * 1e4))
sc.pp.log1p(data)

sets = []
for genes in ([7], [3, 10, 22, 57, 90, 129], list(range(0, 130, 4))):
    sc.tl.score_genes(data, [str(gene) for gene in genes])
    sets.append({"genes": genes, "scores": data.obs["score"].to_numpy().round(7)})

write("gene_set_score", {"counts": counts, "sets": sets})
