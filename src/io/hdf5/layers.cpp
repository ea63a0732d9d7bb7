#include "io/hdf5/layers.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/value_kind.hpp"

namespace cellproof::hdf5 {
namespace {

struct Judged {
    std::string name;
    StoredMatrix matrix;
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
Coverage coverageOf(const Judged& layer, const Judged* main) {
    if (&layer == main) return Coverage::whole;
    if (hasWord(layer.name,
                {"unspliced", "ambiguous", "nascent", "intron", "introns", "intronic", "spanning", "mu", "new", "old",
                 "labeled", "labelled", "unlabeled", "unlabelled", "velocity", "fit", "soup", "background", "noise"})) {
        return Coverage::other;
    }
    // Normalising keeps the zeros, so the counts behind the main matrix have as many entries as it has.
    const bool hasZeros = main != nullptr && main->kind != ValueKind::scaled && !main->looksEmpty &&
                          main->matrix.features() == layer.matrix.features();
    const double share = hasZeros ? static_cast<double>(layer.entries) / static_cast<double>(main->entries) : 0;
    if (hasWord(layer.name, {"spliced", "mature", "exon", "exons", "exonic", "ms"})) {
        return std::abs(share - 1) < 0.02 ? Coverage::whole : Coverage::spliced;
    }
    if (isNamedAsCounts(layer.name)) return Coverage::whole;
    const bool isImputed = hasZeros && 2 * main->entries > main->matrix.cells() * main->matrix.features();
    return layer.isMask || (hasZeros && !isImputed && share < 0.5) ? Coverage::other : Coverage::whole;
}

}  // namespace

std::vector<Layer> listLayers(const Node& root, const std::string& main, const std::string& raw) {
    std::vector<Layer> layers;
    if (root.has(main)) layers.push_back({main, main});
    if (!raw.empty() && root.has(raw)) layers.push_back({"raw", raw});
    for (const std::string& name : root.has("layers") ? root.child("layers").childNames() : Texts{}) {
        const std::string path = "layers/" + name;
        layers.push_back({name == main || name == "raw" ? path : name, path});
    }
    std::ranges::stable_sort(layers, {}, [&](const Layer& layer) {
        const std::string name = lowerCase(layer.name);
        if (layer.path == main) return 0;
        if (name == "counts") return 1;
        if (isNamedAsCounts(name)) return 2;
        return name == "spliced" ? 3 : 4;
    });
    return layers;
}

StoredMatrix chooseLayer(const Node& root, const std::vector<Layer>& layers,
                         const std::function<StoredMatrix(Node)>& describe, const std::string& fileName,
                         const Choices& choices, SampleContents& sample) {
    std::vector<Judged> judged;
    Texts faults;
    for (const Layer& layer : layers) {
        try {
            const StoredMatrix matrix = describe(root.child(layer.path));
            const ValueSample values = sampleValues(root, matrix);
            const bool looksEmpty = values.nonZeros.empty();
            const ValueKind kind = looksEmpty ? ValueKind::logged : kindOfValues(values.nonZeros);
            const bool isMask = std::ranges::all_of(values.nonZeros, [](float value) { return value == 1; });
            judged.push_back({layer.name, matrix, kind, looksEmpty, values.entries, isMask});
        } catch (const Fault& fault) {
            faults.emplace_back(fault.what());
            sample.notes.push_back("A matrix of " + fileName + " is left out: " + fault.what() + ".");
        }
    }
    if (layers.empty()) {
        throw InputError(fileName + " has no matrix, only tables of cells and genes. Save it again with its counts.");
    }
    if (judged.empty()) throw Fault(faults[0]);

    const Judged* main = judged[0].matrix.path.find("layers") == std::string::npos ? judged.data() : nullptr;
    const auto rank = [&](const Judged& layer) {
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
        for (const Judged& layer : judged) {
            guess.options.push_back(layer.name);
            findings.push_back(layer.contents() + " in “" + layer.name + "”");
            if (coverageOf(layer, main) != Coverage::whole) findings.back() += " (not the whole expression)";
        }
        if (coverageOf(*chosen, main) == Coverage::other) guess.value.clear();
        guess.reason = fileName + " has " + listOf(findings) + ".";
        chosen = std::ranges::find(judged, decide(std::move(guess), choices, sample.guesses), &Judged::name);
    }
    if (chosen->kind == ValueKind::scaled) {
        throw InputError(fileName + " has scaled values in “" + chosen->name +
                         "”: some are negative, so they are not counts. Choose another layer.");
    }
    sample.entries = chosen->entries;
    return chosen->matrix;
}

}  // namespace cellproof::hdf5
