#pragma once

#include "study/feature.hpp"

namespace cellproof {

struct Extent {
    static constexpr auto place = "";
    Setting<std::optional<std::string>> until{
        {}, "Stop after", "Ends the study after this sweep.", {.choices = "kmeans leiden", .empty = "The end"}};
};

// For `Stage::wanted`.
bool reachesLeiden(const Study& study);
bool reachesEnd(const Study& study);

struct MitochondrialChoice {
    static constexpr auto place = "/filter";
    Setting<std::optional<std::string>> mitochondrialGenes{
        {},
        "Mitochondrial genes",
        "Symbols or ids, separated by spaces or commas. chrM_* means all that start with chrM_.",
        {.empty = "By their names"}};

    /// Those that are named, or else those that are recognised. Ascending.
    GeneList find(const Source& source) const;
};

struct SpikeInChoice {
    static constexpr auto place = "/filter";
    Setting<bool> dropSpikeIns{true,
                               "Leave spike-ins out",
                               "ERCC and SIRV rows count for nothing but a quality measure of their own.",
                               {.older = "false"}};
};

void scriptReading(Script& script, const Files& files, const Loaded& loaded);

}  // namespace cellproof
