"""Checks that AnnData reads the stored result without a warning, and writes the other files of its tests.

Given the folders of `cellproof run` as arguments, it checks those results against their other files instead.
"""

import gzip
import json
import sys
import tempfile
import warnings
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
from scipy import sparse

from reference.fixture import FIXTURES, blobs, grouped_counts

FOLDER = FIXTURES / "result"


def checked(path: Path) -> ad.AnnData:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        result = ad.read_h5ad(path)
    own = result.uns["cellproof"]
    summary = json.loads(own["summary"])
    assert own["version"] == 1
    assert result.n_obs == summary["cells"]
    assert result.X.has_canonical_format
    np.testing.assert_allclose(np.ravel(result.X.sum(axis=1)), result.obs["total_counts"], rtol=1e-5)
    np.testing.assert_array_equal(np.diff(result.X.indptr), result.obs["n_genes_by_counts"])
    for name, partition in summary["partitions"].items():
        assert result.obs[name].value_counts(sort=False).tolist() == partition["sizes"], name
    assert result.obsm["X_pca"].shape[1] == len(result.uns["pca"]["variance_ratio"])
    assert result.var["highly_variable"].dtype == bool
    return result


def check_run(folder: Path) -> None:
    result = checked(folder / "result.h5ad")
    cells = pd.read_csv(folder / "cells.csv", dtype=str, index_col="cell")
    assert cells.index.tolist() == result.obs_names.tolist()
    for column in ["sample", "recommended", "name"]:
        assert cells[column].tolist() == result.obs[column].tolist(), column
    chosen = result.var["gene_symbols"][result.var["highly_variable"]]
    assert sorted(chosen) == sorted((folder / "genes.txt").read_text().splitlines())
    print(result)


def write_packed(data: ad.AnnData, name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "data.h5ad"
        data.write_h5ad(path)
        (FOLDER / f"{name}.h5ad.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def write_fixtures() -> None:
    result = checked(FOLDER / "version_1.h5ad")
    extended = result.copy()
    extended.obs["my type"] = pd.Categorical(np.where(np.arange(result.n_obs) < 17, "rare", "common"))
    extended.obs["name"] = pd.Categorical("type " + result.obs["sample"].astype(str))
    extended.obsm["X_mine"] = result.obsm["X_pca"][:, :2]
    write_packed(extended, "extended")
    # Without the slow stages' results, which a file with other cells has no use for.
    del result.uns["cellproof"]["work"]
    write_packed(ad.AnnData(result.X[::-1], result.obs[["sample"]][::-1], result.var, result.uns), "reordered")

    cells = 90
    group = np.arange(cells) % 3
    processed = ad.AnnData(sparse.csr_matrix(grouped_counts(cells, 80, 3, seed=1), dtype=np.float32))
    processed.obs["cell_type"] = pd.Categorical(np.array(["B", "T", "NK"])[group])
    processed.obs["leiden"] = pd.Categorical(np.where(np.arange(cells) < 9, 0, group).astype(str))
    processed.obs["seurat_clusters"] = group
    processed.obsm["X_umap"] = blobs(cells, 2, groups=3, spread=8, seed=1)
    write_packed(processed, "processed")
    write_packed(ad.AnnData(processed.X[:5], uns={"cellproof": {"version": 2}}), "newer")


for argument in sys.argv[1:]:
    check_run(Path(argument))
if len(sys.argv) == 1:
    write_fixtures()
