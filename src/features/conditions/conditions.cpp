#include "features/conditions/conditions.hpp"

#include "markers/sample_sums.hpp"

namespace cellproof {
namespace {

struct TypeMembers {
    std::string name;
    std::vector<std::vector<int>> cellsOfSample;
};

/// Clusters with the same name are one type. Those without a name stay apart.
std::vector<TypeMembers> membersByType(const Partition& partition, Texts names, std::span<const int> sampleOf,
                                       std::size_t samples) {
    std::vector<TypeMembers> types;
    std::vector<int> typeOf;
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const std::string name =
            names[cluster] == unresolvedName ? "Cluster " + std::to_string(cluster) : names[cluster];
        typeOf.push_back(std::ranges::find(types, name, &TypeMembers::name) - types.begin());
        if (typeOf.back() == types.size()) types.push_back({name, std::vector<std::vector<int>>(samples)});
    }
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (sampleOf[cell] == unassigned || partition.clusterOf[cell] == unassigned) continue;
        types[typeOf[partition.clusterOf[cell]]].cellsOfSample[sampleOf[cell]].push_back(cell);
    }
    return types;
}

Conditions::CellType compareType(const Source& source, const Cells& kept, const Experiment& experiment,
                                 const TypeMembers& members, const Task& task) {
    Conditions::CellType type{members.name};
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

void testProportions(Conditions& conditions) {
    const std::vector<int> sizes = listFrom(conditions.experiment.samples, &ConditionSample::cells);
    const UsableSamples& usable = conditions.wholeSamples = usableSamples(conditions.experiment, sizes);
    // A type that only other conditions have would lend the rest a variance that means nothing.
    std::vector<Conditions::CellType*> present;
    for (Conditions::CellType& type : conditions.types) {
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
    const NamedPartition& current = *partitions.current();
    Conditions conditions;
    std::vector<int> sampleOf;
    try {
        conditions.experiment = experimentOf(settings, cells, sampleOf);
    } catch (const InputError& refusal) {
        // The rest of the study stands without this comparison.
        conditions.refusal = refusal.what();
        return conditions;
    }
    const std::vector<TypeMembers> types =
        membersByType(*current.partition, names.shown(current.name), sampleOf, conditions.experiment.samples.size());
    for (const TypeMembers& members : types) {
        const double done = conditions.types.size();
        const Task part = task.part(done / types.size(), (done + 1) / types.size());
        conditions.types.push_back(compareType(source, cells, conditions.experiment, members, part));
    }
    testProportions(conditions);
    return conditions;
}

}  // namespace

void addConditions(Catalogue& catalogue) {
    catalogue.settings<ConditionSettings>(240);
    // The comparison waits while a column that it reads is sealed or missing.
    const auto isReadable = [](const Study& study) {
        const auto settings = study.settings<ConditionSettings>();
        return settings.column.column != nullptr && settings.source() != nullptr;
    };
    catalogue.stage({.place = 400,
                     .name = "conditions",
                     .title = "Comparing conditions",
                     .wanted = isReadable,
                     .cost = [](const Workload& size) { return .3 + 4e-9 * size.entries; }},
                    compareConditions);
    addConditionTexts(catalogue);
}

}  // namespace cellproof
