"""The atlas as src/markers/atlas.hpp reads it: each type's markers with their levels, and its pooled profiles."""

import re
from collections import defaultdict

import numpy as np
from genes import Dictionary
from numpy.typing import NDArray
from profiles import Numbers, Profile
from tree import SPECIES, CellType, Marker

Flags = NDArray[np.bool_]
# These tell of the protocol, the donor or the handling, and not of the type.
TECHNICAL = re.compile(r"(?i)RP[LS]\d+[AXYL]?\d?$|RPLP\d|RPSA|MT-|MALAT1|NEAT1|XIST|Gm\d|FOS|JUN|HSPA1|EGR1|DUSP1")
DIVIDING = ["MKI67", "TOP2A", "UBE2C", "BIRC5", "RRM2", "TYMS", "PCNA", "MCM5"]
STEPS_PER_LEVEL = 3


def levels_of(per_million: Numbers, typical: Numbers) -> Numbers:
    """As `AtlasView` scales a cluster."""
    used = typical > 0
    weights, ratios = np.sqrt(typical[used]), per_million[used] / typical[used]
    factor = weights.sum() / (weights @ ratios)
    for _ in range(6):
        factor *= 0.8 * weights.sum() / (weights @ np.minimum(factor * ratios, 3))
    return np.asarray(np.log2(1 + factor * per_million / 10))


class Atlas:
    def __init__(self, genes: Dictionary, types: list[CellType], profiles: list[Profile]) -> None:
        self.types = types
        self.place_of = {entry: place for place, entry in enumerate(genes.entries)}
        self.has = {
            "Human": np.array([bool(entry.human) for entry in genes.entries.values()]),
            "Mouse": np.array([bool(entry.mouse) for entry in genes.entries.values()]),
        }
        technical = np.array([bool(TECHNICAL.match(entry)) for entry in genes.entries])
        self.typical = {
            species: np.median([p.per_million * 1e6 / p.per_million.sum() for p in profiles if p.species == species], 0)
            * (self.has[species] & ~technical)
            for species in SPECIES
        }
        every = np.array([levels_of(profile.per_million, self.typical[profile.species]) for profile in profiles])
        dividing = every[:, [self.place_of[gene] for gene in DIVIDING]].mean(1)
        with_division = (every - every.mean(0)).T @ (dividing - dividing.mean()) / len(every)
        cycling = with_division > 0.5 * every.std(0) * dividing.std()

        # The median of several sources drops the stray RNA of each one's tissue.
        pooled = defaultdict(list)
        for profile, levels in zip(profiles, every, strict=True):
            if profile.type is not None:
                pooled[profile.type, profile.species].append(levels)
        self.pools = sorted(pooled)
        self.levels = np.array([np.median(pooled[pool], 0) for pool in self.pools])
        self.compared = self.has["Human"] & self.has["Mouse"] & ~technical & ~cycling & (self.levels.max(0) >= 2)

    def within(self, place: int) -> Flags:
        return np.array([place in self.types[pool].lineage for pool, _ in self.pools])

    def off_and_on(self, place: int, species: str, marker: Marker) -> tuple[float, float]:
        """The marker's level in cells that lack it, and in cells that have it."""
        if marker.abundant:
            return 8.5, 12
        gene, known = self.place_of[marker.entry], self.types[place]
        levels = self.levels[:, gene]
        measured = np.array([self.has[of][gene] for _, of in self.pools])
        same_species = np.array([of == species for _, of in self.pools])

        def median(among: Flags, otherwise: float) -> float:
            chosen = among & (same_species if (among & same_species).any() else measured)
            return float(np.median(levels[chosen])) if chosen.any() else otherwise

        inside, highest = self.within(place), max(float(np.sort(levels[measured])[-2]), 3)
        if marker.against:
            on = min(highest, 6)
            return max(min(median(inside, 0), on - 3), on - 2.5), on
        others = ~inside & np.array([pool not in known.lineage for pool, _ in self.pools])
        # Mixed and mislabelled profiles lower a marker, so the higher ones are nearer the truth.
        on = float(np.quantile(levels[inside & measured], 0.75)) if (inside & measured).any() else min(highest, 6)
        off = float(np.quantile(levels[others & measured], 0.6))
        if known.inherits and len(known.lineage) > 1:
            off = max(off, min(median(others & self.within(known.lineage[-2]), 0), on - 1.5))
        on = float(np.clip(on, 3, 6))
        return (on - 2, on + 1) if marker.only_in_full else (max(min(off, on - 1), on - 4.5), on)

    def marker_words(self, place: int, species: str, row_of: dict[int, int]) -> str:
        words, ranks = [], {False: 0, True: 0}
        for marker in self.types[place].markers[species]:
            ranks[marker.against] += 1
            weight = (3 if marker.abundant else 1) * (1 + 2.5 / ranks[marker.against]) * (-1 if marker.against else 1)
            numbers = (weight, *self.off_and_on(place, species, marker))
            words += [row_of[self.place_of[marker.entry]], *(round(100 * number) for number in numbers)]
        return " ".join(map(str, words))

    def rows(self) -> list[list[str]]:
        kept = self.compared | (self.typical["Human"] > 0) | (self.typical["Mouse"] > 0)
        for known in self.types:
            kept[[self.place_of[marker.entry] for markers in known.markers.values() for marker in markers]] = True
        # The genes that differ most between types come first.
        genes = [int(gene) for gene in np.argsort(-self.levels.var(0) * self.compared, kind="stable") if kept[gene]]
        row_of = {gene: row for row, gene in enumerate(genes)}
        steps = np.minimum(np.round(self.levels * STEPS_PER_LEVEL), 60).astype(np.uint8) + ord("A")
        rows = [
            [
                "type",
                known.name,
                str(known.lineage[-2] + 1 if len(known.lineage) > 1 else 0),
                " ".join(known.tissues),
                str(int(known.points_to_them)),
                str(int(known.inherits)),
                str(int(known.graded)),
                *(self.marker_words(place, species, row_of) for species in SPECIES),
            ]
            for place, known in enumerate(self.types)
        ]
        rows += [["profile", str(pool + 1), str(SPECIES.index(species))] for pool, species in self.pools]
        for gene in genes:
            typical = (str(round(self.typical[species][gene])) for species in SPECIES)
            rows.append(["gene", str(gene), *typical, steps[:, gene].tobytes().decode() if self.compared[gene] else ""])
        return rows
