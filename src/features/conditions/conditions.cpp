#include "features/conditions/conditions.hpp"

#include "markers/sample_sums.hpp"

namespace cellproof {
namespace {

struct TypeMembers {
    std::string name;
    std::vector<std::vector<int>> cellsOfSample;
};

/// Clusters with the same name are one type. Those without a name stay apart.
std::vector<TypeMembers> membersByType(const Partition& partition, const Texts& names, std::span<const int> sampleOf,
                                       std::size_t samples) {
    std::vector<TypeMembers> types;
    std::vector<int> typeOf;
    for (const std::string& name : names) {
        typeOf.push_back(std::ranges::find(types, name, &TypeMembers::name) - types.begin());
        if (typeOf.back() == types.size()) types.push_back({name, std::vector<std::vector<int>>(samples)});
    }
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (sampleOf[cell] == unassigned || partition.clusterOf[cell] == unassigned) continue;
        types[typeOf[partition.clusterOf[cell]]].cellsOfSample[sampleOf[cell]].push_back(cell);
    }
    return types;
}

Contrast::CellType compareType(const Source& source, const Cells& kept, const Experiment& experiment,
                               const TypeMembers& members, const Task& task) {
    Contrast::CellType type{members.name};
    for (const std::vector<int>& cells : members.cellsOfSample) type.cells.push_back(cells.size());
    type.samples = usableSamples(experiment, type.cells);
    type.whyNoTest = type.samples.whyNoTest;
    if (!source.hasCounts()) {
        type.whyNoTest =
            "Genes are not compared, because the test needs raw counts and these values are normalised. Open the "
            "counts, or the file's layer that holds them.";
        return type;
    }
    if (!type.samples.comparable()) return type;
    type.genes = compareExpression(sumSamples(kept.counts, selectFrom(members.cellsOfSample, type.samples.used), task),
                                   type.samples.design);
    std::ranges::stable_sort(type.genes, std::greater(), [](const GeneEffect& gene) {
        return std::abs(std::isnan(gene.effect.t) ? gene.effect.size : gene.effect.t);
    });
    if (type.genes.empty()) {
        type.whyNoTest = "Too few genes have enough counts in these cells. Merge this type with a related one.";
    } else if (type.whyNoTest.empty() && std::isnan(type.genes.front().effect.p)) {
        type.whyNoTest = "No p-values: the replicates do not vary. Check whether they are copies of one file.";
    }
    return type;
}

void testProportions(Contrast& contrast) {
    const std::vector<int> sizes = listFrom(contrast.experiment.samples, &ConditionSample::cells);
    const UsableSamples& usable = contrast.wholeSamples = usableSamples(contrast.experiment, sizes);
    // A type that only other conditions have would lend the rest a variance that means nothing.
    std::vector<Contrast::CellType*> present;
    for (Contrast::CellType& type : contrast.types) {
        type.proportion.size = untested;
        if (std::ranges::any_of(usable.used, [&](int i) { return type.cells[i] > 0; })) present.push_back(&type);
    }
    if (!usable.comparable()) return;
    SampleSums cells;
    for (const int sample : usable.used)
        cells.push_back(listFrom(present, [&](const auto* type) -> double { return type->cells[sample]; }));
    const std::vector<Effect> effects = compareProportions(cells, usable.design);
    for (std::size_t i = 0; i < effects.size(); ++i) present[i]->proportion = effects[i];
}

Conditions compareConditions(const Source& source, const ConditionSettings& settings, const Cells& cells,
                             const Partitions& partitions, const Names& names, const Task& task) {
    Conditions conditions;
    ComparedLevels levels;
    // The rest of the study stands without a comparison, and the other comparisons without this one.
    const auto attempt = [&](const auto& step) {
        try {
            step();
            return true;
        } catch (const InputError& refusal) {
            if (std::ranges::count(conditions.refusals, std::string(refusal.what())) == 0)
                conditions.refusals.emplace_back(refusal.what());
            return false;
        }
    };
    attempt([&] { levels = comparedLevels(settings); });
    const double share = 1 / static_cast<double>(std::max<std::size_t>(1, levels.treated.size()));
    for (std::size_t place = 0; place < levels.treated.size(); ++place) {
        Contrast contrast;
        Experiment& experiment = contrast.experiment;
        std::vector<int> sampleOf;
        if (!attempt(
                [&] { experiment = experimentOf(settings, cells, levels.control, levels.treated[place], sampleOf); }))
            continue;
        const std::vector<TypeMembers> types = membersByType(
            *partitions.current()->partition, typesOfClusters(partitions, &names), sampleOf, experiment.samples.size());
        const Task whole = task.part(place * share, (place + 1) * share);
        for (const TypeMembers& members : types) {
            const double done = contrast.types.size();
            const Task part = whole.part(done / types.size(), (done + 1) / types.size());
            contrast.types.push_back(compareType(source, cells, experiment, members, part));
        }
        testProportions(contrast);
        conditions.contrasts.push_back(std::move(contrast));
    }
    return conditions;
}

}  // namespace

bool comparesConditions(const Study& study) {
    const auto settings = study.settings<ConditionSettings>();
    return settings.column.column != nullptr && settings.source() != nullptr &&
           (!settings.covariate() || settings.covariate.column != nullptr);
}

Texts typesOfClusters(const Partitions& partitions, const Names* names) {
    Texts types = names ? names->shown(partitions.current()->name) : Texts();
    types.resize(partitions.current()->partition->clusters(), unresolvedName);
    for (std::size_t cluster = 0; cluster < types.size(); ++cluster) {
        if (types[cluster] == unresolvedName) types[cluster] = "Cluster " + std::to_string(cluster);
    }
    return types;
}

std::string firstSymbols(const Source& source, std::span<const int> genes, std::size_t most, const char* separator) {
    std::string text;
    for (const int gene : genes.first(std::min(most, genes.size())))
        text.append(text.empty() ? "" : separator).append(source.genes().symbols[gene]);
    return text;
}

std::vector<int> Contrast::CellType::changed(int sign) const {
    std::vector<int> passing;
    for (const GeneEffect& gene : genes) {
        if (gene.effect.adjustedP < errorRate && sign * gene.effect.size >= 0) passing.push_back(gene.gene);
    }
    return passing;
}

std::pair<int, int> Conditions::placesIn(std::string_view text) const {
    const std::size_t contrast = placeIn(takeField(text)), type = placeIn(text);
    if (contrast >= contrasts.size() || type >= contrasts[contrast].types.size()) throw InputError("No such type.");
    return {contrast, type};
}

void addConditions(Catalogue& catalogue) {
    catalogue.settings<ConditionSettings>(240);
    catalogue.stage({.place = 400,
                     .name = "conditions",
                     .title = "Comparing conditions",
                     .wanted = comparesConditions,
                     .cost = [](const Workload& size) { return .3 + 4e-9 * size.entries; }},
                    compareConditions);
    addConditionTexts(catalogue);
    addConditionOverview(catalogue);
}

}  // namespace cellproof
