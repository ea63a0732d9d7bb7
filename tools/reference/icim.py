"""ICIM on simulated counts, written as plainly as NumPy and SciPy allow."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist

from reference.fixture import write

Values = NDArray[np.float64]
SEEDS = 12
SEED_LIST = list(range(60, 100))
EXCLUDED = list(range(0, 30))


def simulate() -> NDArray[np.int64]:
    """Eight types in a binary tree. Each of its 14 branches switches on 7 genes; the others are noise."""
    rng = np.random.default_rng(3)
    cells, genes = 120, 200
    types = rng.integers(0, 8, cells)
    means = np.tile(rng.lognormal(0.8, 1.3, genes), (cells, 1))
    branches = [types >> shift == branch for shift in (2, 1, 0) for branch in range(8 >> shift)]
    for index, inside in enumerate(branches):
        means[:, 7 * index : 7 * index + 7] = np.where(inside[:, None], rng.lognormal(2, 0.8, 7), 0.03)
    return np.asarray(rng.poisson(means * rng.gamma(3, 1 / 3, means.shape)), dtype=np.int64)


def correlated(a: Values, b: Values) -> bool:
    return bool(np.ptp(a) > 0 and np.ptp(b) > 0 and abs(np.corrcoef(a, b)[0, 1]) > 0.5)


def partners(a: Values, b: Values) -> bool:
    highest = np.union1d(np.argsort(-a, kind="stable")[:2], np.argsort(-b, kind="stable")[:2])
    return correlated(a, b) and correlated(np.delete(a, highest), np.delete(b, highest))


def search(values: Values, seed_list: Sequence[int], excluded: Sequence[int]) -> list[int]:
    genes = np.flatnonzero(values.max(axis=0) > 2)
    mean = values[:, genes].mean(axis=0)
    dispersion = np.log10(values[:, genes].var(axis=0) / mean)
    bins = np.digitize(mean, np.linspace(mean.min(), mean.max(), 20)[1:-1], right=True)
    score = {}
    for gene, own, bin_ in zip(genes.tolist(), dispersion, bins, strict=True):
        peers = dispersion[bins == bin_]
        score[gene] = (own - peers.mean()) / peers.std() if np.ptp(peers) > 0 else -np.inf
    ranking = sorted(score, key=lambda gene: -score[gene])
    seeds: dict[float, int] = {}
    for gene in ranking[:SEEDS] + [gene for gene in ranking if gene in seed_list][:SEEDS]:
        if gene not in excluded:
            seeds.setdefault(score[gene], gene)
    found: set[int] = set()
    for seed in seeds.values():
        hits = [gene for gene in score if gene != seed and partners(values[:, seed], values[:, gene])]
        if len(hits) >= 3:
            found.update([seed, *hits])
    return sorted(gene for gene in found if 0.3 < (values[:, gene] < 2).mean() < 1)


def examine(cells: NDArray[np.intp], by_size: bool) -> list[dict[str, Any]]:
    """The populations, depth first. The mode that stops by size also gets both gene lists."""
    genes = search(logged[cells], SEED_LIST if by_size else [], EXCLUDED if by_size else [])
    population: dict[str, Any] = {"cells": len(cells), "genes": genes, "smaller": []}
    if len(genes) <= 5:
        return [population]
    tree = linkage(np.nan_to_num(pdist(logged[np.ix_(cells, genes)], "correlation"), nan=1), "average")
    if not by_size and tree[0, 2] > 0.2:
        return [population]
    side_of = cut_tree(tree, 2).ravel()
    sides = sorted([cells[side_of == 1], cells[side_of == 0]], key=len)
    population["smaller"] = sides[0]
    large = [side for side in sides if len(side) >= (50 if by_size else 20)]
    return [population, *(below for side in large for below in examine(side, by_size))]


counts = simulate()
logged = np.log2(1 + counts * (1e6 / counts.sum(axis=1, keepdims=True)))
everything = np.arange(len(counts))
write(
    "icim",
    {
        "counts": counts,
        "seeds": SEEDS,
        "seedList": SEED_LIST,
        "excluded": EXCLUDED,
        "similarity": examine(everything, by_size=False),
        "size": examine(everything, by_size=True),
    },
)
