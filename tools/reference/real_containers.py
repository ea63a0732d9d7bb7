"""What AnnData, MuData and h5py find in the real zarr, .h5mu and .h5Seurat files of ../shared/data/formats."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anndata as ad
import h5py
import mudata
import pandas as pd

from reference.fixture import FIXTURES, write

REAL = FIXTURES.parents[2] / "shared" / "data" / "formats"
Case = dict[str, Any]


def case(path: Path, flags: list[str], shape: tuple[int, ...], values: Any, obs: pd.DataFrame) -> Case:
    given = {"inputs": [str(path.relative_to(REAL))], "flags": flags}
    if values is None:
        return given | {"refusal": "no matrix"}
    if values.min() < 0:
        return given | {"refusal": "scaled values"}
    columns = {name: [int(obs[name].nunique()), int(obs[name].count())] for name in obs}
    return given | {"cells": shape[0], "genes": shape[1], "total": float(values.astype("f8").sum()), "columns": columns}


def layer_cases(path: Path, flags: list[str], data: ad.AnnData, obs: pd.DataFrame) -> Iterator[Case]:
    others = {name: layer for name, layer in data.layers.items() if name} | ({"raw": data.raw.X} if data.raw else {})
    for name, matrix in ({"X": data.X} | others).items():
        shape = data.shape if matrix is None else matrix.shape
        yield case(path, [*flags, "--layer", name], shape, matrix, obs)


def modality_cases(path: Path, data: Any) -> Iterator[Case]:
    for name, modality in data.mod.items():
        shared = data.obs.loc[modality.obs_names, [column for column in data.obs if ":" not in column]]
        yield from layer_cases(path, ["--assay", name], modality, pd.DataFrame({**shared, **modality.obs}))


def cases() -> Iterator[Case]:
    for path in sorted(REAL.glob("h5mu/*")):
        yield from modality_cases(path, mudata.read_h5mu(path))
    for path in sorted(REAL.glob("zarr/*")):
        with tempfile.TemporaryDirectory() as unpacked:
            if path.is_file():
                shutil.unpack_archive(path, unpacked)
            store = unpacked if path.is_file() else path
            if "mudata" in path.name:
                yield from modality_cases(path, mudata.read_zarr(store))
            else:
                data = ad.read_zarr(store)
                yield from layer_cases(path, [], data, data.obs)
    for path in sorted(REAL.glob("h5seurat/*")):
        with h5py.File(path) as file:
            counts, table = file["assays/RNA/counts"], file["meta.data"]
            columns = {
                name: (column["values"] if isinstance(column, h5py.Group) else column)[:]
                for name, column in table.items()
            }
            obs = pd.DataFrame(columns).drop(columns="_index").replace(-(2**31), None)
            yield case(path, [], tuple(map(int, counts.attrs["dims"][::-1])), counts["data"][:], obs)


if REAL.exists():
    warnings.simplefilter("ignore")
    write("real_containers", {"cases": list(cases())})
