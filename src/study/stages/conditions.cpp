#include "study/stages/conditions.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "matrix/gene_index.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/condition_files.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/names.hpp"
#include "study/stages/recommendation.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr double conditionErrorRate = .05;

struct TypeMembers {
    std::string name;
    std::vector<std::vector<int>> cellsOfSample;
};

/// Clusters with the same name are one type. Those without a name stay apart.
std::vector<TypeMembers> membersByType(const Study& study, std::span<const int> sampleOf, std::size_t samples) {
    const std::string source = workingPartition(study);
    const Partition& partition = *study.partition(source);
    std::vector<std::string> names = study.get<Names>().shownNames(source);
    names.resize(partition.clusters(), std::string(unresolvedName));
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

Conditions::CellType compareType(const Study& study, const Experiment& experiment, const TypeMembers& members,
                                 const Task& task) {
    Conditions::CellType type{members.name};
    for (const std::vector<int>& cells : members.cellsOfSample) type.cells.push_back(cells.size());
    type.samples = usableSamples(experiment, type.cells);
    type.whyNoTest = type.samples.whyNoTest;
    if (study.survey().values != ValueKind::counts) {
        type.whyNoTest =
            "Genes are not compared, because the test needs raw counts and these values are normalised. Open the "
            "counts, or the file's layer that holds them.";
        return type;
    }
    if (!type.samples.comparable()) return type;
    std::vector<std::vector<int>> used;
    for (const int sample : type.samples.used) used.push_back(members.cellsOfSample[sample]);
    type.genes = compareExpression(sumSamples(study.get<Cells>().counts, used, task), type.samples.design);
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
    std::vector<int> sizes;
    for (const ConditionSample& sample : conditions.experiment.samples) sizes.push_back(sample.cells);
    const UsableSamples& usable = conditions.wholeSamples = usableSamples(conditions.experiment, sizes);
    // A type that only other conditions have would lend the rest a variance that means nothing.
    std::vector<Conditions::CellType*> present;
    for (Conditions::CellType& type : conditions.types) {
        type.proportion.size = untested;
        if (std::ranges::any_of(usable.used, [&](int i) { return type.cells[i] > 0; })) present.push_back(&type);
    }
    if (!usable.comparable()) return;
    SampleSums cells;
    for (const int sample : usable.used) {
        cells.emplace_back();
        for (const Conditions::CellType* type : present) cells.back().push_back(type->cells[sample]);
    }
    const std::vector<Effect> effects = compareProportions(cells, usable.design);
    for (std::size_t i = 0; i < effects.size(); ++i) present[i]->proportion = effects[i];
}

std::shared_ptr<const StageResult> compareConditions(const Study& study, const Task& task) {
    auto conditions = std::make_shared<Conditions>();
    std::vector<int> sampleOf;
    try {
        conditions->experiment = experimentOf(study, sampleOf);
    } catch (const InputError& refusal) {
        // The rest of the study stands without this comparison.
        conditions->refusal = refusal.what();
        return conditions;
    }
    const std::vector<TypeMembers> types = membersByType(study, sampleOf, conditions->experiment.samples.size());
    for (const TypeMembers& members : types) {
        const double done = conditions->types.size();
        const Task part = task.part(done / types.size(), (done + 1) / types.size());
        conditions->types.push_back(compareType(study, conditions->experiment, members, part));
    }
    testProportions(*conditions);
    return conditions;
}

Json numberIfTested(double value) {
    return std::isnan(value) ? Json() : Json(value);
}

int changedGenes(const Conditions::CellType& type, int sign) {
    return std::ranges::count_if(type.genes, [&](const GeneEffect& gene) {
        return gene.effect.adjustedP < conditionErrorRate && sign * gene.effect.size > 0;
    });
}

Json describeCellType(const Conditions::CellType& type) {
    return {{"name", type.name},
            {"cells", type.cells},
            {"left_out", type.samples.leftOut},
            {"why_no_test", type.whyNoTest},
            {"genes", type.genes.size()},
            {"up", changedGenes(type, 1)},
            {"down", changedGenes(type, -1)},
            {"proportion",
             {{"log2_odds_ratio", numberIfTested(type.proportion.size)},
              {"p", numberIfTested(type.proportion.p)},
              {"adjusted_p", numberIfTested(type.proportion.adjustedP)}}}};
}

std::string conditionsOutcome(const Conditions& conditions) {
    const UsableSamples& whole = conditions.wholeSamples;
    if (!whole.design.replicated()) return whole.whyNoTest;
    int tested = 0, changed = 0, shifted = 0;
    for (const Conditions::CellType& type : conditions.types) {
        tested += type.whyNoTest.empty();
        changed += changedGenes(type, 1) + changedGenes(type, -1) > 0;
        shifted += type.proportion.adjustedP < conditionErrorRate;
    }
    const std::string basis = whole.design.paired ? countOf(whole.design.controls, "pair")
                                                  : std::to_string(whole.design.treated) + " against " +
                                                        countOf(whole.design.controls, "sample");
    return "From " + basis + ", at an adjusted p below 0.05, the share of cells differs for " +
           countOf(shifted, "cell type") + ". " +
           (tested == 0 ? conditions.types.front().whyNoTest
                        : "Genes differ in " + std::to_string(changed) + " of " + countOf(tested, "tested type") + ".");
}

std::string conditionRows(const Study& study, const Conditions::CellType& type) {
    const Genes& genes = study.survey().genes;
    const GeneIndex index(genes);
    Json rows = Json::array();
    for (const auto& [gene, level, effect] : type.genes) {
        rows.push_back({{"gene", index.find(genes.symbols[gene]) == gene ? genes.symbols[gene] : genes.ids[gene]},
                        {"level", level},
                        {"log_fold_change", effect.size},
                        {"p", numberIfTested(effect.p)},
                        {"adjusted_p", numberIfTested(effect.adjustedP)}});
    }
    return jsonText(rows);
}

}  // namespace

const Stage Conditions::stage{
    .name = "conditions",
    .title = "Comparing conditions",
    .settings = {"/conditions"},
    .needs = {&Cells::stage, &Recommendation::stage, &Curated::stage, &Names::stage},
    .wanted = conditionsReadable,
    .cost = [](const Workload& size) { return .3 + 4e-9 * size.entries; },
    .run = compareConditions,
};

void Conditions::describe(const Study& /*study*/, Json& summary) const {
    if (!refusal.empty()) {
        summary["conditions"] = {{"refusal", refusal}};
        return addFinding(summary, "conditions", "The conditions were not compared", refusal);
    }
    Json described = {{"control", experiment.control},
                      {"treated", experiment.treated},
                      {"paired", experiment.paired},
                      {"left_out", wholeSamples.leftOut}};
    for (int i = 0; i < experiment.samples.size(); ++i) {
        const ConditionSample& sample = experiment.samples[i];
        described["samples"].push_back({{"name", sample.name},
                                        {"treated", sample.treated},
                                        {"cells", sample.cells},
                                        {"used", std::ranges::binary_search(wholeSamples.used, i)}});
    }
    for (const CellType& type : types) described["types"].push_back(describeCellType(type));
    summary["conditions"] = std::move(described);

    std::string text = conditionsOutcome(*this);
    for (const std::string& remark : experiment.remarks) text += " " + remark;
    if (!wholeSamples.leftOut.empty()) text += " " + wholeSamples.leftOut;
    addFinding(summary, "conditions", inQuotes(experiment.treated) + " against " + inQuotes(experiment.control), text);
}

Answer Conditions::answer(const Study& study, std::string_view query) const {
    if (!refusal.empty()) return {};
    if (query == "file/conditions.csv") return conditionsFile(study, *this);
    if (query == "file/proportions.csv") return proportionsFile(study, *this);
    if (const auto place = after("conditions/", query)) {
        int type = -1;
        std::from_chars(place->data(), place->data() + place->size(), type);
        if (type >= 0 && type < std::ssize(types)) return conditionRows(study, types[type]);
    }
    return {};
}

}  // namespace cellproof
