#include "export/input_columns.hpp"

#include "base/column_numbers.hpp"
#include "base/lists.hpp"
#include "study/design.hpp"

namespace cellproof {

std::vector<Annotation> plainColumns(const Study& study, Texts taken) {
    const Seal& seal = study.seal();
    std::vector<Annotation> columns;
    for (const Annotation* whole : seal.shownColumns()) {
        const bool openDesign = !seal.closed() && (columnInRole(study.plan(), ColumnRole::condition) == whole->name ||
                                                   columnInRole(study.plan(), ColumnRole::donor) == whole->name);
        const bool tellsKey =
            seal.likeness(whole->name) >= Seal::nearCopy || (seal.closed() && identifiesCells(*whole));
        if (whole->name == "sample" || (tellsKey && !openDesign)) continue;
        Annotation& column = columns.emplace_back(*whole);
        while (std::ranges::count(taken, column.name) > 0) column.name += "_input";
        taken.push_back(column.name);
    }
    return columns;
}

}  // namespace cellproof
