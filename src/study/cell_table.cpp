#include "study/cell_table.hpp"

#include <algorithm>
#include <numeric>

#include "base/csv.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/names.hpp"

namespace cellproof {

std::string cellTable(const Study& study) {
    const std::vector<int>& origin = study.get<Cells>().origin;
    const std::vector<NamedPartition> partitions = study.reportedPartitions();
    std::vector<int> order(origin.size());
    std::iota(order.begin(), order.end(), 0);
    if (!study.sealed()) std::ranges::sort(order, {}, [&](int cell) { return origin[cell]; });

    const std::string working = workingPartition(study);
    const std::vector<int>& groupOf = study.partition(working)->clusterOf;
    const std::vector<std::string> names = study.get<Names>().shownNames(working);
    const bool exploratory = study.exploratory();

    CsvWriter csv;
    csv.text("cell").text("sample");
    for (const NamedPartition& named : partitions) csv.text(named.name);
    csv.text("name");
    if (exploratory) csv.text("exploratory");
    csv.endRow();
    for (const int cell : order) {
        if (study.sealed()) {
            csv.text("cell_" + std::to_string(cell + 1)).text("");
        } else {
            csv.text(study.survey().cellIds[origin[cell]]).text(study.survey().sampleOf.textOf(origin[cell]));
        }
        for (const NamedPartition& named : partitions) csv.number(named.partition->clusterOf[cell]);
        const bool named = !names.empty() && groupOf[cell] != unassigned;
        csv.text(named ? names[groupOf[cell]] : unresolvedName);
        if (exploratory) csv.text("true");
        csv.endRow();
    }
    return csv.content();
}

}  // namespace cellproof
