"""The study of a Cellproof plan, done with Scanpy and scikit-learn. Times have the names of Cellproof's stages."""

import json
import resource
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import anndata
import numpy as np
import scanpy as sc
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

Labels = NDArray[np.int_]


class Study:
    def __init__(self, samples: list[dict[str, str]], plan: dict[str, Any]) -> None:
        self.samples = samples
        self.plan = plan
        self.seed: int = plan["seed"]
        self.partitions: dict[str, Labels] = {}

    def read(self) -> None:
        parts = {sample["name"]: sc.read_10x_mtx(sample["folder"]) for sample in self.samples}
        self.data = anndata.concat(parts, label="sample", index_unique=":")

    def genes(self) -> None:
        self.counts = anndata.AnnData(self.data.X.copy(), var=self.data.var[[]])
        sc.pp.recipe_zheng17(self.data, n_top_genes=self.plan["genes"]["count"])

    def pca(self) -> None:
        sc.pp.pca(self.data, n_comps=self.plan["pca"]["components"], svd_solver="arpack")
        self.points = self.data.obsm["X_pca"]

    def kmeans(self) -> None:
        ks = range(self.plan["kmeans"]["min_k"], self.plan["kmeans"]["max_k"] + 1)
        self.fits = {k: self.fit_kmeans(self.points, k, self.seed) for k in ks}
        self.chosen_k = max(ks, key=lambda k: self.silhouette(self.fits[k].labels_))
        self.partitions["kmeans_chosen"] = self.fits[self.chosen_k].labels_
        self.partitions["kmeans_told"] = self.fits[self.plan["told_k"]].labels_

    def baseline(self) -> None:
        matrix = self.counts.X
        totals = np.ravel(matrix.sum(axis=1))
        mitochondrial = np.ravel(matrix[:, self.counts.var_names.str.upper().str.startswith("MT-")].sum(axis=1))
        measures = np.column_stack([np.log10(totals), np.log10(np.diff(matrix.indptr)), mitochondrial / totals])
        scaled = sc.pp.scale(measures)
        for name, k in {"baseline_chosen": self.chosen_k, "baseline_told": self.plan["told_k"]}.items():
            self.partitions[name] = self.fit_kmeans(scaled, k, self.seed).labels_

    def neighbours(self) -> None:
        sc.pp.neighbors(self.data, n_neighbors=self.plan["neighbours"]["count"], use_rep="X_pca")

    def leiden(self) -> None:
        low, high, step = (self.plan["leiden"][name] for name in ("min_resolution", "max_resolution", "step"))
        sweep = {float(r): self.fit_leiden(r, self.seed) for r in np.arange(low, high + step / 2, step).round(6)}
        self.resolution = max(sweep, key=lambda resolution: self.silhouette(sweep[resolution]))
        self.partitions["leiden"] = sweep[self.resolution]

    def stability(self) -> None:
        for rerun in range(self.plan["stability"]["reruns"]):
            seed = self.plan["stability"]["first_seed"] + rerun
            self.fit_kmeans(self.points, self.chosen_k, seed)
            self.fit_leiden(self.resolution, seed)

    def umap(self) -> None:
        sc.tl.umap(self.data, min_dist=self.plan["umap"]["min_dist"], random_state=self.seed)

    def markers(self) -> None:
        sc.pp.normalize_total(self.counts, target_sum=10_000)
        sc.pp.log1p(self.counts)
        for name in ("kmeans_chosen", "kmeans_told", "leiden"):
            labels = self.partitions[name]
            self.counts.obs[name] = labels.astype(str)
            # Scanpy refuses a cluster of one cell.
            groups = np.flatnonzero(np.bincount(labels) > 1).astype(str).tolist()
            if len(groups) > 1:
                sc.tl.rank_genes_groups(self.counts, name, groups=groups, method="wilcoxon", n_genes=20)

    def fit_kmeans(self, points: NDArray[np.floating], k: int, seed: int) -> Any:
        return KMeans(k, n_init=self.plan["kmeans"]["starts"], random_state=seed).fit(points)

    def fit_leiden(self, resolution: float, seed: int) -> Labels:
        iterations = self.plan["leiden"]["iterations"]
        sc.tl.leiden(self.data, resolution=resolution, flavor="igraph", n_iterations=iterations, random_state=seed)
        return np.asarray(self.data.obs["leiden"], dtype=int)

    def silhouette(self, labels: Labels) -> float:
        cells = np.random.default_rng(self.seed).permutation(len(labels))[: self.plan["silhouette"]["cells"]]
        if len(np.unique(labels[cells])) < 2:
            return -1
        return float(silhouette_score(self.points[cells], labels[cells]))

    def stages(self) -> list[Callable[[], None]]:
        first = [self.read, self.genes, self.pca, self.kmeans, self.baseline]
        return [*first, self.neighbours, self.leiden, self.stability, self.umap, self.markers]

    def quality(self) -> dict[str, Any]:
        scored = self.partitions if len(self.samples) > 1 else {}
        return {
            "cells": self.data.n_obs,
            "varianceRatio": self.data.uns["pca"]["variance_ratio"].tolist(),
            # scikit-learn's own sum is in single precision.
            "inertia": {
                k: float(np.square(self.points - fit.cluster_centers_[fit.labels_]).sum(dtype=np.float64))
                for k, fit in self.fits.items()
            },
            "clusters": {name: len(np.unique(labels)) for name, labels in self.partitions.items()},
            "ari": {name: adjusted_rand_score(self.data.obs["sample"], labels) for name, labels in scored.items()},
        }


def main() -> None:
    warnings.simplefilter("ignore")
    request = json.loads(sys.argv[1])
    study = Study(request["samples"], request["plan"])
    seconds = {}
    for stage in study.stages():
        start = perf_counter()
        stage()
        seconds[stage.__name__] = perf_counter() - start
        print(f"Scanpy, {stage.__name__}: {seconds[stage.__name__]:.1f} s", flush=True)
    resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    figures = {"seconds": seconds, "total": sum(seconds.values()), "residentMb": resident, **study.quality()}
    Path(sys.argv[2]).write_text(json.dumps(figures))


if __name__ == "__main__":
    main()
