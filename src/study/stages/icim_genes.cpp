#include "study/stages/icim_genes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/stages/learning_cells.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

IcimOptions icimOptionsOf(const Study& study, std::vector<std::string>& notes) {
    const Plan& plan = study.plan();
    const bool bySize = plan.text("/icim/stop") == "size";
    IcimOptions options{
        .normalise = study.survey().values == ValueKind::counts,
        .minPeak = plan.number("/icim/min_peak"),
        .bins = plan.integer("/icim/bins"),
        .seeds = plan.integer("/icim/seeds"),
        .correlation = plan.number("/icim/correlation"),
        .leaveOut = plan.integer("/icim/leave_out"),
        .minPartners = plan.integer("/icim/min_partners"),
        .offBelow = plan.number("/icim/off_below"),
        .minOff = plan.number("/icim/min_off"),
        .maxOff = plan.number("/icim/max_off"),
        .minGenes = plan.integer("/icim/min_genes"),
        .maxDistance = bySize ? std::nullopt : std::optional(plan.number("/icim/max_distance")),
        .minCells = plan.optionalInteger("/icim/min_cells").value_or(bySize ? 50 : 20),
    };
    const GeneIndex index(study.survey().genes);
    const auto read = [&](const Json& text, const std::string& name) {
        const GeneList list = readGeneList(text.get<std::string>(), index);
        list.reportUnknown(name, notes);
        return list.genes;
    };
    for (const Json& list : plan.at("/icim/seed_lists")) {
        options.seedLists.push_back(read(list, "seed list " + std::to_string(options.seedLists.size() + 1)));
    }
    options.excluded = read(plan.at("/icim/exclude"), "“Never seeds”");
    return options;
}

Partition sidesOf(const IcimPopulation& population, const std::vector<int>& learning, int cells) {
    if (!population.split()) return {};
    Partition partition{std::vector<int>(cells, unassigned), {}};
    for (const std::vector<int>& side : population.sides) {
        for (const int cell : side) partition.clusterOf[learning[cell]] = partition.clusters();
        partition.sizes.push_back(static_cast<int>(side.size()));
    }
    return partition;
}

std::shared_ptr<const StageResult> findIcimGenes(const Study& study, const Task& task) {
    const Cells& cells = study.get<Cells>();
    auto result = std::make_shared<IcimGenes>();
    const std::vector<int> learning = learningCells(study, result->notes, task.quiet());
    if (learning.size() > mostIcimCells) {
        throw InputError("ICIM compares every pair of cells, so it learns on at most " + withCommas(mostIcimCells) +
                         ", not " + withCommas(std::ssize(learning)) +
                         ". Under Genes, set “Learn on a sample of” (/genes/learn/cells) to 2,000, say. "
                         "The genes are then applied to all cells.");
    }
    const IcimOptions options = icimOptionsOf(study, result->notes);
    if (!options.normalise) {
        result->notes.emplace_back(
            "The values were normalised already, so ICIM's thresholds apply to log2(value + 1).");
    }
    result->found = icim(cells.counts.selectCells(learning), options, task);
    for (const IcimPopulation& population : result->found.populations) {
        result->sides.push_back(sidesOf(population, learning, cells.count()));
    }
    return result;
}

std::string whyNotSplit(const IcimPopulation& population) {
    if (!population.closest) return "too few genes vary together (" + withCommas(std::ssize(population.genes)) + ")";
    return "no two cells are alike enough on its genes (the closest are " + decimal(*population.closest, 2) + " apart)";
}

}  // namespace

const Stage IcimGenes::stage{
    .name = "icim",
    .title = "Splitting the cells to find genes",
    .settings = {"/icim", "/genes/learn"},
    .needs = {&Cells::stage, &learningFromKey},
    .wanted = [](const Study& study) { return study.plan().text("/genes/source") == "icim"; },
    .cost = [](const Workload& size) { return 6e-7 * size.entries * std::min(1.0, mostIcimCells / (size.cells + 1)); },
    .run = findIcimGenes,
};

const std::vector<int>& IcimGenes::genesOrRefusal(const Study& study) const {
    if (!found.genes.empty()) return found.genes;
    const IcimPopulation& all = found.populations.front();
    throw InputError("ICIM found no genes in " + study.input().name + ", because " + whyNotSplit(all) +
                     ". Under Genes, " +
                     (all.closest ? "raise “Closest cells within” (/icim/max_distance)"
                                  : "lower “Partner correlation” (/icim/correlation)") +
                     ", or set the gene source to variable, which suits shallow droplet data better.");
}

void IcimGenes::describe(const Study& /*study*/, Json& summary) const {
    Json& list = summary["icim"]["populations"];
    for (const IcimPopulation& population : found.populations) {
        list.push_back({{"parent", orNull(population.parent)},
                        {"cells", population.cells},
                        {"genes", population.genes.size()},
                        {"closest", orNull(population.closest)},
                        {"sides", sides[list.size()].sizes},
                        {"stopped", population.split() ? Json() : Json(whyNotSplit(population))}});
    }
    const auto splits = std::ranges::count_if(found.populations, &IcimPopulation::split);
    if (splits == 0) return;
    addFinding(summary, "genes", "ICIM found " + countOf(std::ssize(found.genes), "gene"),
               "They come from " + countOf(splits, "split") + " of " +
                   countOf(found.populations.front().cells, "cell") +
                   ". Each split looks afresh for genes that vary together among its own cells.");
}

std::vector<NamedPartition> IcimGenes::partitions() const {
    std::vector<NamedPartition> named;
    for (std::size_t place = 0; place < sides.size(); ++place) {
        if (!found.populations[place].split()) continue;
        named.push_back({"icim:" + std::to_string(place),
                         "ICIM's split of " + countOf(found.populations[place].cells, "cell"), &sides[place]});
    }
    return named;
}

Answer IcimGenes::answer(const Study& study, std::string_view query) const {
    const auto number = after("icim/genes/", query);
    for (std::size_t place = 0; number && place < found.populations.size(); ++place) {
        if (*number == std::to_string(place)) {
            return jsonText(selectFrom(study.survey().genes.symbols, found.populations[place].genes));
        }
    }
    return {};
}

}  // namespace cellproof
