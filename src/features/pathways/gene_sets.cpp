#include "features/pathways/pathways.hpp"
#include "io/line_reader.hpp"
#include "markers/knowledge_table.hpp"
#include "model/gene_names.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

constexpr int fewestOwnSetGenes = 5;
constexpr std::size_t mostOwnSetBytes = 8'000'000;  // They travel with the plan.

std::vector<SetCollection> builtInCollections(const Source& source) {
    const GeneDictionary::Match& match = source.inDictionary();
    if (!match.species) return {};
    std::vector<std::vector<int>> genesOf(geneDictionary().size());
    for (int gene = 0; gene < source.genes().count(); ++gene) {
        if (match.entryOf[gene] != GeneDictionary::unknown) genesOf[match.entryOf[gene]].push_back(gene);
    }
    static const std::string whole = knowledgeTable("pathways");
    std::vector<SetCollection> collections;
    for (std::string_view table = whole; !table.empty();) {
        std::string_view row = takeUntil(table, '\n');
        const std::string_view from = takeUntil(row, '\t'), name = takeUntil(row, '\t'), title = takeUntil(row, '\t');
        if (collections.empty() || collections.back().name != from) collections.push_back({std::string(from)});
        SetCollection& collection = collections.back();
        collection.names.emplace_back(name);
        collection.titles.emplace_back(title.empty() ? name : title);
        std::vector<int>& members = collection.genes.emplace_back();
        for (int entry = 0; !row.empty();) {
            entry += takeNumber(row, ' ');
            for (const int gene : genesOf.at(entry)) members.push_back(gene);
        }
    }
    return collections;
}

SetCollection ownCollection(const Mapping& sets, const Source& source) {
    SetCollection collection{"Own", fewestOwnSetGenes};
    for (const auto& [name, genes] : sets) {
        collection.names.push_back(name);
        collection.genes.push_back(source.readGenes(genes).ascending());
    }
    collection.titles = collection.names;
    return collection;
}

/// Without the spaces and quotation marks that a spreadsheet puts around it.
std::string_view bareSetName(std::string_view field) {
    field.remove_prefix(std::min(field.find_first_not_of(" \""), field.size()));
    return field.substr(0, field.find_last_not_of(" \"") + 1);
}

Mapping readGmt(const StoredFile& file, const Task& task) {
    Mapping sets;
    std::size_t bytes = 0;
    LineReader lines(file, task);
    while (std::optional<std::string_view> line = lines.next()) {
        const std::string name(bareSetName(takeUntil(*line, '\t')));
        takeUntil(*line, '\t');  // The description.
        std::string genes;
        for (const std::string& gene : splitGeneNames(*line)) genes += (genes.empty() ? "" : " ") + gene;
        // A title, a comment or an empty row.
        if (genes.empty() || name.starts_with('#')) continue;
        const std::string place = placeIn(file.name, lines.line());
        if (name.empty()) throw InputError(place + "this set has no name. Put one in the first column.");
        if (const auto [known, isNew] = sets.emplace(name, genes); !isNew && known->second != genes)
            throw InputError(place + "an earlier set is also called " + excerpt(name) + ". Rename one.");
        bytes += name.size() + genes.size();
        if (bytes > mostOwnSetBytes)
            throw InputError(file.name + " has more than 8 MB of gene sets. Give one collection at a time.");
    }
    if (!sets.empty()) return sets;
    throw InputError(file.name +
                     " has no gene sets. A GMT file has a line for each: its name, a description and its genes, with "
                     "tabs between them.");
}

}  // namespace

std::vector<SetCollection> setCollections(const PathwaySettings& settings, const Source& source) {
    if (settings.ownSets().empty()) return builtInCollections(source);
    return {ownCollection(settings.ownSets(), source)};
}

void addGeneSets(Study& study, const Json& command, const Task& task) {
    if (!study.hasInput()) throw InputError("Open a count matrix first.");
    const InputFile given{command.at("file").at("path"), command.at("file").at("name")};
    const std::vector<StoredFile> files = listFiles({&given, 1}, task.quiet());
    if (files.size() != 1) throw InputError(given.name + " is not one GMT file. Unpack it, and choose one.");
    // Through the plan's text, so that a name which is not UTF-8 is the same once it has been stored.
    const Json sets = Json::parse(jsonText(readGmt(files.front(), task)));
    const SetCollection found = ownCollection(sets.get<Mapping>(), study.source());
    if (std::ranges::none_of(found.genes, [](const auto& genes) { return genes.size() >= fewestOwnSetGenes; })) {
        throw InputError("No set of " + given.name + " has " + countOf(fewestOwnSetGenes, "gene") +
                         " of these data. It lists genes such as " + excerpt(sets.front().get<std::string>()) +
                         ", and the data have " + listOf(study.source().genes().symbols, 3) +
                         ". Give the sets with the same symbols or ids.");
    }
    study.setPlan(study.plan().with("/pathways/own_sets", sets));
}

}  // namespace cellproof
