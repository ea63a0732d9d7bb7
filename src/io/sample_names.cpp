#include "io/sample_names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "io/file_names.hpp"

namespace cellproof {
namespace {

using Words = std::initializer_list<std::string_view>;

/// Removes the first of `endings` that ends `name` as whole words.
bool removeEnding(std::string& name, Words endings) {
    for (const std::string_view ending : endings) {
        if (!lowerCase(name).ends_with(ending)) continue;
        const std::string rest = name.substr(0, name.size() - ending.size());
        if (!rest.empty() && !withoutSeparators(rest.substr(rest.size() - 1)).empty()) continue;
        name = withoutSeparators(rest);
        return true;
    }
    return false;
}

bool isPipelineFolder(const std::string& name) {
    const Words folders{"outs",   "count",    "counts", "mtx",      "mex",    "dge",   "solo.out",
                        "gene",   "genefull", "alevin", "af_quant", "hg19",   "hg38",  "grch37",
                        "grch38", "mm9",      "mm10",   "mm39",     "grcm38", "grcm39"};
    return std::ranges::count(folders, lowerCase(name)) > 0;
}

std::string lastNames(const SampleOrigin& origin, std::size_t depth) {
    std::string text;
    for (const auto& name : std::span(origin.names).last(std::min(depth, origin.names.size()))) {
        text += (text.empty() ? "" : "_") + name;
    }
    return text.empty() ? "sample" : text;
}

}  // namespace

SampleOrigin::SampleOrigin(std::string_view path) {
    bool genomeFollows = false;
    for (std::string name : partsOfPath(path)) {
        name.resize(withoutCompression(name).size());
        const bool isArchive = removeEnding(name, {"tar", "tgz", "tbz", "tbz2", "txz", "tzst", "zip"});
        const bool holdsGenomes = removeEnding(name, {"gene_bc_matrices_mex", "gene_bc_matrices", "matrices_mex"});
        const bool isMatrix = holdsGenomes || removeEnding(name, {"feature_bc_matrix", "feature_bc", "matrix"});
        if (removeEnding(name, {"sample_filtered", "filtered"})) {
            isFiltered = true;
            isRaw = false;
        } else if (std::string rest = name; removeEnding(rest, {"sample_raw", "raw", "unfiltered"})) {
            // GEO calls every bundle GSE…_RAW.tar, whatever is in it.
            isRaw = isMatrix || !isArchive;
            isFiltered = false;
            name = rest;
        }
        const bool repeats = !names.empty() && names.back() == name;
        if (!name.empty() && !genomeFollows && !repeats && !isPipelineFolder(name)) names.push_back(name);
        genomeFollows = holdsGenomes && !isArchive && name.empty();
    }
}

std::vector<std::string> nameSamples(std::span<const SampleOrigin> origins) {
    std::size_t deepest = 0;
    std::vector<std::string> names;
    for (const SampleOrigin& origin : origins) {
        names.push_back(lastNames(origin, 1));
        deepest = std::max(deepest, origin.names.size());
    }
    for (std::size_t depth = 2; depth <= deepest; ++depth) {
        std::map<std::string, int> uses;
        for (const std::string& name : names) ++uses[name];
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (uses[names[i]] > 1) names[i] = lastNames(origins[i], depth);
        }
    }
    std::set<std::string> taken;
    for (std::string& name : names) {
        const std::string wanted = name;
        for (int number = 2; !taken.insert(name).second; ++number) name = wanted + "_" + std::to_string(number);
    }
    return names;
}

}  // namespace cellproof
