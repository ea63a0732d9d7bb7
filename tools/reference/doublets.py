"""Scanpy's Scrublet on simulated cells, of which the last are sums of two others."""

import numpy as np
import scanpy as sc
from anndata import AnnData
from sklearn.metrics import roc_auc_score

from reference.fixture import grouped_counts, write

SINGLETS, DOUBLETS = 300, 40

cells = grouped_counts(SINGLETS + 2 * DOUBLETS, 150, 5, seed=4)
parents = np.random.default_rng(4).permutation(cells[SINGLETS:])
counts = np.vstack([cells[:SINGLETS], parents[:DOUBLETS] + parents[DOUBLETS:]])
data = AnnData(counts.astype(np.float32))
sc.pp.scrublet(data, threshold=0.25, n_prin_comps=10, use_approx_neighbors=False)
auroc = roc_auc_score(np.arange(len(counts)) >= SINGLETS, data.obs["doublet_score"])
write("doublets", {"counts": counts, "singlets": SINGLETS, "auroc": auroc})
