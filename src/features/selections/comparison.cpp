#include "base/sha256.hpp"
#include "features/selections/selections.hpp"
#include "markers/wilcoxon.hpp"

namespace cellproof {

struct ComparedSelections {
    static constexpr auto place = "/comparison";
    Setting<std::optional<std::string>> first{{},
                                              "Selection to compare",
                                              "The name of the selection whose genes are ranked in comparison.csv.",
                                              {.empty = "None", .personal = true, .quotesLabels = true}};
    Setting<std::optional<std::string>> second{
        {},
        "Selection to compare it with",
        "The name of another selection.",
        {.empty = "All other cells", .personal = true, .yieldsTo = "/comparison/first", .quotesLabels = true}};
};

namespace {

/// The two sides, which have no cell in common.
struct ComparedCells {
    std::string firstName, secondName;
    std::vector<int> first, second;
    std::string overlap;  // What became of the cells in both, if there are any.

    /// Differs whenever the cells do, because the session keeps a deferred answer under its query.
    std::string digest() const {
        Sha256 hash;
        hash.addText(std::to_string(first.size())).addValues<int>(first).addValues<int>(second);
        return hash.hex().substr(0, 16);
    }
};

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

std::vector<Marker> rankComparedGenes(const Cells& cells, const ComparedCells& sides, const Task& task) {
    std::vector<int> both;
    std::ranges::merge(sides.first, sides.second, std::back_inserter(both));
    const auto sideOf = listFrom(both, [&](int cell) { return std::ranges::binary_search(sides.first, cell) ? 0 : 1; });
    const Partition partition = numberBySize(sideOf);
    const int first = partition.clusterOf[std::ranges::find(sideOf, 0) - sideOf.begin()];
    return wilcoxon(cells.counts.selectCells(both), selectFrom(cells.measures.total, both), std::vector{&partition},
                    task)
        .front()
        .markers(first);
}

/// Throws InputError if the plan names no selection, or sides that cannot be compared.
ComparedCells comparedCells(const Study& study) {
    const auto [first, second] = study.settings<ComparedSelections>();
    if (!first()) throw InputError("Choose a selection to compare.");
    const auto cellsNamed = [&](const std::string& name) {
        return study.settings<Selections>().named(name).keptCells(study);
    };
    ComparedCells sides{*first(), second().value_or("all other cells"), cellsNamed(*first())};
    if (second()) {
        sides.second = cellsNamed(*second());
        separateSides(sides);
    } else {
        sides.second = cellsOutside(allPlaces(study.get<Cells>().count()), sides.first);
    }
    if (std::min(sides.first.size(), sides.second.size()) < fewestCompared) {
        throw InputError("Each side needs " + countOf(fewestCompared, "cell") + " of its own, but they have " +
                         withCommas(std::ssize(sides.first)) + " and " + withCommas(std::ssize(sides.second)) +
                         ". Choose other selections.");
    }
    return sides;
}

/// Leaves out the genes that are rare on both sides.
Answer comparisonTable(std::string_view digest, const Study& study, const Cells& cells) {
    ComparedCells sides = comparedCells(study);
    if (digest != sides.digest()) return NoAnswer::noSuchThing;
    return Deferred{cells.serial, [sides = std::move(sides)](const Study& later, const Task& task) -> Answer {
                        model::ComparedGenes table;
                        for (const Marker& marker : rankComparedGenes(later.get<Cells>(), sides, task)) {
                            if (std::max(marker.detectedInside, marker.detectedOutside) < leastShownShare) continue;
                            table.gene.push_back(later.source().geneName(marker.gene));
                            table.z.push_back(marker.z);
                            table.logFoldChange.push_back(marker.logFoldChange);
                            table.first.push_back(marker.detectedInside);
                            table.second.push_back(marker.detectedOutside);
                            table.adjustedP.push_back(marker.adjustedP);
                        }
                        return answerOf(table);
                    }};
}

std::string comparisonFile(const Study& study, const Cells& cells) {
    const ComparedCells sides = comparedCells(study);
    const Genes& genes = study.source().genes();
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    csv.titles({"gene", "gene_id", "z", "log2_fold_change", "p", "adjusted_p", "detected_first", "detected_second",
                "first", "second", "cells_first", "cells_second", "exploratory"})
        .endRow();
    for (const Marker& marker : rankComparedGenes(cells, sides, Task())) {
        csv.text(genes.symbols[marker.gene]).text(genes.ids[marker.gene]);
        csv.number(marker.z).number(marker.logFoldChange).number(marker.p).number(marker.adjustedP);
        csv.number(marker.detectedInside).number(marker.detectedOutside).text(sides.firstName).text(sides.secondName);
        csv.number(sides.first.size()).number(sides.second.size()).text(exploratory).endRow();
    }
    return csv.content();
}

void describeComparison(model::Summary& summary, const Study& study, const ComparedSelections& given) {
    if (!summary.selections || !given.first()) return;
    try {
        const ComparedCells sides = comparedCells(study);
        summary.comparison = model::Comparison{{},
                                               sides.firstName,
                                               sides.secondName,
                                               sides.first.size(),
                                               sides.second.size(),
                                               sides.overlap,
                                               "comparison/" + sides.digest()};
    } catch (const InputError& problem) {
        summary.comparison = model::Comparison{problem.what()};
    }
    summary.findings.push_back({"comparison", "These p-values only rank genes",
                                "They treat every cell as independent, so they are no test between conditions. That "
                                "needs replicate samples: see Conditions."});
}

}  // namespace

void addComparison(Catalogue& catalogue) {
    catalogue.settings<ComparedSelections>(221);
    catalogue.query("comparison/", comparisonTable);
    catalogue.file({.place = 120, .name = "comparison.csv"}, comparisonFile);
    catalogue.part(391, describeComparison);
    catalogue.part(391, [](PageContents& page) {
        if (page.summary.comparison && page.summary.comparison->query)
            page.always.push_back(*page.summary.comparison->query);
    });
}

}  // namespace cellproof
