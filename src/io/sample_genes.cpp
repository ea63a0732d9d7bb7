#include "io/sample_genes.hpp"

#include <map>
#include <unordered_map>

#include "base/error.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "io/table_reader.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

std::vector<int> expressionFeatures(OpenedSample& sample) {
    SampleContents& contents = sample.contents;
    std::vector<int> features;
    std::map<std::string, int> others;
    for (int feature = 0; feature < contents.features.count(); ++feature) {
        const std::string type = contents.featureTypes.empty() ? "" : contents.featureTypes[feature];
        if (type.empty() || type == "Gene Expression" || plainTitle(type) == "geneexpression") {
            features.push_back(feature);
        } else {
            ++others[type];
        }
    }
    std::vector<std::string> kinds;
    kinds.reserve(others.size());
    for (const auto& [type, count] : others) kinds.push_back(countOf(count, type + " feature"));
    if (features.empty()) {
        throw InputError(sample.file + " has " + listOf(kinds) +
                         ", but no gene expression. Open the matrix of the gene expression library.");
    }
    if (!kinds.empty())
        contents.notes.push_back("Left out of the counts, as they are not gene expression: " + listOf(kinds) + ".");
    return features;
}

/// alevin marks a gene's spliced, unspliced, ambiguous and intronic counts by an ending.
std::string_view withoutSplicingMark(std::string_view name) {
    const bool isMarked = name.size() > 2 && isAmong(name.substr(name.size() - 2), {"-S", "-U", "-A", "-I"});
    return name.substr(0, name.size() - (isMarked ? 2 : 0));
}

/// HLA-A has such an ending too, so it counts only if a good part of the features are further parts of a gene.
bool isSplitBySplicing(const Genes& names, std::span<const int> features) {
    std::size_t marked = 0;
    for (const int feature : features) marked += withoutSplicingMark(names.ids[feature]) != names.ids[feature];
    if (4 * marked < features.size()) return false;
    std::unordered_map<std::string_view, int> parts;
    std::size_t further = 0;
    for (const int feature : features) further += ++parts[withoutSplicingMark(names.ids[feature])] > 1;
    return 4 * further >= features.size();
}

Genes addUpSplicingParts(OpenedSample& sample, std::span<const int> features) {
    Genes genes;
    const Genes& names = sample.contents.features;
    std::unordered_map<std::string_view, int> uses;
    for (const int feature : features) ++uses[withoutSplicingMark(names.ids[feature])];
    std::unordered_map<std::string_view, int> geneOfId;
    for (const int feature : features) {
        std::string_view id = names.ids[feature];
        std::string_view symbol = names.symbols[feature];
        // "HLA-A" is a whole name if "HLA-A-U" is there.
        if (!uses.contains(id) && uses[withoutSplicingMark(id)] > 1) {
            if (symbol.ends_with(id.substr(id.size() - 2))) symbol = withoutSplicingMark(symbol);
            id = withoutSplicingMark(id);
        }
        const auto [known, isNew] = geneOfId.try_emplace(id, genes.count());
        sample.survey.geneOfFeature[feature] = known->second;
        if (!isNew) continue;
        genes.ids.emplace_back(id);
        genes.symbols.emplace_back(symbol);
    }
    sample.contents.notes.push_back(sample.file + " keeps each gene's spliced and unspliced counts apart, in " +
                                    countOf(std::ssize(features), "feature") + ". They are added up to " +
                                    countOf(genes.count(), "gene") + ".");
    return genes;
}

}  // namespace

void findGenes(OpenedSample& sample, std::span<const OpenedSample> earlier) {
    const Genes& names = sample.contents.features;
    const std::vector<int> features = expressionFeatures(sample);
    std::vector<int>& geneOfFeature = sample.survey.geneOfFeature;
    geneOfFeature.assign(names.count(), unassigned);
    const auto same = std::ranges::find_if(earlier, [&](const OpenedSample& other) {
        return other.table->features == names && other.table->types == sample.contents.featureTypes;
    });
    const auto table = std::make_shared<FeatureTable>();
    sample.table = same != earlier.end() ? same->table : table;
    if (isSplitBySplicing(names, features)) {
        table->genes = addUpSplicingParts(sample, features);
    } else {
        for (int gene = 0; gene < std::ssize(features); ++gene) geneOfFeature[features[gene]] = gene;
        if (same == earlier.end())
            table->genes = {selectFrom(names.ids, features), selectFrom(names.symbols, features)};
        if (std::ssize(features) == names.count()) geneOfFeature = std::vector<int>();
    }
    sample.survey.genes = sample.genes().count();
    table->features = std::exchange(sample.contents.features, {});
    table->types = std::exchange(sample.contents.featureTypes, {});
}

}  // namespace cellproof
