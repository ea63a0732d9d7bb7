#include "io/tables/matrix_place.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

int rankAmong(std::string_view word, Words words) {
    return static_cast<int>(std::ranges::find(words, word) - words.begin());
}

}  // namespace

MatrixPlace::MatrixPlace(const std::string& folder, const std::string& prefix) : tablePrefix(prefix) {
    const std::string lower = lowerCase(prefix);
    std::string sample = prefix;
    if (const std::size_t at = lower.find("cells_x_"); at != std::string::npos) {
        sample.resize(at);
        tablePrefix = prefix.substr(0, prefix.find('.', at));
    } else if (const std::size_t multi = lower.find("uniqueandmult"); multi != std::string::npos) {
        sample.resize(multi);
        tablePrefix = withoutSeparators(sample);
    } else {
        const std::size_t lastWord = lower.find_last_of("_-.") + 1;
        if (isAmong(lower.substr(lastWord), {"spliced", "unspliced", "ambiguous", "genes", "gene"})) {
            sample.resize(lastWord);
            tablePrefix = withoutSeparators(sample);
        }
    }
    layer = prefix.substr(sample.size());
    rank = rankAmong(lowerCase(layer), {"", "cells_x_genes", "genes", "gene", "cells_x_genes.total",
                                        "cells_x_genes.cell", "spliced", "cells_x_genes.mature"});
    origin = folder + withoutSeparators(sample);

    // STARsolo writes Solo.out/Gene/filtered/matrix.mtx, with its output prefix before "Solo.out".
    std::vector<std::string> folders = partsOfPath(folder);
    const Words counted{"Gene", "GeneFull", "GeneFull_Ex50pAS", "GeneFull_ExonOverIntron", "Velocyto", "SJ"};
    isStarsolo =
        folders.size() >= 2 && isAmong(folders.back(), {"raw", "filtered"}) && isAmong(folders.end()[-2], counted);
    if (!isStarsolo) {
        if (layer.empty()) layer = "matrix";
        return;
    }
    layer = folders.end()[-2] + "/" + folders.back() + (layer.empty() ? "" : "/" + layer);
    rank += 100 * rankAmong(folders.end()[-2], counted) + (folders.back() == "raw" ? 10 : 0);
    folders.resize(folders.size() - 2);
    origin.clear();
    for (const std::string& name : folders) origin += withoutSeparators(name.substr(0, name.rfind("Solo.out"))) + "/";
    origin += withoutSeparators(sample);
}

}  // namespace cellproof
