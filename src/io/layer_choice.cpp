#include "io/layer_choice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "io/fault.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/value_kind.hpp"

namespace cellproof {
namespace {

struct JudgedLayer {
    std::string name;
    std::size_t place = 0;
    std::int64_t cells = 0;
    std::int64_t features = 0;
    ValueKind kind = ValueKind::counts;
    bool looksEmpty = false;
    std::int64_t entries = 0;
    bool isMask = false;

    std::string contents() const {
        if (looksEmpty) return "zeros";
        switch (kind) {
            case ValueKind::counts:
                return "counts";
            case ValueKind::normalised:
                return "normalised values";
            case ValueKind::logged:
                return "logged values";
            case ValueKind::scaled:
                break;
        }
        return "scaled values";
    }
};

bool isNamedAsCounts(const std::string& name) {
    const auto mentions = [lower = lowerCase(name)](const char* word) { return lower.find(word) != std::string::npos; };
    return (mentions("count") || mentions("raw") || hasWord(name, {"umi", "umis"})) && !mentions("log") &&
           !mentions("norm");
}

/// How much of the cells' expression a layer holds.
enum class Coverage { whole, spliced, other };

/// `main` is the matrix that the file's author analysed. It may be null.
Coverage coverageOf(const JudgedLayer& layer, const JudgedLayer* main) {
    if (&layer == main) return Coverage::whole;
    if (hasWord(layer.name,
                {"unspliced", "ambiguous", "nascent", "intron", "introns", "intronic", "spanning", "mu", "new", "old",
                 "labeled", "labelled", "unlabeled", "unlabelled", "velocity", "fit", "soup", "background", "noise"})) {
        return Coverage::other;
    }
    // Normalising keeps the zeros, so the counts behind the main matrix have as many entries as it has.
    const bool hasZeros =
        main != nullptr && main->kind != ValueKind::scaled && !main->looksEmpty && main->features == layer.features;
    const double share = hasZeros ? static_cast<double>(layer.entries) / static_cast<double>(main->entries) : 0;
    if (hasWord(layer.name, {"spliced", "mature", "exon", "exons", "exonic", "ms"})) {
        return std::abs(share - 1) < 0.02 ? Coverage::whole : Coverage::spliced;
    }
    if (isNamedAsCounts(layer.name)) return Coverage::whole;
    const bool isImputed = hasZeros && 2.0 * main->entries > 1.0 * main->cells * main->features;
    return layer.isMask || (hasZeros && !isImputed && share < 0.5) ? Coverage::other : Coverage::whole;
}

/// The likeliest to hold counts comes first.
std::vector<std::size_t> orderOfLayers(std::span<const LayerOffer> layers) {
    std::vector<std::size_t> order(layers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t place) {
        const std::string name = lowerCase(layers[place].name);
        if (layers[place].isMain) return 0;
        if (name == "counts") return 1;
        if (isNamedAsCounts(name)) return 2;
        return name == "spliced" ? 3 : 4;
    });
    return order;
}

}  // namespace

std::size_t chooseLayer(std::span<const LayerOffer> layers, const std::string& fileName, const Choices& choices,
                        SampleContents& sample) {
    std::vector<JudgedLayer> judged;
    std::vector<Fault> faults;
    for (const std::size_t place : orderOfLayers(layers)) {
        try {
            const ValueSample values = layers[place].sample();
            const bool looksEmpty = values.nonZeros.empty();
            const ValueKind kind = looksEmpty ? ValueKind::logged : kindOfValues(values.nonZeros);
            const bool isMask = std::ranges::all_of(values.nonZeros, [](float value) { return value == 1; });
            judged.push_back(
                {layers[place].name, place, values.cells, values.features, kind, looksEmpty, values.entries, isMask});
        } catch (const Fault& fault) {
            faults.push_back(fault);
            sample.notes.push_back(fault.noteOn("A matrix", fileName));
        }
    }
    if (layers.empty()) {
        throw InputError(fileName + " has no matrix, only tables of cells and genes. Save it again with its counts.");
    }
    if (judged.empty()) throw Fault(faults[0]);

    const JudgedLayer* main = layers[judged[0].place].isMain ? judged.data() : nullptr;
    const auto rank = [&](const JudgedLayer& layer) {
        // A few values do not tell corrected counts from normalised ones, but the layer's name may.
        const bool mayBeCorrected = layer.kind == ValueKind::normalised && isNamedAsCounts(layer.name);
        return std::tuple(layer.kind == ValueKind::scaled, layer.looksEmpty, coverageOf(layer, main), layer.kind,
                          !mayBeCorrected);
    };
    auto chosen = std::ranges::min_element(judged, {}, rank);
    if (chosen->kind == ValueKind::scaled) {
        if (!faults.empty()) throw Fault(faults[0]);
        throw InputError(fileName + " has only scaled values: some are negative, so they are not counts. " +
                         "Save it again with the counts, for example in a layer called “counts”.");
    }
    if (judged.size() > 1 || choices.contains("layer")) {
        Guess guess{.name = "layer", .title = "Matrix to read", .value = chosen->name};
        Texts findings;
        for (const JudgedLayer& layer : judged) {
            guess.options.push_back(layer.name);
            findings.push_back(layer.contents() + " in “" + layer.name + "”");
            if (coverageOf(layer, main) != Coverage::whole) findings.back() += " (not the whole expression)";
        }
        if (coverageOf(*chosen, main) == Coverage::other) guess.value.clear();
        guess.reason = fileName + " has " + listOf(findings) + ".";
        chosen = std::ranges::find(judged, decide(std::move(guess), choices, sample.guesses), &JudgedLayer::name);
    }
    if (chosen->kind == ValueKind::scaled) {
        throw InputError(fileName + " has scaled values in “" + chosen->name +
                         "”: some are negative, so they are not counts. Choose another layer.");
    }
    sample.entries = chosen->entries;
    return chosen->place;
}

}  // namespace cellproof
