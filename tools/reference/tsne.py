"""scikit-learn's t-SNE maps of simulated cells, exact and by Barnes-Hut, for both distances."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from reference.fixture import grouped_counts, write

counts = grouped_counts(300, 40, groups=6, seed=5)
logged = np.log1p(counts)
components = PCA(10, svd_solver="full").fit_transform(logged).round(3)
start = components[:, :2] / components[:, 0].std() * 1e-4

# scikit-learn squares the distances that it is given, and 1 - r is to enter unsquared.
correlation = np.sqrt(np.maximum(0, 1 - np.corrcoef(logged)))
inputs = {"euclidean": (components, "euclidean"), "correlation": (correlation, "precomputed")}

runs = {}
for distance, (values, metric) in inputs.items():
    for method in ["exact", "barnes_hut"]:
        model = TSNE(perplexity=20, metric=metric, method=method, init=start.copy(), random_state=0)
        positions = model.fit_transform(values.copy()).astype(float).round(2).ravel()
        runs[f"{distance}_{method}"] = {"positions": positions, "divergence": model.kl_divergence_}

write("tsne", {"counts": counts, "components": components, **runs})
