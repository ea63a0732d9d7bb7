"""igraph's Leiden over the sweep, as Scanpy calls it, on Scanpy's graph of simulated overlapping groups."""

import anndata
import igraph
import numpy as np
import scanpy as sc
from scipy import sparse

from reference.fixture import blobs, write

data = anndata.AnnData(blobs(500, 6, groups=8, spread=1.6, seed=3))
sc.pp.neighbors(data, n_neighbors=10, use_rep="X")
upper = sparse.triu(data.obsp["connectivities"]).tocoo()
weights = np.maximum(np.round(upper.data.astype(np.float64), 2), 0.01)
half = sparse.csr_matrix((weights, (upper.row, upper.col)), shape=upper.shape)
graph = igraph.Graph(data.n_obs, list(zip(upper.row, upper.col, strict=True)))

sweep = []
for resolution in np.arange(1, 21) / 10:
    sc.tl.leiden(data, resolution=resolution, adjacency=half + half.T, flavor="igraph", n_iterations=2, random_state=7)
    labels = data.obs["leiden"].astype(int).to_numpy()
    sweep.append({"resolution": resolution, "modularity": graph.modularity(labels, weights, resolution=resolution)})

write("leiden", {"from": upper.row, "to": upper.col, "weights": weights, "sweep": sweep, "last_labels": labels})
