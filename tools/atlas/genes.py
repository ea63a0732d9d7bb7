"""The gene dictionary: one entry for each human gene with its mouse orthologues, and for each other mouse gene."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from knowledge import rows_of

KINDS = {"protein_coding", "IG_C_gene", "TR_C_gene", "TR_V_gene"}
WELL_KNOWN_RNAS = {"MALAT1", "NEAT1", "MEG3", "XIST", "H19"}

# The table of orthologues lacks or confuses these, which tell cell types apart.
MOUSE_TO_HUMAN = {
    "Lyz1": "LYZ", "Lyz2": "LYZ", "H2-Aa": "HLA-DQA1", "H2-Eb1": "HLA-DRB1", "H2-K1": "HLA-A", "H2-D1": "HLA-B",
    "Hbb-bs": "HBB", "Hbb-bt": "HBB", "Mt1": "MT1X", "Mt2": "MT2A", "Gh": "GH1", "Hsd3b1": "HSD3B2", "Ren1": "REN",
    "Chil3": "Chil3", "Chil4": "Chil4", "Siglecf": "SIGLEC8", "Vpreb1a": "VPREB1", "Scd1": "SCD", "Trac": "TRAC",
}  # fmt: skip


@dataclass
class Entry:
    human: list[str] = field(default_factory=list)  # Symbols, and the numbers of their Ensembl ids.
    mouse: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


def ids_by_symbol(species: str) -> dict[str, list[str]]:
    ids = defaultdict(list)
    for identifier, symbol, *_, kind in rows_of(f"genes/genes_{species}.csv.gz", ","):
        if (kind in KINDS or symbol.upper() in WELL_KNOWN_RNAS) and not symbol.startswith("ENS"):
            ids[symbol].append(str(int(identifier[-11:])))
    return ids


class Dictionary:
    def __init__(self) -> None:
        human, mouse = ids_by_symbol("homo_sapiens"), ids_by_symbol("mus_musculus")
        self.entries = {symbol: Entry(human=[symbol, *ids]) for symbol, ids in sorted(human.items())}

        taken = {row[1].upper() for row in rows_of("genes/genes_homo_sapiens.csv.gz", ",")}
        listed = rows_of("genes/human_entrez_aliases.tsv.gz", "\t")[1:]
        pairs = {(alias.upper(), symbol) for _, symbol, aliases in listed for alias in aliases.split("|")}
        # The table of aliases is the older one, so a gene may stand in it under what is now an alias.
        pairs |= {
            (symbol.upper(), alias)
            for _, symbol, aliases in listed
            if symbol not in human
            for alias in aliases.split("|")
            if alias in human
        }
        meanings = Counter(alias for alias, _ in pairs)
        self.by_alias = {
            alias: symbol
            for alias, symbol in sorted(pairs)
            if symbol in human
            and meanings[alias] == 1
            and alias not in taken
            and len(alias) > 2
            and alias[0].isalpha()
            and " " not in alias
        }
        for alias, symbol in self.by_alias.items():
            self.entries[symbol].aliases.append(alias)

        orthologues = defaultdict(list)
        for in_human, in_mouse in rows_of("genes/human_mouse_orthologues.csv.gz", ","):
            if (symbol := self.by_alias.get(in_human.upper(), in_human)) in human:
                orthologues[in_mouse].append(symbol)
        self.by_mouse = {}
        for symbol, ids in sorted(mouse.items()):
            entry = symbol.upper() if symbol.upper() in human else min(orthologues[symbol], default=symbol)
            entry = MOUSE_TO_HUMAN.get(symbol, entry)
            self.entries.setdefault(entry, Entry()).mouse += [symbol, *ids]
            self.by_mouse[symbol.upper()] = entry
        self.by_human = {symbol.upper(): symbol for symbol in human}

    def find(self, symbol: str, in_mouse: bool) -> str | None:
        tables = (self.by_mouse, self.by_human) if in_mouse else (self.by_human, self.by_mouse)
        return next((table[symbol.upper()] for table in (*tables, self.by_alias) if symbol.upper() in table), None)

    def rows(self) -> list[list[str]]:
        return [
            [" ".join(names) for names in (entry.human, entry.mouse, entry.aliases)] for entry in self.entries.values()
        ]
