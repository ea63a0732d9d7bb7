#include "io/tables/layers.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace cellproof {
namespace {

Candidate merge(std::vector<Layer> layers) {
    std::ranges::stable_sort(layers, {}, &Layer::rank);
    Candidate merged{layers[0].candidate.origin};
    Guess guess{.name = "layer", .title = "Matrix", .value = layers[0].name};
    for (const Layer& layer : layers) {
        merged.files.insert(merged.files.end(), layer.candidate.files.begin(), layer.candidate.files.end());
        guess.options.push_back(layer.name);
    }
    guess.reason = merged.files[0]->name + " is the usual choice among " + withCommas(layers.size()) +
                   " matrices that seem to be of one sample.";
    merged.open = [layers = std::move(layers), guess](const Choices& choices, const Task& task) {
        // A choice still holds once the other layers are gone, as on a site that has only the files that were read.
        const bool isChosen = choices.contains(guess.name) && choices.at(guess.name) == guess.value;
        if (layers.size() == 1 && !isChosen) return layers[0].candidate.open(choices, task);
        std::vector<Guess> made;
        const auto chosen = std::ranges::find(layers, decide(guess, choices, made), &Layer::name);
        SampleContents sample = chosen->candidate.open(choices, task);
        sample.guesses.insert(sample.guesses.begin(), made[0]);
        sample.files = chosen->candidate.files;
        return sample;
    };
    return merged;
}

}  // namespace

std::vector<Candidate> mergeLayers(std::vector<Layer> layers) {
    std::vector<std::vector<Layer>> samples;
    std::map<std::string, std::size_t> sampleOfOrigin;
    for (Layer& layer : layers) {
        std::size_t& sample = sampleOfOrigin.try_emplace(layer.candidate.origin, samples.size()).first->second;
        // Two files for one layer, such as a.csv and a.csv.gz, are not a choice.
        if (sample < samples.size() && std::ranges::count(samples[sample], layer.name, &Layer::name) > 0) {
            sample = samples.size();
        }
        if (sample == samples.size()) samples.emplace_back();
        samples[sample].push_back(std::move(layer));
    }
    std::vector<Candidate> candidates;
    candidates.reserve(samples.size());
    for (std::vector<Layer>& sample : samples) candidates.push_back(merge(std::move(sample)));
    return candidates;
}

}  // namespace cellproof
