"""Writes a simulated .h5ad of 2.2 GB to $CELLPROOF_LARGE_H5AD, for tests/browser/large-file.test.ts."""

import os

import anndata as ad
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

from reference.fixture import grouped_counts

BLOCK, GENES, ENTRIES = 1000, 4000, 275_000_000


def write(path: str) -> None:
    """One block of cells is repeated, which is quick."""
    block = sparse.csr_matrix(grouped_counts(BLOCK, GENES, groups=5, seed=1).astype("f4"))
    repeats = ENTRIES // block.nnz + 1
    cells = BLOCK * repeats
    obs = pd.DataFrame({"group": pd.Categorical(np.arange(cells) % 5)}, index=[f"cell{i}" for i in range(cells)])
    ad.AnnData(obs=obs, var=pd.DataFrame(index=[f"GENE{i}" for i in range(GENES)])).write_h5ad(path)
    with h5py.File(path, "a") as file:
        matrix = file.create_group("X")
        matrix.attrs.update({"encoding-type": "csr_matrix", "encoding-version": "0.1.0", "shape": (cells, GENES)})
        matrix["indptr"] = np.append(0, np.cumsum(np.tile(np.diff(block.indptr), repeats)))
        for name, values in {"data": block.data, "indices": block.indices}.items():
            array = matrix.create_dataset(name, (block.nnz * repeats,), values.dtype)
            for repeat in range(repeats):
                array[repeat * block.nnz : (repeat + 1) * block.nnz] = values


if target := os.environ.get("CELLPROOF_LARGE_H5AD"):
    write(target)
