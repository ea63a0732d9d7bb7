"""Names one labelled set of ../shared/data after another, and prints how many cells get their own label's type.

Labels are compared through the Cell Ontology terms of each set's terms.csv. Only cells that pass quality control are
scored, by both programs. An unresolved cell is an error if the reference has its type.
"""

import argparse
import csv
import json
import subprocess
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import anndata
import numpy as np
import pandas
import scipy.io
import scipy.sparse

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"
# No stage that this leaves out has a part in the names.
QUICK = {"until": "leiden", "kmeans": {"max_k": 2, "starts": 1}, "leiden": {"min_resolution": 1, "max_resolution": 1}}
B_CELL = "CL:0000236"
# The sets differ in how finely they label these, so a label of the key stands for those of the value as well.
FINER = {"T cell": {"CL:0000624", "CL:0000625"}, "Monocyte": {"CL:0000860", "CL:0000875"}}
FINER["Monocytes"] = FINER["Monocyte"]


class Pair(NamedTuple):
    reference: str  # SET, or SET:VALUE for the cells with that condition or donor.
    study: str
    without: str = ""  # A term whose cells are taken out of the reference.


TARGETS = [
    Pair("kang_ifnb:ctrl", "pbmc3k"),
    Pair("kang_ifnb:ctrl", "pbmc3k", B_CELL),
    Pair("pancreas_baron:human2", "pancreas_baron:human4"),
    Pair("pancreas_baron:human4", "pancreas_baron:human2"),
]
OTHERS = [
    Pair("pbmc3k", "kang_ifnb:ctrl"),
    Pair("pbmc3k", "kang_ifnb:ctrl", B_CELL),
    Pair("kang_ifnb:ctrl", "kang_ifnb:stim"),
    Pair("lymph_node", "pbmc3k"),
    Pair("pbmc3k", "lymph_node"),
    Pair("mouse_immune", "pbmc3k"),
    Pair("pbmc3k", "mouse_immune"),
    Pair("pancreas_baron", "pancreas_embryo"),
    Pair("pbmc3k", "kidney"),
    Pair("brain", "pbmc3k"),
]


def table_at(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def load(name: str) -> tuple[Any, dict[str, set[str]]]:
    """The cells, with `label` as their only column, and each label's terms."""
    folder, _, part = name.partition(":")
    path = next(DATA.glob(f"**/{folder}/labels.csv")).parent
    if (path / "matrix").exists():
        ids, genes = (
            pandas.read_table(path / f"matrix/{kind}.tsv.gz", header=None) for kind in ("barcodes", "features")
        )
        symbols = anndata.utils.make_index_unique(pandas.Index(genes[1].tolist()))
        counts = scipy.io.mmread(path / "matrix/matrix.mtx.gz", spmatrix=False).T.tocsr()
        cells = anndata.AnnData(counts, {"obs_names": ids[0].tolist()}, {"var_names": symbols})
    else:
        cells = anndata.read_h5ad(path / "counts.h5ad")
    if part:
        cells = cells[(cells.obs.astype(str) == part).any(axis=1)]
    label_of = {row["barcode"]: row["label"] for row in table_at(path / "labels.csv")}
    obs = {"obs_names": cells.obs_names, "label": [label_of.get(cell, "") for cell in cells.obs_names]}
    terms = {row["label"]: set(row["terms"].split("|")) for row in table_at(path / "terms.csv")}
    plain = anndata.AnnData(scipy.sparse.csr_matrix(cells.X), obs, {"var_names": cells.var_names})
    return plain, {label: own | FINER.get(label, set()) for label, own in terms.items()}


def cellproof(folder: Path, *flags: object) -> tuple[float, dict[str, str]]:
    """The seconds of the whole run on one thread, and each cell's name."""
    (folder / "plan.json").write_text(json.dumps(QUICK))
    command = ["node", ROOT / "bin/cellproof.js", "run", "study.h5ad", "--plan", "plan.json", "--out", "out"]
    start = time.perf_counter()
    subprocess.run(
        [str(part) for part in [*command, "--threads", 1, *flags]], cwd=folder, check=True, stderr=subprocess.DEVNULL
    )
    seconds = time.perf_counter() - start
    return seconds, {row["cell"]: row["name"] for row in table_at(folder / "out/cells.csv")}


def seconds_added(folder: Path) -> float:
    """By the reference to a whole run, the reading of its file included. Each time is the best of five."""
    runs = [(cellproof(folder, "--reference", "reference.h5ad")[0], cellproof(folder)[0]) for _ in range(5)]
    return min(named for named, _ in runs) - min(plain for _, plain in runs)


def singler(folder: Path, reference: Any, study: Any) -> list[tuple[float, dict[str, str]]]:
    symbols = [cells.var_names.str.upper().to_numpy(str) for cells in (reference, study)]
    _, theirs, ours = np.intersect1d(symbols[0], symbols[1], return_indices=True)
    scipy.io.mmwrite(folder / "reference.mtx", reference.X[:, theirs])
    scipy.io.mmwrite(folder / "study.mtx", study.X[:, ours])
    (folder / "labels.txt").write_text("".join(f"{label}\n" for label in reference.obs["label"]))
    printed = subprocess.check_output(["Rscript", Path(__file__).with_name("singler.R"), folder], text=True)
    lines = [line.split("\t") for line in printed.splitlines()]
    return [(float(seconds), dict(zip(study.obs_names, labels, strict=True))) for seconds, *labels in lines]


def compare(pair: Pair, with_singler: bool) -> list[str]:
    (reference, meanings), (study, truths) = load(pair.reference), load(pair.study)
    kept = [label != "" and pair.without not in meanings.get(label, ()) for label in reference.obs["label"]]
    reference = reference[np.array(kept)].copy()
    known = set().union(*(meanings.get(label, ()) for label in set(reference.obs["label"])))
    truth = {cell: truths[label] for cell, label in study.obs["label"].items() if label in truths}
    del study.obs["label"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        reference.write_h5ad(folder / "reference.h5ad")
        study.write_h5ad(folder / "study.h5ad")
        _, names = cellproof(folder, "--reference", "reference.h5ad")
        peers = singler(folder, reference, study[list(names)]) if with_singler else []
        added = [seconds_added(folder)] if with_singler else []
    usual = [cell for cell in names if truth.get(cell, set()) & known]
    new = [
        cell
        for cell in names
        if cell in truth and (pair.without in truth[cell] if pair.without else not truth[cell] & known)
    ]

    def share(hits: list[bool]) -> str:
        return f"{mean(hits):.3f}" if hits else ""

    def accuracy(found: dict[str, str]) -> str:
        return share([bool(meanings.get(found[cell], set()) & truth[cell]) for cell in usual])

    return [
        pair.reference + (" without B cells" if pair.without else ""),
        pair.study,
        accuracy(names),
        share([names[cell] == "unresolved" for cell in new]),
        *(accuracy(found) for _, found in peers),
        *(f"{took:.2f}" for took in added + [took for took, _ in peers]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--singler", action="store_true", help="also run and time SingleR (Debian's r-bioc-singler)")
    parser.add_argument("--all", action="store_true", help="also the further pairs")
    arguments = parser.parse_args()
    titles = ["Reference", "Study", "Right", "New types unresolved"]
    if arguments.singler:
        titles += ["SingleR right", "With Wilcoxon markers", "Seconds added", "SingleR's", "With Wilcoxon markers"]
    print("| " + " | ".join(titles) + " |")
    for pair in TARGETS + OTHERS * arguments.all:
        print("| " + " | ".join(compare(pair, arguments.singler)) + " |", flush=True)


if __name__ == "__main__":
    main()
