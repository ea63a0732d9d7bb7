"""The gene sets: a row for each, with its collection, its name, a title if that differs, and its genes.

Genes are entries of the dictionary, ascending, each given as the step from the one before.
"""

from itertools import pairwise

from genes import Dictionary
from knowledge import rows_of

FILES = {"Hallmark": "hallmark_v7.5.1", "Reactome": "reactome", "GO": "go_bp_human"}
SIZES = range(10, 501)  # Smaller sets cannot be tested, and larger ones say little.
CAPITALS = {"TNFA", "NFKB", "WNT", "TGF", "JAK", "DNA", "AKT", "MTOR", "MYC", "UV", "KRAS"}


def hallmark_title(name: str) -> str:
    words = name.split("_")[1:]
    return " ".join(word if word in CAPITALS or not word.isalpha() else word.lower() for word in words)


def pathway_rows(genes: Dictionary) -> list[list[str]]:
    place = {symbol: number for number, symbol in enumerate(genes.entries)}
    rows = []
    for collection, file in FILES.items():
        for name, _, *symbols in rows_of(f"gene_sets/{file}.gmt.gz", "\t"):
            # Reactome also lists the genes of viruses and bacteria, in small letters.
            found = (genes.find(symbol, in_mouse=False) for symbol in symbols if symbol[:1].isupper())
            entries = sorted({place[entry] for entry in found if entry})
            if len(entries) in SIZES:
                steps = " ".join(str(entry - last) for last, entry in pairwise([0, *entries]))
                rows.append([collection, name.strip(), hallmark_title(name) if collection == "Hallmark" else "", steps])
    return rows
