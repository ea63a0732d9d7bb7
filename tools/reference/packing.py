"""Compressed files for tests/io/packing_test.cpp. The engine has no encoder for these formats."""

import bz2
import io
import lzma
import subprocess
import sys
import tarfile
from pathlib import Path

from reference.fixture import FIXTURES

SAMPLE = {
    "matrix.mtx": b"%%MatrixMarket matrix coordinate integer general\n%\n3 2 4\n1 1 5\n3 1 1\n2 2 300\n3 2 2\n",
    "barcodes.tsv": b"AAAC-1\nCCCG-1\n",
    "genes.tsv": b"E1\tCD3E\nE2\tMS4A1\nE3\tLYZ\n",
}


def zstandard(content: bytes) -> bytes:
    program = Path(sys.executable).with_name("zstd")
    return subprocess.run([program, "-19"], input=content, capture_output=True, check=True).stdout


def padded_tar() -> bytes:
    """The padding keeps the checksum far from the last member."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in SAMPLE.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue() + bytes(600_000)


def main() -> None:
    contents = {"matrix.mtx": SAMPLE["matrix.mtx"], "sample.tar": padded_tar(), "lines": b"\n" * (16 << 20)}
    for name, content in contents.items():
        packed = {"bz2": bz2.compress(content), "xz": lzma.compress(content), "zst": zstandard(content)}
        for ending, data in packed.items():
            (FIXTURES / "packing" / f"{name}.{ending}").write_bytes(data)


main()
