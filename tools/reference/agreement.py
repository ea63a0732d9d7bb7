"""Agreement between labels and clusters, from scikit-learn."""

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from reference.fixture import write

rng = np.random.default_rng(0)
cases = []
for cells, labels, clusters, noise in [
    (60, 3, 3, 0.2),
    (200, 7, 4, 0.5),
    (150, 2, 9, 1.0),
    (40, 4, 1, 0.0),
    (900, 2, 2, 0.6),
]:
    label = rng.integers(labels, size=cells)
    cluster = np.where(rng.random(cells) < noise, rng.integers(clusters, size=cells), label % clusters)
    scores = {"ari": adjusted_rand_score(label, cluster), "ami": adjusted_mutual_info_score(label, cluster)}
    cases.append({"labels": label, "clusters": cluster, **scores})
write("agreement", {"cases": cases})
