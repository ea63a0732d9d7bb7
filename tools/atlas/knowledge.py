"""Where the public knowledge lies, and where its distilled form goes."""

import gzip
from pathlib import Path

ROOT = Path(__file__).parents[2]
KNOWLEDGE = ROOT.parent / "shared" / "knowledge"


def rows_of(path: str, separator: str) -> list[list[str]]:
    with gzip.open(KNOWLEDGE / path, "rt") as file:
        return [line.rstrip("\n").split(separator) for line in file]


def write_asset(name: str, rows: list[list[str]]) -> None:
    """Without a time stamp, so that the same knowledge gives the same bytes."""
    text = "".join("\t".join(row) + "\n" for row in rows)
    (ROOT / "assets" / "knowledge" / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
