"""The inertia that scikit-learn reaches with 50 starts, on the components in a result file of Cellproof."""

import json
import sys
from pathlib import Path

import h5py
import numpy as np
from sklearn.cluster import KMeans


def main() -> None:
    request = json.loads(sys.argv[1])
    with h5py.File(request["result"]) as result:
        points = result["obsm/X_pca"][:]
    inertia = {}
    for k in request["ks"]:
        fit = KMeans(k, n_init=50, random_state=7).fit(points)
        # scikit-learn's own sum is in single precision.
        inertia[k] = float(np.square(points - fit.cluster_centers_[fit.labels_]).sum(dtype=np.float64))
    Path(sys.argv[2]).write_text(json.dumps(inertia))


if __name__ == "__main__":
    main()
