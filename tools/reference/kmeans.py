"""scikit-learn's k-means: Lloyd's algorithm from given centres, and the best of 50 starts."""

from sklearn.cluster import KMeans

from reference.fixture import blobs, write

points = blobs(600, 9, groups=6, spread=1.5, seed=1)

runs = []
for clusters, max_iterations, tolerance in [(2, 300, 1e-4), (7, 300, 0.0), (12, 2, 1e-4), (12, 300, 0.05)]:
    fit = KMeans(clusters, init=points[:clusters], n_init=1, max_iter=max_iterations, tol=tolerance).fit(points)
    runs.append(
        {
            "clusters": clusters,
            "maxIterations": max_iterations,
            "tolerance": tolerance,
            "labels": fit.labels_,
            "inertia": fit.inertia_,
        }
    )

inertias = [KMeans(clusters, n_init=50, random_state=0).fit(points).inertia_ for clusters in range(2, 13)]
write("kmeans", {"points": points, "runs": runs, "inertiasFrom2": inertias})
