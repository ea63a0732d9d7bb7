"""Rewrites the gene dictionary, the atlas, the gene sets and the cell types from ../shared/knowledge and types.txt."""

import json

from genes import Dictionary
from knowledge import ROOT, write_asset
from levels import Atlas
from pathways import pathway_rows
from profiles import read_profiles
from tree import read_tree


def main() -> None:
    genes = Dictionary()
    types = read_tree(genes)
    write_asset("genes", genes.rows())
    write_asset("atlas", Atlas(genes, types, read_profiles(genes, types)).rows())
    write_asset("pathways", pathway_rows(genes))
    lines = (f"  {json.dumps([known.name, known.term, known.label], ensure_ascii=False)}" for known in types)
    (ROOT / "assets" / "cell_types.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
