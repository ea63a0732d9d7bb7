"""scikit-learn's neighbours, and umap-learn's graph, curves and trustworthiness on them."""

import numpy as np
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors
from umap.umap_ import find_ab_params, fuzzy_simplicial_set, simplicial_set_embedding

from reference.fixture import blobs, write

NEIGHBOURS = 15
ROWS_KEPT = 40

points = blobs(600, 6, groups=5, spread=2.5, seed=3)
distances, indices = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors(points)
graph = fuzzy_simplicial_set(points, NEIGHBOURS, None, None, knn_indices=indices, knn_dists=distances)[0].tocsr()
graph.sort_indices()


def trust(seed: int) -> float:
    """Of a layout with the arguments that Scanpy passes."""
    a, b = find_ab_params(1, 0.5)
    state = np.random.RandomState(seed)
    layout, _ = simplicial_set_embedding(
        points, graph.copy(), 2, 1.0, a, b, 1.0, 5, 500, "spectral", state, "euclidean", {}, False, {}, False
    )
    return float(trustworthiness(points, layout, n_neighbors=NEIGHBOURS))


write(
    "neighbour_map",
    {
        "points": points,
        "edges": graph.nnz,
        "rows": [
            {"nearest": indices[row, 1:], "to": graph[row].indices, "weights": graph[row].data.astype(float).round(6)}
            for row in range(ROWS_KEPT)
        ],
        "curves": [[low, spread, *find_ab_params(spread, low)] for low, spread in [(0.5, 1), (0, 1), (1, 1), (0.3, 2)]],
        "trustworthiness": np.mean([trust(seed) for seed in range(3)]),
        "trustworthiness_of_two_axes": trustworthiness(points, points[:, :2], n_neighbors=NEIGHBOURS),
    },
)
