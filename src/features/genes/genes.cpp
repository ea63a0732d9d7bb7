#include "features/genes/genes.hpp"
#include "features/genes/gene_classes.hpp"

namespace cellproof {
namespace {

constexpr int fewestLearningCells = 3;

void keepColumnValues(const LearningSettings& settings, const Cells& cells, CellSelection& selection) {
    if (!settings.column.whyMissing.empty()) throw InputError(settings.column.whyMissing);
    if (settings.column.column == nullptr) {
        throw InputError(
            "Genes cannot be learnt by the column " + inQuotes(*settings.column()) +
            ", because it is a key or gives one away. Choose another column under Genes, or remove the key.");
    }
    const Annotation& column = *settings.column.column;
    const Texts& values = settings.values();
    for (const std::string& value : values) {
        if (std::ranges::count(column.levels, value) == 0) {
            throw InputError("The column " + inQuotes(column.name) + " has no value " + inQuotes(value) +
                             " to learn genes on (/genes/learn/values). It has " + listOf(column.levels, 20) + ".");
        }
    }
    selection.remove("/genes/learn/values",
                     [&](int cell) { return std::ranges::count(values, column.textOf(cells.origin[cell])) == 0; });
}

Features variableFeatures(const Source& source, const CountMatrix& counts, std::span<const int> learning,
                          const FeatureOptions& options, Texts& notes, const Task& task) {
    const bool all = std::ssize(learning) == counts.cells();
    FeatureOptions ofChosen = options;
    ofChosen.sketch = {};
    Features features = all ? selectFeatures(counts, options, task)
                            : selectFeatures(counts.selectCells(learning), ofChosen, task.part(0, 0.5));
    const int found = features.count();
    if (found == 0) {
        throw InputError(source.name() + ": nothing is left to cluster, because no gene is detected in at least " +
                         countOf(options.minCells, "cell") + " and differs between them. Check the file.");
    }
    if (found < options.genes) {
        notes.push_back("Used " + countOf(found, "gene") + " instead of " + withCommas(options.genes) +
                        ": no others qualify as variable.");
    }
    return all ? features : featuresOf(counts, features.genes, options, task.part(0.5, 1));
}

std::vector<int> listedGenes(const Source& source, const std::string& text, Texts& notes) {
    const GeneList list = source.readGenes(text);
    list.reportUnknown("your list", notes);
    if (list.genes.size() < 2) {
        throw InputError("“Your genes” (/genes/list) must name at least 2 genes of " + source.name() +
                         ", whose genes have names such as " + source.genes().symbols.front() + "." +
                         (notes.empty() ? "" : " " + notes.back()));
    }
    return list.ascending();
}

GeneChoice chooseGenes(const Source& source, const GeneSettings& settings, const LearningSettings& learning,
                       const Seeds& seeds, const Cells& cells, const Sketch* sketch, const FoundGenes* found,
                       const Task& task) {
    GeneChoice choice;
    FeatureOptions options = settings.options(source);
    if (sketch != nullptr) options.sketch = sketch->cells;
    source.readGenes(settings.exclude()).reportUnknown("those to keep out", choice.notes);
    for (std::string kind : settings.excludedClasses()) {
        if (!genesOfClass(kind, source).empty()) continue;
        std::ranges::replace(kind, '_', '-');
        choice.notes.push_back("No " + kind +
                               " gene was recognised, so none is kept out. Name them in /genes/exclude.");
    }
    if (settings.source() == "variable") {
        const std::vector<int> chosen = learning.choose(source, cells, seeds, choice.notes, task.quiet());
        if (sketch != nullptr) options.added = sketch->rareGenes;
        choice.features = variableFeatures(source, cells.counts, chosen, options, choice.notes, task);
    } else {
        std::vector<int> genes =
            found ? found->genesOrRefusal(source) : listedGenes(source, settings.list(), choice.notes);
        std::erase_if(genes, [&](int gene) { return std::ranges::binary_search(options.ignored, gene); });
        if (genes.empty())
            throw InputError("Every chosen gene is among those that are kept out. Keep fewer out, under Genes.");
        choice.features = featuresOf(cells.counts, std::move(genes), options, task);
    }
    return choice;
}

/// The same values, which were taken as normalised and are now known to be counts.
void checkNormalisation(SavedCheck& check, const Study& study, const Loaded& loaded) {
    if (!check.stages.contains("genes") || !study.source().hasCounts()) return;
    std::vector<double> factors;
    FieldReader(study, check.stages.at("genes"), "genes").numbers("cell_factor", factors, anySize);
    const auto [least, most] = std::ranges::minmax(loaded.measures.total);
    if (least < most && std::ranges::count(factors, 1) == std::ssize(factors))
        check.change = "Their values are now taken as counts, and corrected for depth. ";
}

}  // namespace

Texts GeneSettings::excludedClasses() const {
    Texts classes;
    if (excludeRibosomal()) classes.emplace_back("ribosomal");
    if (excludeMitochondrial()) classes.emplace_back("mitochondrial");
    if (excludeSex()) classes.emplace_back("sex");
    if (excludeCellCycle()) classes.emplace_back("cell_cycle");
    return classes;
}

FeatureOptions GeneSettings::options(const Source& input) const {
    std::set<int> ignored;
    std::ranges::copy(input.readGenes(exclude()).genes, std::inserter(ignored, ignored.end()));
    for (const std::string& kind : excludedClasses())
        std::ranges::copy(genesOfClass(kind, input), std::inserter(ignored, ignored.end()));
    static const std::map<std::string, Recipe> recipes{
        {"zheng", Recipe::zheng}, {"cpm", Recipe::cpm}, {"variance", Recipe::variance}, {"standard", Recipe::standard}};
    return {.recipe = recipes.at(recipe()),
            .genes = count(),
            .minCells = minCells(),
            .normalise = input.hasCounts(),
            .ignored = {ignored.begin(), ignored.end()}};
}

std::vector<int> LearningSettings::choose(const Source& source, const Cells& kept, const Seeds& seeds, Texts& notes,
                                          const Task& task) const {
    CellSelection selection(kept.count());
    if (column()) keepColumnValues(*this, kept, selection);
    applyGates(gates(), "/genes/learn/gates", source, kept.counts, selection, task);
    appendAll(notes, selection.notes);

    const int left = static_cast<int>(selection.cells.size());
    if (left < fewestLearningCells) {
        throw InputError("The column's values and the gates (/genes/learn) leave " + countOf(left, "cell") +
                         " to learn genes on, and " + withCommas(fewestLearningCells) +
                         " are needed. Choose more under Genes.");
    }
    const int wanted = cells().value_or(left);
    std::vector<int> learning = selectFrom(selection.cells, Random(seeds.of("learning")).sample(left, wanted));
    if (std::ssize(learning) < kept.count()) {
        notes.push_back("Genes were learnt on " + withCommas(std::ssize(learning)) + " of the " +
                        countOf(kept.count(), "cell") + ", and applied to all.");
    }
    return learning;
}

void addGenes(Catalogue& catalogue) {
    catalogue.settings<GeneSettings>(50);
    catalogue.settings<LearningSettings>(51);
    catalogue
        .stage({.place = 170,
                .name = "genes",
                .title = "Choosing genes",
                .cost = [](const Workload& size) { return 1.5e-8 * size.entries; }},
               chooseGenes)
        .saved([](auto fields, auto& choice) {
            auto& features = choice.features;
            transferGenes(fields, features.genes);
            fields.require("genes", features.count() > 0);
            fields.numbers("cell_factor", features.cellFactor, fields.cells());
            fields.numbers("centre", features.centre, features.count());
            fields.numbers("scale", features.scale, features.count());
            fields.value("total_variance", features.totalVariance);
            fields.value("nonzeros", features.nonzeros);
            fields.require("nonzeros", features.nonzeros >= 0 &&
                                           features.nonzeros <= fields.study.template get<Cells>().counts.nonzeros());
        });
    catalogue.part(0, checkNormalisation);
    addGeneTexts(catalogue);
}

}  // namespace cellproof
