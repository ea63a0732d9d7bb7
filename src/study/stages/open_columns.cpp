#include "study/stages/open_columns.hpp"

#include <algorithm>

namespace cellproof {
namespace {

constexpr int fewestCellsPerSubgroup = 3;

struct Nesting {
    int cells = 0;
    int innerGroups = 0;
    bool severalOuter = false;
};

/// Nothing unless each group of `inner` lies within one of `outer`.
std::optional<Nesting> nestingOf(const Annotation& inner, const Annotation& outer) {
    std::vector<int> outerOf(inner.levels.size(), unassigned);
    Nesting nesting;
    int previous = unassigned;
    for (std::size_t cell = 0; cell < inner.levelOf.size(); ++cell) {
        const int small = inner.levelOf[cell], large = outer.levelOf[cell];
        if (small == unassigned || large == unassigned) continue;
        if (outerOf[small] == unassigned) {
            outerOf[small] = large;
            ++nesting.innerGroups;
        }
        if (outerOf[small] != large) return {};
        nesting.severalOuter |= previous != unassigned && previous != large;
        previous = large;
        ++nesting.cells;
    }
    return nesting;
}

bool mayShowColumn(const Study& study, const Annotation& column) {
    return !study.sealed() || std::ranges::none_of(study.keys().sealedColumns, [&](const std::string& name) {
        return name == column.name || givesAway(column, columnNamed(study.survey(), name));
    });
}

}  // namespace

bool givesAway(const Annotation& column, const Annotation& key) {
    if (const auto merged = nestingOf(key, column); merged && merged->severalOuter) return true;
    const auto split = nestingOf(column, key);
    return split && split->cells > 0 && split->cells >= fewestCellsPerSubgroup * split->innerGroups;
}

std::vector<const Annotation*> visibleColumns(const Study& study) {
    std::vector<const Annotation*> columns = columnsOf(study.survey());
    std::erase_if(columns, [&](const Annotation* column) { return !mayShowColumn(study, *column); });
    return columns;
}

const Annotation* openColumn(const Study& study, std::string_view name) {
    for (const Annotation* column : columnsOf(study.survey())) {
        if (column->name == name) return mayShowColumn(study, *column) ? column : nullptr;
    }
    return nullptr;
}

}  // namespace cellproof
