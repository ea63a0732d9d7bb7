"""Simulated counts for the benchmark, in each shape that it times. They serve for speed and memory, not for biology."""

import gzip
import json
import sys
from collections.abc import Callable
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse as sp
from numpy.typing import NDArray

TYPES = 10
PLANTED_CELLS = 200
FAINT, SHALLOW, DEEP = 500, 1400, 20000
LOOKUP = 1 << 20
DICTIONARY = Path(__file__).resolve().parents[2] / "assets/knowledge/genes.tsv.gz"


class Tissue:
    """Ten types in five pairs of close relatives, and a last, rare one that is the first with 30 genes switched on."""

    def __init__(self, depth: int) -> None:
        self.random = np.random.default_rng(0)
        self.depth = depth
        with gzip.open(DICTIONARY, "rt") as lines:
            symbols = {line.split("\t")[0].split(" ")[0] for line in lines}
        self.genes = sorted(symbols - {""})[:20000]
        common = self.random.lognormal(0, 2.4, len(self.genes))
        lineages = [self.raised(common, 300, 10) for _ in range(TYPES // 2)]
        self.profiles = [self.raised(lineages[kind // 2], 100, 5) for kind in range(TYPES)]
        self.profiles.append(self.profiles[0].copy())
        self.profiles[-1][self.random.choice(len(common), 30, replace=False)] += self.profiles[0].sum() / 500

    def raised(self, profile: NDArray[np.float64], genes: int, fold: float) -> NDArray[np.float64]:
        raised = profile.copy()
        raised[self.random.choice(len(profile), genes, replace=False)] *= fold
        return raised

    def cells_of(self, kind: int, cells: int) -> sp.csr_matrix:
        shares = np.cumsum(self.profiles[kind]) / self.profiles[kind].sum()
        gene_at = np.searchsorted(shares, (np.arange(LOOKUP) + 0.5) / LOOKUP).astype(np.int32)
        blocks = []
        step = 4_000_000 // self.depth
        for first in range(0, cells, step):
            depths = self.random.lognormal(np.log(self.depth), 0.35, min(step, cells - first)).astype(int)
            genes = gene_at[self.random.integers(LOOKUP, size=depths.sum())]
            starts = np.concatenate([[0], np.cumsum(depths)])
            block = sp.csr_matrix((np.ones_like(genes), genes, starts), shape=(len(depths), len(self.genes)))
            block.sum_duplicates()
            blocks.append(block)
        return sp.vstack(blocks, format="csr")

    def mixed(self, cells: int) -> sp.csr_matrix:
        counts = sp.vstack([self.cells_of(kind, cells // TYPES) for kind in range(TYPES)], format="csr")
        return counts[self.random.permutation(counts.shape[0])]


def barcodes(cells: int, first: int = 0) -> list[str]:
    return [f"SIM{cell:08d}-1" for cell in range(first, first + cells)]


def write_folder(folder: Path, counts: sp.csr_matrix, genes: list[str], first: int = 0) -> None:
    folder.mkdir(parents=True)
    with gzip.open(folder / "matrix.mtx.gz", "wb", compresslevel=1) as out:
        scipy.io.mmwrite(out, counts.T.tocoo(), field="integer")
    rows = "".join(f"ENSG{number:011d}\t{gene}\tGene Expression\n" for number, gene in enumerate(genes))
    (folder / "features.tsv.gz").write_bytes(gzip.compress(rows.encode(), 1))
    (folder / "barcodes.tsv.gz").write_bytes(gzip.compress("\n".join(barcodes(counts.shape[0], first)).encode(), 1))


def write_h5ad(folder: Path, counts: sp.csr_matrix, genes: list[str], first: int) -> None:
    folder.mkdir(parents=True)
    cells = pd.DataFrame(index=barcodes(counts.shape[0], first))
    anndata.AnnData(counts.astype(np.uint16), obs=cells, var=pd.DataFrame(index=genes)).write_h5ad(
        folder / "cells.h5ad"
    )


def sorted_tubes(
    folder: Path,
    cells: int,
    depth: int = SHALLOW,
    write: Callable[[Path, sp.csr_matrix, list[str], int], None] = write_folder,
) -> None:
    tissue = Tissue(depth)
    size = (cells - PLANTED_CELLS) // TYPES
    for kind in range(TYPES):
        write(folder / f"type_{kind}", tissue.cells_of(kind, size), tissue.genes, kind * size)
    write(folder / "planted", tissue.cells_of(TYPES, cells - TYPES * size), tissue.genes, TYPES * size)


def folders(folder: Path, cells: int, count: int, depth: int = SHALLOW) -> None:
    tissue = Tissue(depth)
    counts, size = tissue.mixed(cells), cells // count
    for part in range(count):
        write_folder(folder / f"run_{part}", counts[part * size : (part + 1) * size], tissue.genes, part * size)


def annotated(folder: Path, cells: int, layout: str = "csr", columns: int = 0, genes: int | None = None) -> None:
    tissue = Tissue(SHALLOW)
    counts = tissue.mixed(cells).astype(np.float32)
    kept = np.sort(np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:genes])
    counts = counts[:, kept]
    scores = {f"score_{column}": tissue.random.normal(size=cells) for column in range(columns)}
    folder.mkdir()
    anndata.AnnData(
        counts.toarray() if layout == "dense" else counts.asformat(layout),
        obs=pd.DataFrame(scores, index=barcodes(cells)),
        var=pd.DataFrame(index=[tissue.genes[gene] for gene in kept]),
    ).write_h5ad(folder / "cells.h5ad")


def htseq(folder: Path, cells: int) -> None:
    tissue = Tissue(DEEP)
    folder.mkdir()
    for cell, row in enumerate(tissue.mixed(cells).toarray().tolist()):
        lines = "".join(f"{gene}\t{count}\n" for gene, count in zip(tissue.genes, row, strict=True))
        (folder / f"cell_{cell}.txt").write_text(lines + "__no_feature\t100\n__ambiguous\t10\n")


SHAPES: dict[str, Callable[[Path, int], None]] = {
    "tubes": sorted_tubes,
    "faint-tubes": lambda folder, cells: sorted_tubes(folder, cells, FAINT, write_h5ad),
    "one-folder": lambda folder, cells: folders(folder, cells, 1),
    "many-folders": lambda folder, cells: folders(folder, cells, cells // 150),
    "tiny-folders": lambda folder, cells: folders(folder, cells, cells // 10),
    "deep": lambda folder, cells: folders(folder, cells, 1, DEEP),
    "htseq": htseq,
    "csr": annotated,
    "csc": lambda folder, cells: annotated(folder, cells, "csc"),
    "columns": lambda folder, cells: annotated(folder, cells, columns=100),
    "csr-panel": lambda folder, cells: annotated(folder, cells, genes=2000),
    "dense-panel": lambda folder, cells: annotated(folder, cells, "dense", genes=2000),
}


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    SHAPES[request["shape"]](Path(request["folder"]), request["cells"])
