#include "study/comparison.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/select.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "markers/wilcoxon.hpp"
#include "matrix/gene_index.hpp"
#include "study/selection_rules.hpp"
#include "study/stages/cells.hpp"

namespace cellproof {
namespace {

constexpr std::size_t fewestCompared = 3;
constexpr double leastShownShare = .01;

std::vector<int> cellsOutside(const std::vector<int>& cells, const std::vector<int>& others) {
    std::vector<int> outside;
    std::ranges::set_difference(cells, others, std::back_inserter(outside));
    return outside;
}

void separateSides(ComparedCells& sides) {
    std::vector<int> onlyFirst = cellsOutside(sides.first, sides.second);
    std::vector<int> onlySecond = cellsOutside(sides.second, sides.first);
    const auto shared = std::ssize(sides.first) - std::ssize(onlyFirst);
    if (shared == 0) return;
    if (onlyFirst.empty() && onlySecond.empty()) {
        throw InputError("Both sides have the same cells. Choose another selection for one of them.");
    }
    if (onlyFirst.empty() || onlySecond.empty()) {
        const std::string& inner = onlyFirst.empty() ? sides.firstName : sides.secondName;
        std::string& outer = onlyFirst.empty() ? sides.secondName : sides.firstName;
        sides.overlap = "“" + inner + "” lies within “" + outer + "”, so it is compared with the rest of that.";
        outer = "the rest of " + outer;
    } else {
        sides.overlap = "The selections share " + countOf(shared, "cell") + ", which neither side includes.";
    }
    if (!onlyFirst.empty()) sides.first = std::move(onlyFirst);
    if (!onlySecond.empty()) sides.second = std::move(onlySecond);
}

std::vector<Marker> rankComparedGenes(const Study& study, const ComparedCells& sides, const Task& task) {
    const Cells& cells = study.get<Cells>();
    std::vector<int> both;
    std::ranges::merge(sides.first, sides.second, std::back_inserter(both));
    std::vector<int> sideOf;
    for (const int cell : both) sideOf.push_back(std::ranges::binary_search(sides.first, cell) ? 0 : 1);
    const Partition partition = numberBySize(sideOf);
    const int first = partition.clusterOf[std::ranges::find(sideOf, 0) - sideOf.begin()];
    return wilcoxon(cells.counts.selectCells(both), selectFrom(cells.measures.total, both), std::vector{&partition},
                    task)
        .front()
        .markers(first);
}

}  // namespace

std::string ComparedCells::digest() const {
    Sha256 hash;
    hash.addText(std::to_string(first.size())).addValues<int>(first).addValues<int>(second);
    return hash.hex().substr(0, 16);
}

ComparedCells comparedCells(const Study& study) {
    const Plan& plan = study.plan();
    if (plan.at("/comparison/first").is_null()) throw InputError("Choose a selection to compare.");
    const auto cellsNamed = [&](const std::string& name) {
        return cellsOfSelection(study, plan.at("/selections").at(selectionNamed(plan, name)));
    };
    ComparedCells sides{.firstName = plan.text("/comparison/first"), .secondName = "all other cells"};
    sides.first = cellsNamed(sides.firstName);
    if (plan.at("/comparison/second").is_null()) {
        std::vector<int> all(study.get<Cells>().count());
        std::iota(all.begin(), all.end(), 0);
        sides.second = cellsOutside(all, sides.first);
    } else {
        sides.secondName = plan.text("/comparison/second");
        sides.second = cellsNamed(sides.secondName);
        separateSides(sides);
    }
    if (std::min(sides.first.size(), sides.second.size()) < fewestCompared) {
        throw InputError("Each side needs " + countOf(fewestCompared, "cell") + " of its own, but they have " +
                         withCommas(std::ssize(sides.first)) + " and " + withCommas(std::ssize(sides.second)) +
                         ". Choose other selections.");
    }
    return sides;
}

std::string comparisonTable(const Study& study, const ComparedCells& sides, const Task& task) {
    const Genes& genes = study.survey().genes;
    const GeneIndex index(genes);
    Json table = Json::object();
    for (const Marker& marker : rankComparedGenes(study, sides, task)) {
        if (std::max(marker.detectedInside, marker.detectedOutside) < leastShownShare) continue;
        const std::string& symbol = genes.symbols[marker.gene];
        table["gene"].push_back(index.find(symbol) == marker.gene ? symbol : genes.ids[marker.gene]);
        table["z"].push_back(marker.z);
        table["log_fold_change"].push_back(marker.logFoldChange);
        table["first"].push_back(marker.detectedInside);
        table["second"].push_back(marker.detectedOutside);
        table["adjusted_p"].push_back(marker.adjustedP);
    }
    return jsonText(table);
}

std::string comparisonFile(const Study& study, const ComparedCells& sides, const Task& task) {
    const Genes& genes = study.survey().genes;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    for (const char* title : {"gene", "gene_id", "z", "log2_fold_change", "p", "adjusted_p", "detected_first",
                              "detected_second", "first", "second", "cells_first", "cells_second", "exploratory"}) {
        csv.text(title);
    }
    csv.endRow();
    for (const Marker& marker : rankComparedGenes(study, sides, task)) {
        csv.text(genes.symbols[marker.gene]).text(genes.ids[marker.gene]);
        csv.number(marker.z).number(marker.logFoldChange).number(marker.p).number(marker.adjustedP);
        csv.number(marker.detectedInside).number(marker.detectedOutside).text(sides.firstName).text(sides.secondName);
        csv.number(sides.first.size()).number(sides.second.size()).text(exploratory).endRow();
    }
    return csv.content();
}

}  // namespace cellproof
