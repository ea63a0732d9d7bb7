"""scikit-learn's and SciPy's clusterings of simulated groups that touch and differ in size, spread and shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from sklearn.cluster import DBSCAN, HDBSCAN, Birch, MeanShift
from sklearn.mixture import GaussianMixture

from reference.fixture import write

# In the order of the C++ enumerations.
LINKAGES = ["single", "complete", "average", "ward"]
DISTANCES = ["euclidean", "cityblock", "chebyshev", "correlation"]
CLUSTERS = 7


def uneven_groups(dimensions: int, spread: float) -> NDArray[np.float64]:
    rng = np.random.default_rng(dimensions)
    groups = [rng.uniform(-2 * spread, 2 * spread, (20, dimensions))]
    for size in [150, 90, 60, 35, 25, 12, 8]:
        shape = rng.normal(size=(dimensions, dimensions)) * rng.uniform(0.6, 1.4) / np.sqrt(dimensions)
        groups.append(rng.normal(0, spread, dimensions) + rng.normal(size=(size, dimensions)) @ shape)
    return np.round(rng.permutation(np.vstack(groups)), 5)


def cut(tree: NDArray[np.float64], min_size: int) -> NDArray[np.int64]:
    """Cut into more and more groups until enough of them have the minimum size."""
    groups = CLUSTERS
    while True:
        labels = fcluster(tree, groups, "maxclust")
        large = np.bincount(labels) >= min_size
        if large.sum() >= CLUSTERS or groups >= len(tree) / min_size:
            return np.where(large[labels], labels, -1)
        groups += 1


def linked(points: NDArray[np.float64], method: str, distance: str) -> dict[str, Any]:
    tree = linkage(points, method, distance)
    return {
        "linkage": LINKAGES.index(method),
        "distance": DISTANCES.index(distance),
        "topHeights": tree[-3:, 2],
        "labels": cut(tree, 1),
        "labelsOfFive": cut(tree, 5),
    }


def case(points: NDArray[np.float64], unit: float) -> dict[str, Any]:
    # In two dimensions every correlation is 1 or -1.
    distances = DISTANCES if points.shape[1] > 2 else DISTANCES[:-1]
    pairs = [(method, distance) for method in LINKAGES[:-1] for distance in distances] + [("ward", "euclidean")]
    return {
        "points": points,
        "linked": [linked(points, *pair) for pair in pairs],
        "leaves": leaves_list(linkage(points, "average")),
        "dbscan": [
            {"radius": radius, "minPoints": least, "labels": DBSCAN(radius, min_samples=least).fit_predict(points)}
            for radius, least in [(0.4 * unit, 3), (0.6 * unit, 8), (unit, 5)]
        ],
        "hdbscan": [
            {
                "size": size,
                "samples": samples,
                "labels": HDBSCAN(size, min_samples=samples + 1, copy=True).fit_predict(points),
            }
            for size, samples in [(5, 3), (4, 0), (15, 5), (10, 10)]
        ],
        "birch": [
            {
                "threshold": threshold,
                "branching": branching,
                "labels": Birch(threshold=threshold, branching_factor=branching, n_clusters=CLUSTERS).fit_predict(
                    points
                ),
            }
            for threshold, branching in [(0.2 * unit, 50), (0.5 * unit, 50), (0.3 * unit, 4)]
        ],
        "meanShift": [
            {"bandwidth": bandwidth, "labels": MeanShift(bandwidth=bandwidth).fit_predict(points)}
            for bandwidth in [0.8 * unit, 2 * unit]
        ],
        "mixture": [
            {"clusters": k, "logLikelihood": GaussianMixture(k, random_state=0).fit(points).score(points)}
            for k in [1, 4, CLUSTERS, 12]
        ],
    }


write("cluster_methods", {"flat": case(uneven_groups(2, 5), 1), "deep": case(uneven_groups(10, 1.5), 3.5)})
