"""Writes small made-up HDF5 files, each with one oddity, to tests/fixtures/hdf5/. They are gzipped to stay small."""

import gzip
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anndata as ad
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

from reference.fixture import FIXTURES

COUNTS = np.array([[5, 0, 1], [0, 300, 2]], dtype="f4")
SCALED = COUNTS - COUNTS.mean(axis=0)
CELLS = ["AAAC-1", "CCCG-1"]
IDS = ["E1", "E2", "E3"]
SYMBOLS = ["CD3E", "MS4A1", "LYZ"]
ad.settings.allow_write_nullable_strings = True


def annotated(values: Any, **parts: Any) -> ad.AnnData:
    tables = {"obs": pd.DataFrame(index=CELLS), "var": pd.DataFrame({"gene_ids": IDS}, index=SYMBOLS)}
    return ad.AnnData(values, **(tables | parts))


@contextmanager
def fixture(name: str, data: ad.AnnData | None = None, compression: Any = None) -> Iterator[h5py.File]:
    """Opens a file, which starts as `data`, for changes."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "file.h5ad"
        if data is not None:
            data.write_h5ad(path, compression=compression)
        with h5py.File(path, "a") as file:
            yield file
        (FIXTURES / "hdf5").mkdir(exist_ok=True)
        (FIXTURES / "hdf5" / f"{name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def save(name: str, data: ad.AnnData, replaced: dict[str, Any] | None = None) -> None:
    with fixture(name, data) as file:
        for path, values in (replaced or {}).items():
            file.pop(path, None)
            file[path] = values


def add_cell_ranger(group: h5py.Group, counts: Any, names: dict[str, list[str]]) -> None:
    matrix = sparse.csr_matrix(counts)
    group.update(data=matrix.data, indices=matrix.indices, indptr=matrix.indptr, shape=counts.T.shape)
    group.update({name: np.bytes_(texts) for name, texts in (names | {"barcodes": CELLS}).items()})


def write_layers() -> None:
    save("layer.h5ad", annotated(np.log1p(COUNTS), layers={"ambiguous": COUNTS * 2, "counts": COUNTS}))
    save("tie.h5ad", annotated(COUNTS, layers={"counts": COUNTS * 2}))
    save("scaled.h5ad", annotated(SCALED))
    save("no_matrix.h5ad", annotated(None))
    data = annotated(sparse.csr_matrix(COUNTS))
    data.raw = data.copy()
    data = data[:, 1:].copy()
    data.X = SCALED[:, 1:]
    save("raw.h5ad", data)
    with fixture("layers.loom") as file:
        file.update({"matrix": np.log1p(COUNTS.T), "layers/spliced": COUNTS.T, "layers/ambiguous": COUNTS.T * 2})
        file.update({"row_attrs/Gene": SYMBOLS, "row_attrs/Accession": IDS, "col_attrs/CellID": CELLS})
        file["col_attrs/Cluster"] = [7, 8]


def write_tables() -> None:
    columns = {
        "kind": pd.Categorical([None, "B célula"]),
        "donor": pd.array([None, 12], dtype="Int64"),
        "kept": [True, False],
        "share": np.array([0.1, np.nan], dtype="f4"),
        "note": ["x" * 200, "y"],
    }
    var = pd.DataFrame({"feature_name": SYMBOLS, "feature_type": ["lncRNA", "protein_coding", "lncRNA"]}, index=IDS)
    data = annotated(COUNTS, obs=pd.DataFrame(columns, index=CELLS), var=var)
    with fixture("columns.h5ad", data, "lzf") as file:
        del file["obs/_index"]
        file.update({"obs/_index/values": CELLS, "obs/_index/mask": [False, False]})
        file.update({"obs/complex": [1j, 2j], "obs/short": [1]})
    with fixture("records.h5ad") as file:
        matrix = sparse.csc_matrix(COUNTS)
        file.update({"X/data": matrix.data, "X/indices": matrix.indices, "X/indptr": matrix.indptr})
        file["X"].attrs.update(h5sparse_format="csc", h5sparse_shape=COUNTS.shape)
        file["obs"] = np.array(list(zip(CELLS, [1, -1], strict=True)), dtype=[("index", "S6"), ("kind", "i1")])
        types = ["Gene Expression", "Antibody Capture", "Gene Expression"]
        file["var"] = np.array(
            list(zip(SYMBOLS, types, strict=True)), dtype=[("index", "S5"), ("feature_types", "S16")]
        )
        file["uns/kind_categories"] = np.bytes_(["B", "T"])


def write_cell_ranger() -> None:
    with fixture("v2.h5") as file:
        add_cell_ranger(file.create_group("hg19"), COUNTS, {"genes": IDS, "gene_names": SYMBOLS})
    with fixture("genomes.h5") as file:
        add_cell_ranger(file.create_group("hg19"), COUNTS * 2, {"genes": IDS, "gene_names": SYMBOLS})
        add_cell_ranger(file.create_group("mm10"), COUNTS, {"genes": IDS, "gene_names": SYMBOLS})
    with fixture("multiome.h5") as file:
        types = ["Gene Expression", "Gene Expression", "Peaks"]
        names = {"features/id": IDS, "features/name": SYMBOLS, "features/feature_type": types}
        add_cell_ranger(file.create_group("matrix"), COUNTS, names)
    with fixture("molecule_info.h5") as file:
        file.update(barcodes=np.bytes_(CELLS), count=[1, 2])


def write_entries() -> None:
    data = annotated(sparse.csr_matrix(COUNTS))
    unsorted = {
        "X/data": [1, 2, 3, 2, 300],
        "X/indices": np.array([2, 0, 0, 2, 1], np.uint16),
        "X/indptr": np.array([0, 3, 5], np.int64),
    }
    save("unsorted.h5ad", data, unsorted)
    save("bad_index.h5ad", data, {"X/indices": np.array([0, 2, 1, 2**32 + 2], np.int64)})
    save("bad_offsets.h5ad", data, {"X/indptr": [0, 5, 4]})
    save("not_finite.h5ad", data, {"X/data": [5, 1, np.nan, 2]})
    save("few_names.h5ad", data, {"obs/_index": CELLS[:1]})
    save("link.h5ad", data, {"X": h5py.ExternalLink("other.h5ad", "X")})
    with fixture("external.h5ad", data) as file:
        del file["X"]
        file.create_dataset("X", COUNTS.shape, "f4", external=[("other.bin", 0, 24)])
    with fixture("huge.h5ad", data) as file:
        del file["obs/_index"]
        file.create_dataset("obs/_index", (2_000_000_000,), "S16", chunks=(16,))


def write_patterns() -> None:
    """Matrices that are longer than the reader's windows and tiles."""
    cell, gene = np.indices((600, 4000))
    counts = np.where((cell + gene) % 20 == 0, 1 + cell % 3, 0).astype("u1")
    layers = {"csr": sparse.csr_matrix(counts), "csc": sparse.csc_matrix(counts)}
    with fixture("pattern.h5ad", ad.AnnData(counts, layers=layers)) as file:
        file.create_dataset("layers/chunked", data=counts, chunks=(590, 300), compression="lzf")


write_layers()
write_tables()
write_cell_ranger()
write_entries()
write_patterns()
