#include "study/stages/odd_results.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "matrix/gene_index.hpp"
#include "score/label_scores.hpp"
#include "study/stages/cells.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr double wellRecovered = 0.8;
constexpr int fewestOddCells = 10;
constexpr std::size_t mostOffered = 3;

struct Detection {
    int cells = 0;
    std::vector<int> detecting;  // By gene.

    double share(int gene) const { return static_cast<double>(detecting[gene]) / cells; }
    Json described(int gene) const { return {{"cells", cells}, {"share", cells > 0 ? Json(share(gene)) : Json()}}; }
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
    int best = 0;
    for (int gene = 1; gene < std::ssize(contrast.detecting); ++gene) {
        if (gap(gene) > gap(best)) best = gene;
    }
    return best;
}

std::string baselineOf(const Study& study, const std::string& partition) {
    for (const NamedPartition& named : study.partitions()) {
        if (named.name == partition && !named.baseline.empty()) return named.baseline;
    }
    return study.partition("baseline_told") ? "baseline_told" : "baseline_chosen";
}

/// Null for a label without cells.
Json checkLabel(const Study& study, const Scores& scores, const Annotation& key, int label, const std::string& name,
                std::optional<int> givenGene) {
    const Partition& partition = *study.partition(name);
    const LabelFit fit = fitOfEachLabel(tabulate(key, partition))[label];
    if (fit.cells == 0) return {};
    const Parts parts = partsOf(study.get<Cells>().counts, scores.detecting, key, label, partition, fit.cluster);
    const int gene = givenGene ? *givenGene : mostTellingGene(parts);
    const std::string& symbol = study.survey().genes.symbols[gene];
    const std::string baseline = baselineOf(study, name);
    const Partition& technical = *study.partition(baseline);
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
    return {{"partition", name},
            {"label", key.levels[label]},
            {"gene", symbol},
            {"cluster", fit.cluster},
            {"recovery", fit.recovery},
            {"inside", parts.inside.described(gene)},
            {"rest", parts.rest.described(gene)},
            {"others", parts.others.described(gene)},
            {"baseline", baseline},
            {"baseline_recovery", baselineRecovery},
            {"text", text}};
}

/// Takes the text up to the next slash off the front of `request`.
std::string_view takeField(std::string_view& request) {
    const std::string_view field = request.substr(0, request.find('/'));
    request.remove_prefix(std::min(request.size(), field.size() + 1));
    return field;
}

std::size_t takeIndex(std::string_view& request) {
    const std::string_view field = takeField(request);
    std::size_t index = SIZE_MAX;
    std::from_chars(field.data(), field.data() + field.size(), index);
    return index;
}

}  // namespace

std::vector<int> cellsDetecting(const CountMatrix& counts, const Task& task) {
    std::vector byThread(task.threads(), std::vector<int>(counts.genes()));
    task.forEachBlock(counts.cells(), 1024, [&](int begin, int end, int thread) {
        int* detecting = byThread[thread].data();
        for (int cell = begin; cell < end; ++cell)
            counts.forEachEntry(cell, [&](int gene, float) { ++detecting[gene]; });
    });
    std::vector<int> total(counts.genes());
    for (const std::vector<int>& part : byThread) std::ranges::transform(total, part, total.begin(), std::plus());
    return total;
}

Json strangestResults(const Study& study, const Scores& scores, const Annotation& key, const std::string& partition) {
    const std::vector<LabelFit> fits = fitOfEachLabel(tabulate(key, *study.partition(partition)));
    std::vector<int> split;
    for (int label = 0; label < std::ssize(fits); ++label) {
        const LabelFit& fit = fits[label];
        if (fit.cells * (1 - fit.recovery) >= fewestOddCells && fit.recovery < wellRecovered) split.push_back(label);
    }
    std::ranges::stable_sort(split, {}, [&](int label) { return fits[label].recovery; });
    split.resize(std::min(split.size(), mostOffered));
    Json checks = Json::array();
    for (const int label : split) checks.push_back(checkLabel(study, scores, key, label, partition, {}));
    return checks;
}

Answer answerOddQuery(const Study& study, const Scores& scores, std::string_view request) {
    std::string partition(takeField(request));
    const std::size_t keyIndex = takeIndex(request);
    const std::size_t label = takeIndex(request);
    const std::vector<SealedKey>& sealed = study.keys().sealed;
    const Annotation* key = keyIndex < sealed.size() ? scores.keyNamed(sealed[keyIndex].name()) : nullptr;
    if (!key || label >= key->levels.size() || !study.partition(partition)) return {};

    return Deferred{[=, keyName = key->name, wanted = std::string(request)](const Study& study, const Task&) -> Answer {
        const auto problem = [](const std::string& text) { return jsonText({{"problem", text}}); };
        const auto gene = wanted.empty() ? std::nullopt : GeneIndex(study.survey().genes).find(wanted);
        if (!wanted.empty() && !gene)
            return problem("There is no gene " + inQuotes(wanted) + ". Type a symbol or an id.");
        const auto& scores = study.get<Scores>();
        const Json check =
            checkLabel(study, scores, *scores.keyNamed(keyName), static_cast<int>(label), partition, gene);
        return check.is_null() ? problem("No cell that was kept has this label.") : jsonText(check);
    }};
}

}  // namespace cellproof
