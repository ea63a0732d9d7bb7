#include "io/hdf5/layers.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/value_kind.hpp"

namespace cellproof::hdf5 {
namespace {

struct Judged {
    std::string name;
    StoredMatrix matrix;
    ValueKind kind = ValueKind::counts;
    bool looksEmpty = false;
    std::int64_t entries = 0;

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
        if (name.find("count") != std::string::npos || name.find("raw") != std::string::npos) return 2;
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
            judged.push_back({layer.name, matrix, kind, looksEmpty, values.entries});
        } catch (const Fault& fault) {
            faults.emplace_back(fault.what());
            sample.notes.push_back("A matrix of " + fileName + " is left out: " + fault.what() + ".");
        }
    }
    if (layers.empty()) {
        throw InputError(fileName + " has no matrix, only tables of cells and genes. Save it again with its counts.");
    }
    if (judged.empty()) throw Fault(faults[0]);

    const auto rank = [](const Judged& layer) { return std::pair(layer.kind, layer.looksEmpty); };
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
        }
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
