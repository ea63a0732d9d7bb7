"""Saves the simulated data set as zarr, MuData, h5Seurat and workbooks, with the seeds for fuzzing them."""

import datetime
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anndata as ad
import h5py
import mudata
import numcodecs
import numpy as np
import openpyxl
import pandas as pd
import zarr
from scipy import sparse

from reference.fixture import FIXTURES

RICH = FIXTURES / "containers"
SEEDS = FIXTURES.parent / "fuzz" / "cases"
TABLE = pd.read_csv(FIXTURES / "formats" / "cells_by_genes.csv", index_col=0)
CELLS, GENES = list(TABLE.index), list(TABLE.columns)
PLACE = np.arange(len(CELLS))

# tools/reference/fixture.R has the same.
STAGES = ["early", "middle", "late", "unused"]
COLUMNS = pd.DataFrame(
    {
        "stage": pd.Categorical.from_codes(PLACE % 3, STAGES),
        "share": np.where(PLACE == 1, np.nan, PLACE / 8),
        "passed": pd.array([None if place == 2 else place % 2 == 0 for place in PLACE], dtype="boolean"),
        "place": np.where(PLACE == 0, "Zürich", "Köln"),
        "seurat_clusters": pd.Categorical((PLACE % 3).astype(str)),
    },
    index=CELLS,
)
MAP = np.column_stack([PLACE, -PLACE / 2])
ANTIBODIES = pd.DataFrame({"CD3": PLACE + 1, "CD19": 7}, index=CELLS)


def files_in(store: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(store.rglob("*")):
        if path.is_file() and path.name != ".zmetadata":
            yield str(path.relative_to(store)), path.read_bytes()


def save_zipped(store: Path, path: Path, compression: int) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files_in(store):
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    shutil.rmtree(store)


def save_seed(parts: Iterator[tuple[str, bytes]], path: Path) -> None:
    """As tests/fuzz/in_memory.cpp takes it apart."""
    path.parent.mkdir(exist_ok=True)
    compact = ((name, b"".join(text.split()) if text.startswith(b"{") else text) for name, text in parts)
    path.write_bytes(b"\f\f\f".join(name.encode() + b"\n" + content for name, content in compact))


def write_by_hand(store: Path, version: Any, counts: pd.DataFrame, names: dict[str, Any], **packing: Any) -> None:
    """Dense, with the array's options that AnnData does not pass on."""
    root = zarr.open_group(store, mode="w", zarr_format=version)
    root.create_array("X", shape=counts.shape, **packing)[:] = counts.to_numpy()
    for group, index in {"obs": counts.index, "var": counts.columns}.items():
        root.create_group(group).create_array("_index", shape=len(index), **names)[:] = np.array(list(index))


def write_zarr(store: Path) -> None:
    plain = FIXTURES / "formats"
    by_hand: dict[str, tuple[int, dict[str, Any], dict[str, Any]]] = {
        "by_column": (
            2,
            {"dtype": "<U18", "chunks": (25,), "compressors": numcodecs.LZ4()},
            {"dtype": ">i2", "chunks": (32, 48), "order": "F", "compressors": numcodecs.Blosc("zstd", shuffle=2)},
        ),
        "shards": (
            3,
            {"dtype": str, "compressors": zarr.codecs.GzipCodec()},
            {"dtype": "u2", "chunks": (16, 20), "shards": (32, 40), "compressors": zarr.codecs.BloscCodec(cname="lz4")},
        ),
    }
    for name, (version, names, packing) in by_hand.items():
        write_by_hand(store, version, TABLE.iloc[:3, :4], names, **packing)
        save_seed(files_in(store), SEEDS / "zarr_store" / f"good-{name}")
        write_by_hand(store, version, TABLE, names, **packing)
        save_zipped(store, plain / f"{name}.zarr.zip", zipfile.ZIP_DEFLATED)

    for version in (2, 3):
        ad.settings.zarr_write_format = version
        matrix = (sparse.csr_matrix if version == 2 else sparse.csc_matrix)(TABLE.to_numpy("f4"))
        data = ad.AnnData(matrix, obs=COLUMNS.copy(), var=TABLE.T[[]], obsm={"X_umap": MAP, "protein": ANTIBODIES})
        data.write_zarr(store)
        save_zipped(store, RICH / f"version_{version}.zarr.zip", zipfile.ZIP_STORED)
    ad.settings.zarr_write_format = 2
    ad.AnnData(sparse.csr_matrix(TABLE.to_numpy("f4")[:2, :4]), obs=COLUMNS[["stage"]][:2]).write_zarr(store)
    wanted = (".zgroup", "X/", "obs/", "var/")
    save_seed((part for part in files_in(store) if part[0].startswith(wanted)), SEEDS / "zarr_store" / "good-sparse")


def write_mudata(store: Path) -> None:
    genes = ad.AnnData(sparse.csr_matrix(TABLE.to_numpy("f4")), obs=COLUMNS[["seurat_clusters"]], var=TABLE.T[[]])
    antibodies = ad.AnnData(ANTIBODIES.astype("f4").iloc[::-1])
    data = mudata.MuData({"rna": genes, "prot": antibodies})
    data.obs = data.obs.join(COLUMNS.drop(columns="seurat_clusters"))
    data.obsm["X_umap"] = MAP
    data.write_zarr(store)
    save_zipped(store, RICH / "modalities.zarr.zip", zipfile.ZIP_STORED)
    data.write(RICH / "modalities.h5mu")


def write_h5seurat() -> None:
    """SeuratDisk is not packaged, so this follows its specification."""
    with h5py.File(RICH / "cells.h5Seurat", "w") as file:
        file["cell.names"] = file["meta.data/_index"] = CELLS
        matrix = sparse.csr_matrix(TABLE.to_numpy("f8"))
        for name in ("data", "indices", "indptr"):
            file[f"assays/RNA/counts/{name}"] = getattr(matrix, name)
        file["assays/RNA/counts"].attrs["dims"] = matrix.T.shape
        file["assays/RNA/features"] = GENES
        file["assays/ADT/counts"] = ANTIBODIES.to_numpy("f8")
        file["assays/ADT/features"] = list(ANTIBODIES)
        file["reductions/umap/cell.embeddings"] = MAP.T
        for name in ("stage", "seurat_clusters"):
            file[f"meta.data/{name}/levels"] = list(COLUMNS[name].cat.categories)
            file[f"meta.data/{name}/values"] = COLUMNS[name].cat.codes.to_numpy("i4") + 1
        file["meta.data/share"] = COLUMNS["share"].to_numpy()
        file["meta.data/place"] = list(COLUMNS["place"])
        file["meta.data/passed"] = COLUMNS["passed"].astype("Int32").fillna(2).to_numpy("i4")
        file["meta.data"].attrs["logicals"] = ["passed"]


def write_workbook(path: Path, sheets: dict[str, list[list[Any]]], merged: str = "") -> None:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if merged:
        sheet.merge_cells(merged)
    book.save(path)


def write_workbooks(scratch: Path) -> None:
    folder = FIXTURES / "workbooks"
    folder.mkdir(exist_ok=True)
    day = datetime.date(2024, 3, 9)
    rows = [[cell, ["T, naïve", 'B "1"', "NK"][i % 3], day, i % 2 == 0, i / 10] for i, cell in enumerate(CELLS)]
    titles = ["barcode", "cell type", "day", "kept", "score"]
    write_workbook(folder / "labels.xlsx", {"Notes": [["Simulated cells"]], "Cells": [["Table 1"], [], titles, *rows]})
    write_workbook(folder / "sheet.xlsx", {"Samples": [["sample", "donor"], ["matrix_market", "D1"]]})
    long: list[list[str | None]] = [
        ["cell type", "gene"],
        ["First", "GENE1"],
        [None, "GENE2"],
        ["Second", "GENE3"],
        ["Second", "GENE4"],
    ]
    write_workbook(folder / "markers.xlsx", {"Markers": long}, merged="A2:A3")
    by_sheet = {"First": ["GENE1", "GENE2"], "Second": ["GENE3", "GENE4"]}
    write_workbook(
        folder / "markers_by_sheet.xlsx",
        {name: [["gene", "avg_log2FC"], *([gene, 2.5] for gene in genes)] for name, genes in by_sheet.items()},
    )
    write_workbook(scratch, {"S": [titles, *rows[:2]]}, merged="B2:B3")
    with zipfile.ZipFile(scratch) as book:
        names = [name for name in book.namelist() if name.startswith("xl/") and "theme" not in name]
        save_seed(((name, book.read(name)) for name in names), SEEDS / "workbook" / "good-labels")


warnings.simplefilter("ignore")
RICH.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as temporary:
    write_zarr(Path(temporary) / "store")
    write_mudata(Path(temporary) / "store")
    write_workbooks(Path(temporary) / "book.xlsx")
write_h5seurat()
