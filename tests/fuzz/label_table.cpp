#include "io/label_table.hpp"

#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"
#include "io/sample_sheet.hpp"

namespace cellproof::fuzz {

namespace {

template <class Join>
bool joins(Join join, std::string_view bytes) {
    Survey survey;
    survey.samples = {{.name = "a", .cells = 2}, {.name = "b", .cells = 2}};
    survey.barcodes = {"AAAC-1", "CCCG-1", "AAAC-1", "GGGT-1"};
    survey.cellIds = {"AAAC-1_a", "CCCG-1", "AAAC-1_b", "GGGT-1"};
    survey.sampleOf = {"sample", {"a", "b"}, {0, 0, 1, 1}};
    try {
        join(fileInMemory("labels.csv", bytes), survey, Task());
    } catch (const InputError&) {
        require(survey.annotations.empty() && survey.notes.empty(), "a refused table changes nothing");
        return false;
    }
    for (const Annotation& column : survey.annotations) {
        require(column.levelOf.size() == survey.cellIds.size(), "a code for each cell");
        for (const int code : column.levelOf) {
            require(code == unassigned || (code >= 0 && code < std::ssize(column.levels)), "each code has a name");
        }
    }
    return true;
}

}  // namespace

bool labelTable(std::string_view bytes) {
    return joins(joinLabelTable, bytes) || joins(joinSampleSheet, bytes);
}

}  // namespace cellproof::fuzz
