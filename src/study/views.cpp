#include "study/views.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "model/gene_names.hpp"
#include "study/design.hpp"
#include "study/knowledge.hpp"
#include "study/unsealed.hpp"

namespace cellproof {

std::vector<int> GeneList::ascending() const {
    std::vector<int> sorted = genes;
    std::ranges::sort(sorted);
    return sorted;
}

void GeneList::reportUnknown(const std::string& list, Texts& notes) const {
    const std::set<std::string> names(unknown.begin(), unknown.end());
    if (names.empty()) return;
    notes.push_back("The data lack " + countOf(std::ssize(names), "gene") + " of " + list + ": " +
                    listOf(Texts(names.begin(), names.end()), 20) + ".");
}

Source Source::of(const Study& study, const Stage* /*asking*/) {
    Source source;
    source.input_ = &Unsealed::input(study);
    return source;
}

std::string Source::countOfCells(std::int64_t cells) const {
    return countOf(cells, simulated() ? "simulated cell" : "cell");
}

const GeneIndex& Source::index() const {
    std::call_once(input_->lookups->indexed, [&] { input_->lookups->index.emplace(genes()); });
    return *input_->lookups->index;
}

const GeneDictionary::Match& Source::inDictionary() const {
    const GeneDictionary& dictionary = geneDictionary();
    std::call_once(input_->lookups->matched, [&] { input_->lookups->match = dictionary.match(genes()); });
    return input_->lookups->match;
}

const std::string& Source::geneName(int gene) const {
    return index().find(genes().symbols[gene]) == gene ? genes().symbols[gene] : genes().ids[gene];
}

bool Source::geneMentions(int gene, const std::string& lowerText) const {
    return lowerCase(genes().symbols[gene]).find(lowerText) != std::string::npos ||
           lowerCase(genes().ids[gene]).find(lowerText) != std::string::npos;
}

GeneList Source::findGenes(const Texts& names) const {
    GeneList list;
    std::set<int> taken;
    for (const std::string& name : names) {
        const std::optional<int> gene = index().find(name);
        if (!gene) list.unknown.push_back(name);
        if (gene && taken.insert(*gene).second) list.genes.push_back(*gene);
    }
    return list;
}

GeneList Source::readGenes(std::string_view pasted) const {
    return findGenes(splitGeneNames(pasted));
}

Texts Files::notes(const Study& study) const {
    Texts notes = input_->survey.notes;
    for (const Guess& guess : guesses()) notes.push_back(guess.sentence());
    if (const std::string design = designSentence(input_->survey, study.plan()); !design.empty())
        notes.push_back(design);
    return notes;
}

Samples Samples::of(const Study& study, const Stage* asking) {
    return {asking == nullptr || asking->bySample(study) ? study.seal().samplesForClustering() : nullptr};
}

std::vector<std::vector<int>> Samples::groups(const Loaded& loaded) const {
    std::vector<std::vector<int>> cells(column ? column->levels.size() : 1);
    for (int cell = 0; cell < std::ssize(loaded.origin); ++cell)
        cells[column ? column->levelOf[loaded.origin[cell]] : 0].push_back(cell);
    return cells;
}

Units Units::of(const Study& study, const Stage* asking) {
    if (!study.hasInput() || (asking != nullptr && !asking->bySample(study))) return {};
    const Seal& seal = study.seal();
    Units units{{seal.samplesForClustering()}};
    const Annotation* condition = seal.forClustering(columnInRole(study.plan(), ColumnRole::condition).value_or(""));
    if (condition != nullptr && !followsSample(*condition, Unsealed::input(study).survey))
        units.columns.push_back(condition);
    std::erase_if(units.columns, [&](const Annotation* column) {
        return column == nullptr || column->levels.size() < 2 || seal.likeness(column->name) >= Seal::nearCopy;
    });
    return units;
}

Texts Units::names() const {
    Texts names;
    for (const Annotation* column : columns) names.push_back(column->name);
    return names;
}

Annotation Units::crossed() const {
    if (columns.size() < 2) return columns.empty() ? Annotation() : *columns[0];
    Texts texts;
    for (int cell = 0; cell < std::ssize(columns[0]->levelOf); ++cell)
        texts.push_back(columns[0]->textOf(cell) + ", " + columns[1]->textOf(cell));
    return Annotation::fromTexts(listOf(names()), texts);
}

FileWork FileWork::of(const Study& study, const Stage* /*asking*/) {
    const EarlierWork* earlier = study.hasInput() ? Unsealed::input(study).survey.earlier.get() : nullptr;
    if (earlier == nullptr) return {};
    FileWork work{earlier->maps};
    for (const std::string& name : earlier->clusterings)
        work.clusterings.push_back({name, study.seal().forClustering(name), study.seal().likeness(name)});
    return work;
}

std::optional<FieldReader> Attachments::find(const std::string& digest) const {
    const auto found = study_->attachments.find(digest);
    if (found == study_->attachments.end()) return {};
    return FieldReader(*study_, *found->second.record, "attachment");
}

HasKey HasKey::of(const Study& study, const Stage* /*asking*/) {
    return {study.seal().hasKeys()};
}

Partitions Partitions::of(const Study& study, const Stage* asking) {
    Partitions partitions;
    for (const Stage& stage : study.catalogue().stages()) {
        const StageResult* result = study.resultOf(stage);
        if (result == nullptr || (asking != nullptr && std::ranges::count(asking->needs, &stage) == 0)) continue;
        std::ranges::move(result->partitions(), std::back_inserter(partitions.all));
    }
    std::ranges::stable_partition(partitions.all,
                                  [](const auto& named) { return named.role == NamedPartition::Role::recommended; });
    return partitions;
}

std::vector<NamedPartition> Partitions::reported() const {
    std::vector<NamedPartition> reported;
    std::ranges::copy_if(all, std::back_inserter(reported), &NamedPartition::reported);
    return reported;
}

const NamedPartition* Partitions::named(std::string_view name) const {
    const auto found = std::ranges::find(all, name, &NamedPartition::name);
    return found == all.end() ? nullptr : &*found;
}

const NamedPartition* Partitions::withRole(NamedPartition::Role role) const {
    const auto found = std::ranges::find(all, role, &NamedPartition::role);
    return found == all.end() ? nullptr : &*found;
}

const NamedPartition* Partitions::current() const {
    const NamedPartition* edited = withRole(NamedPartition::Role::edited);
    return edited ? edited : recommended();
}

}  // namespace cellproof
