"""Saves one simulated data set in each format, to tests/fixtures/formats/."""

from pathlib import Path

import anndata as ad
import h5py
import numpy as np
import pandas as pd
from scipy import io, sparse

from reference.fixture import FIXTURES, grouped_counts

FOLDER = FIXTURES / "formats"
COUNTS = grouped_counts(cells=60, genes=80, groups=3, seed=4)
BARCODES = ["AAACCTGAGAAC" + "".join("ACGT"[cell >> 2 * i & 3] for i in range(4)) + "-1" for cell in range(60)]
GENES = [f"GENE{gene}" for gene in range(80)]


def write_matrix_market(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    io.mmwrite(folder / "matrix.mtx", sparse.csc_matrix(COUNTS.T))
    (folder / "barcodes.tsv").write_text("".join(f"{barcode}\n" for barcode in BARCODES))
    (folder / "genes.tsv").write_text("".join(f"{gene}\t{gene}\n" for gene in GENES))


def write_cell_ranger(path: Path) -> None:
    matrix = sparse.csr_matrix(COUNTS)
    arrays = {
        "data": matrix.data,
        "indices": matrix.indices,
        "indptr": matrix.indptr,
        "shape": COUNTS.T.shape,
        "barcodes": np.bytes_(BARCODES),
        "features/id": np.bytes_(GENES),
        "features/name": np.bytes_(GENES),
        "features/feature_type": np.bytes_(["Gene Expression"] * len(GENES)),
    }
    with h5py.File(path, "w") as file:
        for name, values in arrays.items():
            file.create_dataset(f"matrix/{name}", data=values, compression="gzip", shuffle=True)


def write_loom(path: Path) -> None:
    with h5py.File(path, "w") as file:
        file.create_dataset("matrix", data=COUNTS.T, dtype="f4", chunks=(32, 32), compression="gzip")
        file["col_attrs/CellID"] = BARCODES
        file["row_attrs/Gene"] = GENES


write_matrix_market(FOLDER / "matrix_market")
write_cell_ranger(FOLDER / "cell_ranger.h5")
write_loom(FOLDER / "counts.loom")
table = pd.DataFrame(COUNTS, index=BARCODES, columns=GENES)
table.to_csv(FOLDER / "cells_by_genes.csv")
table.T.to_csv(FOLDER / "genes_by_cells.csv")
for layout, convert in {"csr": sparse.csr_matrix, "csc": sparse.csc_matrix, "dense": np.asarray}.items():
    data = ad.AnnData(convert(COUNTS.astype("f4")), obs=table[[]], var=table.T[[]])
    data.write_h5ad(FOLDER / f"{layout}.h5ad", compression="gzip")
