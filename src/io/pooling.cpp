#include "io/pooling.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "io/earlier_work.hpp"
#include "io/gene_join.hpp"
#include "io/sample_values.hpp"

namespace cellproof {
namespace {

/// Each antibody's feature, by name. A name that recurs is numbered.
std::map<std::string, int> findAntibodies(const FeatureTable& table) {
    std::map<std::string, int> features;
    for (int feature = 0; feature < std::ssize(table.types); ++feature) {
        if (!lowerCase(table.types[feature]).starts_with("antibody")) continue;
        const std::string& symbol = table.features.symbols[feature];
        if (!features.emplace(symbol, feature).second) features[symbol + " #" + std::to_string(feature + 1)] = feature;
    }
    return features;
}

void joinAntibodies(std::span<const OpenedSample> samples, Survey& survey) {
    std::vector<std::map<std::string, int>> found;
    for (const OpenedSample& sample : samples)
        found.push_back(!found.empty() && sample.table == samples[0].table ? found[0] : findAntibodies(*sample.table));
    for (const auto& antibody : found[0]) {
        const std::string& name = antibody.first;
        if (!std::ranges::all_of(found, [&](const auto& features) { return features.contains(name); })) continue;
        for (std::size_t s = 0; s < samples.size(); ++s) {
            std::vector<int>& antibodyOf = survey.samples[s].antibodyOfFeature;
            antibodyOf.resize(samples[s].table->features.count(), unassigned);
            antibodyOf[found[s][name]] = static_cast<int>(survey.antibodies.size());
        }
        survey.antibodies.push_back(name);
    }
    if (survey.antibodies.empty()) return;
    survey.notes.push_back("These antibodies were read beside the genes: " + listOf(survey.antibodies) + ".");
}

void addPaths(const StoredFile& file, std::unordered_set<std::string>& known, Texts& paths) {
    if (known.insert(file.path).second) paths.push_back(file.path);
    if (!file.parts) return;
    for (const auto& part : *file.parts) addPaths(part.second, known, paths);
}

void nameCells(Survey& survey) {
    std::unordered_map<std::string_view, int> uses(survey.barcodes.size());
    for (const std::string& barcode : survey.barcodes) ++uses[barcode];
    survey.cellIds = survey.barcodes;
    std::unordered_map<std::string, int> turns;
    int renamed = 0;
    for (int cell = 0; cell < std::ssize(survey.cellIds); ++cell) {
        std::string& id = survey.cellIds[cell];
        if (uses[survey.barcodes[cell]] == 1) continue;
        const std::string wanted = id + "_" + survey.sampleOf.textOf(cell);
        int& turn = turns[wanted];
        do {
            id = ++turn == 1 ? wanted : wanted + "_" + std::to_string(turn);
        } while (uses.contains(id) || (turn > 1 && !turns.try_emplace(id, 1).second));
        ++renamed;
    }
    if (renamed == 0) {
        survey.barcodes = {};
    } else {
        survey.notes.push_back(countOf(renamed, "cell") +
                               " share a barcode with another cell, so their ids end with the sample's name.");
    }
}

void poolAnnotations(std::span<const OpenedSample> samples, Survey& survey) {
    std::map<std::string, std::vector<const Annotation*>> columns;
    std::vector<int> sizes;
    for (std::size_t s = 0; s < samples.size(); ++s) {
        sizes.push_back(survey.samples[s].cells);
        for (const Annotation& annotation : samples[s].contents.annotations)
            columns.try_emplace(annotation.name, samples.size()).first->second[s] = &annotation;
    }
    for (const auto& [name, parts] : columns)
        addAnnotation(parts.size() == 1 ? *parts[0] : Annotation::stack(name, parts, sizes), survey);
}

}  // namespace

Survey poolSamples(std::vector<OpenedSample> samples, const Choices& choices, const Task& task) {
    std::vector<SampleOrigin> origins;
    for (const OpenedSample& sample : samples) origins.push_back(sample.origin);
    std::vector<std::string> names = nameSamples(origins);
    for (std::size_t s = 0; s < samples.size(); ++s) samples[s].survey.name = std::move(names[s]);
    std::ranges::sort(samples, {}, [](const OpenedSample& sample) { return sample.survey.name; });

    Survey survey;
    survey.sampleOf.name = "sample";
    for (const OpenedSample& sample : samples) addGuesses(sample.contents.guesses, survey);
    joinGenes(samples, choices, survey, task);
    settleValues(samples, choices, survey);
    std::unordered_set<std::string> read;
    for (OpenedSample& sample : samples) {
        survey.sampleOf.levels.push_back(sample.survey.name);
        survey.samples.push_back(std::move(sample.survey));
        for (const StoredFile* file : sample.contents.files) addPaths(*file, read, survey.filesRead);
    }
    joinAntibodies(samples, survey);
    for (int s = 0; s < std::ssize(samples); ++s) {
        SampleContents& contents = samples[s].contents;
        survey.sampleOf.levelOf.insert(survey.sampleOf.levelOf.end(), contents.barcodes.size(), s);
        std::ranges::move(std::exchange(contents.barcodes, {}), std::back_inserter(survey.barcodes));
        std::ranges::move(contents.notes, std::back_inserter(survey.notes));
    }
    nameCells(survey);
    poolAnnotations(samples, survey);
    if (samples.size() == 1 && samples[0].contents.mayBeAnalysed)
        addEarlierWork(std::move(samples[0].contents.maps), samples[0].file, survey);

    std::unordered_set<std::string> said;
    std::erase_if(survey.notes, [&](const std::string& note) { return !said.insert(note).second; });
    return survey;
}

void markAsRead(const StoredFile& file, Survey& survey) {
    std::unordered_set<std::string> read(survey.filesRead.begin(), survey.filesRead.end());
    addPaths(file, read, survey.filesRead);
}

void addGuesses(std::span<const Guess> guesses, Survey& survey) {
    for (const Guess& guess : guesses) {
        const auto isSame = [&](const Guess& other) { return other.name == guess.name && other.value == guess.value; };
        if (std::ranges::none_of(survey.guesses, isSame)) survey.guesses.push_back(guess);
    }
}

std::string addAnnotation(Annotation annotation, Survey& survey) {
    const std::string wanted = annotation.name;
    for (int number = 2;; ++number) {
        const auto other = std::ranges::find(survey.annotations, annotation.name, &Annotation::name);
        if (other != survey.annotations.end() && *other == annotation) return annotation.name;
        if (other == survey.annotations.end() && annotation.name != survey.sampleOf.name) break;
        annotation.name = wanted + "_" + std::to_string(number);
    }
    return survey.annotations.emplace_back(std::move(annotation)).name;
}

}  // namespace cellproof
