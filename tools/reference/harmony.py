"""Harmony (Korsunsky et al. 2019) written naively: dense memberships, and a solved ridge regression a cluster."""

import numpy as np
from numpy.typing import NDArray

from reference.fixture import blobs, write

COUNT, BATCHES, BLOCKS, SWEEPS, ROUNDS = 240, 3, 20, 4, 3
SIGMA, THETA = 0.1, 2


def unit(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


rng = np.random.default_rng(4)
batch_of = np.sort(rng.choice(BATCHES, COUNT, p=[0.6, 0.3, 0.1]))
points = np.round(blobs(COUNT, 6, groups=4, spread=4, seed=4) + rng.normal(0, 1.5, (BATCHES, 6))[batch_of], 3)
first_centres = points[::13]
one_hot = np.eye(BATCHES)[batch_of]
design = np.column_stack([np.ones(COUNT), one_hot])

batch_means = one_hot.T @ points / one_hot.sum(axis=0)[:, None]
corrected, centres = points - batch_means[batch_of], first_centres
for _ in range(ROUNDS):
    closeness = np.exp(-2 * (1 - unit(corrected) @ unit(centres).T) / SIGMA)
    shares = closeness / closeness.sum(axis=1, keepdims=True)
    for step in range(SWEEPS * BLOCKS):
        block = np.arange(COUNT) % BLOCKS == step % BLOCKS
        observed = one_hot[~block].T @ shares[~block]
        expected = np.outer(one_hot.mean(axis=0), shares[~block].sum(axis=0))
        weights = closeness[block] * (one_hot[block] @ ((2 * expected + 1) / (observed + expected + 1)) ** THETA)
        shares[block] = weights / weights.sum(axis=1, keepdims=True)
    corrected = points.copy()
    for share in shares.T:
        weighted = design * share[:, None]
        ridge = 1e-3 + 0.2 * share.sum() * one_hot.mean(axis=0)
        fit = np.linalg.solve(weighted.T @ design + np.diag([0, *ridge]), weighted.T @ points)
        corrected -= weighted[:, 1:] @ fit[1:]
    centres = shares.T @ unit(corrected)

write(
    "harmony",
    {
        "points": points,
        "batches": batch_of,
        "centres": first_centres,
        "rounds": ROUNDS,
        "corrected": corrected.round(4),
    },
)
