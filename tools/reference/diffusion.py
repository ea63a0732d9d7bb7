"""Scanpy's diffusion map and pseudotime, on simulated points along a fork."""

import anndata
import numpy as np
import scanpy as sc

from reference.fixture import write

rng = np.random.default_rng(3)
time = rng.uniform(0, 20, 150)
points = rng.normal(0, 0.7, (150, 4))
points[:, 0] += time
points[:, 1] += np.maximum(time - 10, 0) * rng.choice([-1, 1], 150)
points = points.round(3)

data = anndata.AnnData(points)
sc.pp.neighbors(data, n_neighbors=15, use_rep="X")
sc.tl.diffmap(data, n_comps=10)
data.uns["iroot"] = int(time.argmin())
sc.tl.dpt(data)

write(
    "diffusion",
    {
        "points": points,
        "root": data.uns["iroot"],
        "eigenvalues": data.uns["diffmap_evals"].astype(float).round(7),
        "eigenvectors": data.obsm["X_diffmap"].astype(float).round(6),
        "pseudotime": data.obs["dpt_pseudotime"].to_numpy(float).round(6),
    },
)
