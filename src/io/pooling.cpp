#include "io/pooling.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/droplets.hpp"
#include "io/sample_values.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

/// The features that measure gene expression.
std::vector<int> findGenes(const NamedSample& sample, std::vector<std::string>& notes) {
    const SampleContents& contents = sample.contents;
    std::vector<int> genes;
    std::map<std::string, int> others;
    for (int feature = 0; feature < contents.features.count(); ++feature) {
        const std::string type = contents.featureTypes.empty() ? "" : contents.featureTypes[feature];
        if (type.empty() || plainTitle(type) == "geneexpression") {
            genes.push_back(feature);
        } else {
            ++others[type];
        }
    }
    std::vector<std::string> kinds;
    kinds.reserve(others.size());
    for (const auto& [type, count] : others) kinds.push_back(countOf(count, type + " feature"));
    if (genes.empty()) {
        throw InputError(sample.file + " has " + listOf(kinds) +
                         ", but no gene expression. Open the matrix of the gene expression library.");
    }
    if (!kinds.empty())
        notes.push_back("Left out of the counts, as they are not gene expression: " + listOf(kinds) + ".");
    return genes;
}

/// What a gene is joined on: its id, made unique with its symbol and its turn where ids repeat.
std::vector<std::string> joinKeys(const Genes& features, std::span<const int> genes) {
    std::unordered_map<std::string_view, int> uses(genes.size());
    for (const int gene : genes) ++uses[features.ids[gene]];
    std::unordered_map<std::string, int> turns;
    std::vector<std::string> keys;
    for (const int gene : genes) {
        std::string& key = keys.emplace_back(features.ids[gene]);
        if (uses.size() == genes.size() || uses[key] == 1) continue;
        key += '\n' + features.symbols[gene];
        key += '\n' + std::to_string(++turns[key]);
    }
    return keys;
}

void joinGenes(std::span<const NamedSample> samples, Survey& survey) {
    std::vector<std::vector<int>> genes;
    struct Joined {
        std::size_t samples = 0;
        int gene = unassigned;
    };
    std::unordered_map<std::string, Joined> byKey(samples[0].contents.features.count());
    std::vector<std::vector<Joined*>> joined;
    for (const NamedSample& sample : samples) {
        genes.push_back(findGenes(sample, survey.notes));
        std::vector<Joined*>& own = joined.emplace_back();
        bool sharesAny = false;
        for (std::string& key : joinKeys(sample.contents.features, genes.back())) {
            sharesAny |= ++own.emplace_back(&byKey[std::move(key)])->samples == joined.size();
        }
        if (sharesAny) continue;
        throw InputError(sample.file + " has gene ids such as " +
                         excerpt(sample.contents.features.ids[genes.back()[0]]) +
                         ", and shares none with the samples before it: " + samples[0].file + " has " +
                         excerpt(samples[0].contents.features.ids[genes[0][0]]) +
                         ". Open them separately, or count them against the same reference.");
    }

    for (std::size_t i = 0; i < joined[0].size(); ++i) {
        if (joined[0][i]->samples < samples.size()) continue;
        joined[0][i]->gene = survey.genes.count();
        survey.genes.ids.push_back(samples[0].contents.features.ids[genes[0][i]]);
        survey.genes.symbols.push_back(samples[0].contents.features.symbols[genes[0][i]]);
    }
    for (std::size_t s = 0; s < samples.size(); ++s) {
        SampleSurvey& sample = survey.samples[s];
        sample.genes = static_cast<int>(genes[s].size());
        sample.geneOfFeature.assign(samples[s].contents.features.count(), unassigned);
        for (std::size_t i = 0; i < joined[s].size(); ++i) sample.geneOfFeature[genes[s][i]] = joined[s][i]->gene;
    }
    if (std::ssize(byKey) > survey.genes.count()) {
        survey.notes.push_back("The samples have different gene tables, so they are joined on the " +
                               countOf(survey.genes.count(), "gene") + " that all have, out of " +
                               withCommas(byKey.size()) + ".");
    }
}

/// Each antibody's feature, by name. A name that recurs is numbered.
std::map<std::string, int> findAntibodies(const SampleContents& contents) {
    std::map<std::string, int> features;
    for (int feature = 0; feature < std::ssize(contents.featureTypes); ++feature) {
        if (!lowerCase(contents.featureTypes[feature]).starts_with("antibody")) continue;
        const std::string& symbol = contents.features.symbols[feature];
        if (!features.emplace(symbol, feature).second) features[symbol + " #" + std::to_string(feature + 1)] = feature;
    }
    return features;
}

void joinAntibodies(std::span<const NamedSample> samples, Survey& survey) {
    std::vector<std::map<std::string, int>> found;
    for (const NamedSample& sample : samples) found.push_back(findAntibodies(sample.contents));
    for (const auto& antibody : found[0]) {
        const std::string& name = antibody.first;
        if (!std::ranges::all_of(found, [&](const auto& features) { return features.contains(name); })) continue;
        for (std::size_t s = 0; s < samples.size(); ++s) {
            std::vector<int>& antibodyOf = survey.samples[s].antibodyOfFeature;
            antibodyOf.resize(samples[s].contents.features.count(), unassigned);
            antibodyOf[found[s][name]] = static_cast<int>(survey.antibodies.size());
        }
        survey.antibodies.push_back(name);
    }
    if (survey.antibodies.empty()) return;
    survey.notes.push_back(
        "These antibodies take no part in clustering, but can colour the map: " + listOf(survey.antibodies) + ".");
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

void poolAnnotations(std::span<const NamedSample> samples, Survey& survey) {
    std::map<std::string, std::vector<std::string>> columns;
    int firstCell = 0;
    for (std::size_t s = 0; s < samples.size(); firstCell += survey.samples[s++].cells) {
        for (const Annotation& annotation : samples[s].contents.annotations) {
            std::vector<std::string>& texts = columns[annotation.name];
            texts.resize(survey.cellIds.size());
            for (int cell = 0; cell < survey.samples[s].cells; ++cell)
                texts[firstCell + cell] = annotation.textOf(cell);
        }
    }
    for (const auto& [name, texts] : columns) addAnnotation(Annotation::fromTexts(name, texts), survey);
}

}  // namespace

Survey poolSamples(std::vector<NamedSample> samples, const Choices& choices, const Task& task) {
    std::ranges::sort(samples, {}, &NamedSample::name);
    Survey survey;
    survey.sampleOf.name = "sample";
    for (const NamedSample& sample : samples) {
        const SampleContents& contents = sample.contents;
        survey.sampleOf.levels.push_back(sample.name);
        survey.samples.push_back({.name = sample.name,
                                  .format = contents.format,
                                  .cells = static_cast<int>(contents.barcodes.size()),
                                  .entries = contents.entries,
                                  .source = contents.source});
        addGuesses(contents.guesses, survey);
        for (const StoredFile* file : contents.files) markAsRead(*file, survey);
    }
    joinGenes(samples, survey);
    joinAntibodies(samples, survey);
    judgeValues(samples, choices, survey, task.part(0, 0.3));
    dropEmptyDroplets(samples, choices, survey, task.part(0.3, 1));
    for (int s = 0; s < std::ssize(samples); ++s) {
        SampleContents& contents = samples[s].contents;
        survey.sampleOf.levelOf.insert(survey.sampleOf.levelOf.end(), contents.barcodes.size(), s);
        std::ranges::move(std::exchange(contents.barcodes, {}), std::back_inserter(survey.barcodes));
        std::ranges::move(contents.notes, std::back_inserter(survey.notes));
    }
    nameCells(survey);
    poolAnnotations(samples, survey);

    std::unordered_set<std::string> said;
    std::erase_if(survey.notes, [&](const std::string& note) { return !said.insert(note).second; });
    return survey;
}

void markAsRead(const StoredFile& file, Survey& survey) {
    if (std::ranges::count(survey.filesRead, file.path) == 0) survey.filesRead.push_back(file.path);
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
