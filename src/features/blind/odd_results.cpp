#include "features/blind/blind.hpp"
#include "score/label_scores.hpp"

namespace cellproof {
namespace {

constexpr double wellRecovered = 0.8;
constexpr int fewestOddCells = 10;
constexpr std::size_t mostOffered = 3;

struct Detection {
    int cells = 0;
    std::vector<int> detecting;  // By gene.

    double share(int gene) const { return static_cast<double>(detecting[gene]) / cells; }
    model::OddResult::Detection described(int gene) const {
        return {cells, cells > 0 ? std::optional(share(gene)) : std::nullopt};
    }
};

/// A label's cells in its best cluster, its other cells, and all cells without that label.
struct Parts {
    Detection inside, rest, others;
};

Parts partsOf(const CountMatrix& counts, const std::vector<int>& detecting, const Annotation& key, int label,
              const Partition& partition, int cluster) {
    const Detection none{0, std::vector<int>(counts.genes())};
    Parts parts{none, none, {counts.cells(), detecting}};
    for (int cell = 0; cell < counts.cells(); ++cell) {
        if (key.levelOf[cell] != label) continue;
        Detection& part = groupOf(partition, cell) == cluster ? parts.inside : parts.rest;
        ++part.cells;
        --parts.others.cells;
        counts.forEachEntry(cell, [&](int gene, float) {
            ++part.detecting[gene];
            --parts.others.detecting[gene];
        });
    }
    return parts;
}

int mostTellingGene(const Parts& parts) {
    const Detection& contrast = parts.rest.cells >= fewestOddCells ? parts.rest : parts.others;
    const auto gap = [&](int gene) { return std::abs(parts.inside.share(gene) - contrast.share(gene)); };
    return std::ranges::max(allPlaces(contrast.detecting.size()), {}, gap);
}

/// The request is PARTITION/KEY/LABEL/GENE, with the key and the label as places. Without a gene, it picks one.
Answer askForOddResult(std::string_view request, const Study& study, const Scores& scores) {
    const std::string partition(takeField(request));
    const std::size_t keyPlace = placeIn(takeField(request)), label = placeIn(takeField(request));
    const std::vector<model::Key> keys = study.seal().keys();
    const Annotation* key = keyPlace < keys.size() ? scores.keyNamed(keys[keyPlace].name) : nullptr;
    if (!key || label >= key->levels.size() || !study.partitions().find(partition)) return NoAnswer::noSuchThing;
    return Deferred{
        scores.serial, [=, wanted = std::string(request)](const Study& later, const Task&) -> Answer {
            const auto problem = [](const std::string& text) { return answerOf(model::OddResult{.problem = text}); };
            const auto gene = wanted.empty() ? std::nullopt : later.source().index().find(wanted);
            if (!wanted.empty() && !gene)
                return problem("There is no gene " + inQuotes(wanted) + ". Type a symbol or an id.");
            const auto found =
                OddCheck{later.source(), later.get<Cells>(), later.partitions(), later.get<Scores>()}.ofLabel(
                    *key, static_cast<int>(label), partition, gene);
            return found ? answerOf(*found) : problem("No cell that was kept has this label.");
        }};
}

}  // namespace

std::optional<model::OddResult> OddCheck::ofLabel(const Annotation& key, int label, const std::string& name,
                                                  std::optional<int> givenGene) const {
    std::string baseline = partitions.named(name)->baseline;
    if (baseline.empty()) baseline = partitions.find("baseline_told") ? "baseline_told" : "baseline_chosen";
    const Partition& partition = *partitions.find(name);
    const LabelFit fit = fitOfEachLabel(tabulate(key, partition))[label];
    if (fit.cells == 0) return {};
    const Parts parts = partsOf(cells.counts, scores.detecting, key, label, partition, fit.cluster);
    const int gene = givenGene ? *givenGene : mostTellingGene(parts);
    const std::string& symbol = source.genes().symbols[gene];
    const Partition& technical = *partitions.find(baseline);
    const double baselineRecovery = fitOfEachLabel(tabulate(key, technical))[label].recovery;

    const std::string cluster =
        fit.cluster < partition.clusters() ? "Cluster " + std::to_string(fit.cluster) : "The unassigned group";
    std::string text = cluster + " holds " + shareText(fit.recovery) + " of the " + countOf(fit.cells, "cell") +
                       " labelled " + inQuotes(key.levels[label]) + ". " + symbol + " is detected in " +
                       shareText(parts.inside.share(gene)) + " of those";
    if (parts.rest.cells > 0) text += ", in " + shareText(parts.rest.share(gene)) + " of the label's other cells,";
    text += " and in " + shareText(parts.others.share(gene)) +
            " of all other cells. The baseline at k = " + std::to_string(technical.clusters()) + " keeps " +
            shareText(baselineRecovery) + " of the label together.";
    return model::OddResult{name,
                            key.levels[label],
                            symbol,
                            fit.cluster,
                            fit.recovery,
                            parts.inside.described(gene),
                            parts.rest.described(gene),
                            parts.others.described(gene),
                            baseline,
                            baselineRecovery,
                            text};
}

std::vector<model::OddResult> OddCheck::strangest(const Annotation& key, const std::string& partition) const {
    const std::vector<LabelFit> fits = fitOfEachLabel(tabulate(key, *partitions.find(partition)));
    std::vector<int> split = placesWhere(fits.size(), [&](int label) {
        return fits[label].cells * (1 - fits[label].recovery) >= fewestOddCells && fits[label].recovery < wellRecovered;
    });
    std::ranges::stable_sort(split, {}, [&](int label) { return fits[label].recovery; });
    split.resize(std::min(split.size(), mostOffered));
    return listFrom(split, [&](int label) { return *ofLabel(key, label, partition, {}); });
}

void addOddQuery(Catalogue& catalogue) {
    catalogue.query("odd/", askForOddResult);
}

}  // namespace cellproof
