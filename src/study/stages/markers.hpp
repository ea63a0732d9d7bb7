#pragma once

#include <map>
#include <string>
#include <vector>

#include "markers/wilcoxon.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The test of one partition, with the best genes of each cluster.
struct MarkerTable {
    RankSums test;
    std::vector<std::vector<Marker>> top;
};

/// The genes that set each cluster apart. Partitions that are not described here are tested when they are asked for.
///
/// | Query | Answer |
/// |---|---|
/// | `markers/PARTITION` | JSON: `sizes[]`, `top[cluster][]` of rows, `dots[]` of `{gene, means[], detected[]}` |
/// | `marker_search/PARTITION/CLUSTER/TEXT` | JSON: the best rows among all genes whose symbol or id contains TEXT |
/// | `file/markers.csv` | The top 20 of each cluster |
///
/// A row is `{gene, z, log_fold_change, adjusted_p, inside, outside}`. Its `gene` is a name for `gene/NAME`.
struct Markers : StageResult {
    static const Stage stage;

    std::vector<MarkerTable> tables;
    std::map<std::string, int, std::less<>> tableOf;  // By the partition's name.

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
