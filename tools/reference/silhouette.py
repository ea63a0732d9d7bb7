"""scikit-learn's mean silhouette within a sample, with singletons and unassigned cells."""

import numpy as np
from sklearn.metrics import silhouette_score

from reference.fixture import blobs, write

COUNT = 300

rng = np.random.default_rng(2)
points = blobs(COUNT, 7, groups=4, spread=2, seed=2)
sample = np.sort(rng.choice(COUNT, 203, replace=False))
groups = np.arange(COUNT) % 4

partitions = []
for labels in [groups, groups // 2, rng.integers(0, 120, COUNT), np.where(rng.random(COUNT) < 0.3, -1, groups)]:
    kept = sample[labels[sample] >= 0]
    partitions.append({"labels": labels, "silhouette": silhouette_score(points[kept], labels[kept])})

write("silhouette", {"points": points, "sample": sample, "partitions": partitions})
