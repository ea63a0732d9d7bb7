"""The cells, genes and total that Scanpy, AnnData, h5py and pandas find in the real files of ../shared/data/formats."""

import gzip
import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import anndata as ad
import h5py
import pandas as pd
import scanpy as sc
from scipy import io

from reference.fixture import FIXTURES, write

REAL = FIXTURES.parents[2] / "shared" / "data" / "formats"
Case = dict[str, Any]


def case(inputs: list[Path], counts: Any, flags: list[str] | None = None) -> Case:
    """`counts` has a row for each cell, or is None if the file has no matrix."""
    given = {"inputs": [str(path.relative_to(REAL)) for path in inputs], "flags": flags or []}
    if counts is None:
        return given | {"refusal": "no matrix"}
    if counts.min() < 0:
        return given | {"refusal": "scaled values"}
    return given | {"cells": counts.shape[0], "genes": counts.shape[1], "total": float(counts.astype("f8").sum())}


def unpacked(path: Path) -> BytesIO:
    """Some of the files are plain text under a name that ends in .gz."""
    content = path.read_bytes()
    return BytesIO(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)


def hdf5_cases() -> Iterator[Case]:
    for path in sorted(REAL.glob("10x_h5/*")):
        with h5py.File(path) as file:
            genomes = list(file)
        for genome in genomes if len(genomes) > 1 else [None]:
            yield case([path], sc.read_10x_h5(path, genome=genome).X, ["--genome", genome] if genome else [])
    for path in sorted(REAL.glob("h5ad/*")):
        data = ad.read_h5ad(path)
        others = {name: layer for name, layer in data.layers.items() if name} | (
            {"raw": data.raw.X} if data.raw else {}
        )
        for name, matrix in ({"X": data.X} | others).items():
            yield case([path], matrix, ["--layer", name] if others else [])
    for path in sorted(REAL.glob("loom/*")):
        with h5py.File(path) as file:
            yield case([path], file["matrix"][:].T)


def matrix_market_cases() -> Iterator[Case]:
    for path in sorted(REAL.glob("**/matrix.mtx*")):
        counts = io.mmread(unpacked(path)).T.tocsr()
        for features in path.parent.glob("features.tsv*"):
            counts = counts[:, (pd.read_table(unpacked(features), header=None)[2] == "Gene Expression").to_numpy()]
        yield case([path.parent], counts)
    for path in sorted(REAL.glob("kallisto_bustools/*.mtx")):
        yield case(sorted(path.parent.glob(f"{path.stem}.*")), io.mmread(path).tocsr())
    yield case([REAL / "parse_partial"], io.mmread(REAL / "parse_partial/gene_mat.mtx").tocsr())


def table_cases() -> Iterator[Case]:
    for path in [REAL / "dense/demoData2.txt.gz", REAL / "dense/pbmc_raw.txt"]:
        yield case([path], pd.read_table(path, index_col=0).to_numpy().T)
    path = REAL / "dense/umi_tools.tsv.gz"
    yield case([path], pd.read_table(path).pivot_table("count", "cell", "gene", "sum", fill_value=0).to_numpy())
    path = REAL / "htseq/counts_0.11.0.raw"
    table = pd.read_table(path, header=None, index_col=0)
    yield case([path], table[~table.index.str.startswith("__")].to_numpy().T)
    path = REAL / "bd_rhapsody/Combined_S1Subset_DBEC_MolsPerCell.csv"
    table = pd.read_csv(path, comment="#", index_col=0)
    yield case([path], table.loc[:, ~table.columns.str.endswith("|pAbO")].to_numpy())


if REAL.exists():
    warnings.simplefilter("ignore")
    write("real_formats", {"cases": [*hdf5_cases(), *matrix_market_cases(), *table_cases()]})
