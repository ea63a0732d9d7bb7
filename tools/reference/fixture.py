"""What the reference scripts share: simulated inputs, and writing a fixture."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"


def blobs(count: int, dimensions: int, groups: int, spread: float, seed: int) -> NDArray[np.float64]:
    """Points around random centres, rounded so that the fixture stays small and holds them exactly."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(0, spread, (groups, dimensions))
    return np.round(centres[np.arange(count) % groups] + rng.normal(size=(count, dimensions)), 3)


def grouped_counts(cells: int, genes: int, groups: int, seed: int) -> NDArray[np.int64]:
    """Overdispersed counts in which cell i follows profile i % groups, at varying depth."""
    rng = np.random.default_rng(seed)
    profiles = rng.lognormal(-0.7, 1.2, genes) * np.where(rng.random((groups, genes)) < 0.1, 6, 1)
    means = profiles[np.arange(cells) % groups] * rng.lognormal(0, 0.3, (cells, 1))
    return np.asarray(rng.poisson(means * rng.gamma(5, 1 / 5, means.shape)), dtype=np.int64)


def printed_by_r(script: str, sums: NDArray[np.int64]) -> dict[str, list[float]]:
    """Runs R with edgeR on `sums`, given by sample and seen there by gene. Returns what the script passes to `show`."""
    start = """
        suppressMessages(library(edgeR))
        sums <- t(as.matrix(read.table(file("stdin"))))
        show <- function(name, values) cat(name, signif(values, 6), "\\n")
    """
    table = "".join(" ".join(map(str, sample)) + "\n" for sample in sums)
    with tempfile.NamedTemporaryFile("w", suffix=".R") as file:
        print(start + script, file=file, flush=True)
        run = subprocess.run(["Rscript", file.name], input=table, capture_output=True, text=True, check=True)
    return {name: [float(value) for value in values] for name, *values in map(str.split, run.stdout.splitlines())}


def write(name: str, values: dict[str, Any]) -> None:
    """Write tests/fixtures/NAME.json, one line a value."""
    lines = [
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'), default=lambda array: array.tolist())}"
        for key, value in values.items()
    ]
    (FIXTURES / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
