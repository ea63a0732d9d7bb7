"""The rule for supported groups, done naively on simulated counts: every figure comes afresh from the cells."""

from itertools import combinations
from typing import Any

import anndata
import numpy as np
import scanpy as sc
from numpy.typing import NDArray
from scipy.linalg import fractional_matrix_power
from scipy.stats import norm
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from reference.fixture import grouped_counts, write

Mask = NDArray[np.bool_]
GENES = 50
STRENGTHS = [0.3, 2]

counts = grouped_counts(150, 80, groups=5, seed=3)
depth = counts.sum(axis=1) / np.median(counts.sum(axis=1))
logged = np.log1p(counts / depth[:, None])
genes = np.sort(np.argsort(-logged.var(axis=0))[:GENES])
points = np.round(PCA(10, svd_solver="full").fit_transform(logged[:, genes]), 3)

unit = normalize(points)
offsets = unit - unit[NearestNeighbors(n_neighbors=10).fit(unit).kneighbors()[1]].mean(axis=1)
scatter = offsets.T @ offsets
directions = normalize(points @ fractional_matrix_power(scatter + 0.05 * scatter.diagonal().mean() * np.eye(10), -0.5))
data = anndata.AnnData(directions)
sc.pp.neighbors(data, n_neighbors=10, use_rep="X")
links = data.obsp["connectivities"].toarray()


def z_scores(a: Mask, b: Mask) -> Any:
    both = a | b
    expected = np.outer(depth, counts[both][:, genes].sum(axis=0) / depth[both].sum())
    residuals = counts[:, genes] - expected
    share = depth[a].sum() / depth[both].sum()
    dispersion = (residuals**2 / expected)[both].sum(axis=0) / (both.sum() - 1)
    pooled = dispersion * expected[both].sum(axis=0) * share * (1 - share)
    own = (((1 - share) * residuals[a]) ** 2).sum(axis=0) + ((share * residuals[b]) ** 2).sum(axis=0)
    return residuals[a].sum(axis=0) / np.sqrt(np.maximum(pooled, own))


def support(a: Mask, b: Mask) -> float:
    z = z_scores(a, b)
    z = z[np.isfinite(z)]
    cells = (a | b).sum()
    share = a.sum() / cells
    search = norm.pdf(norm.ppf(share)) * np.sqrt(cells / (share * (1 - share)))
    return float((np.linalg.norm(z) - np.sqrt(len(z))) / search)


def strength(a: Mask, b: Mask) -> float:
    gap = np.sum((directions[a].mean(axis=0) - directions[b].mean(axis=0)) ** 2)
    signal = np.mean([np.sum(directions[pieces == piece].mean(axis=0) ** 2) for piece in pieces])
    by_chance = links[a].sum() * links[b].sum() / links.sum()
    linked = links[a][:, b].sum() / by_chance
    border = (max(0, 1 - linked / 2) + 2 * max(0, 1 - linked / 0.1)) * min(1, min(a.sum(), b.sum()) / 300)
    return float(gap / np.sqrt(signal) * (1 + border) / 0.55)


pieces = KMeans(12, n_init=1, random_state=0).fit_predict(directions)
levels: list[dict[str, Any]] = []
coarser = np.zeros_like(pieces)
for least in reversed(STRENGTHS):
    groups = pieces.copy()
    while True:
        pairs = [(groups == a, groups == b) for a, b in combinations(np.unique(groups), 2)]
        pairs = sorted(((a, b) for a, b in pairs if links[a][:, b].any()), key=lambda pair: strength(*pair))
        inside = [(a, b) for a, b in pairs if coarser[a][0] == coarser[b][0]]
        failing = [pair for pair in inside if strength(*pair) < least or support(*pair) < 0.55]
        if not failing:
            break
        groups[failing[0][1]] = groups[failing[0][0]][0]
    levels.insert(0, {"groups": groups, "strength": strength(*pairs[0]), "support": support(*pairs[0])})
    coarser = groups

write(
    "supported",
    {
        "counts": counts,
        "genes": genes,
        "points": points,
        "cosinesWithFirst": np.round(directions @ directions[0], 6),
        "pieces": pieces,
        "zOfFirstPieces": np.round(z_scores(pieces == 0, pieces == 1), 6),
        "strengths": STRENGTHS,
        "levels": levels,
    },
)
