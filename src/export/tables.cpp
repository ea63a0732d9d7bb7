#include "export/cell_table.hpp"
#include "export/export.hpp"

namespace cellproof {
namespace {

Answer cellsAsText(const Study& study, InputColumns columns) {
    if (!study.complete()) return NoAnswer::notYet;
    std::string text;
    streamCellTable(study, columns, Task(), [&](const std::string& rows) { text += rows; });
    return text;
}

Named<model::PartitionEntry> listPartitions(const Source& /*open*/, const Partitions& partitions) {
    Named<model::PartitionEntry> list;
    for (const NamedPartition& named : partitions.all) list[named.name] = {named.title, named.partition->clusters()};
    return list;
}

}  // namespace

Tables tablesOf(const Study& study) {
    Tables tables;
    for (const NamedPartition& named : study.partitions().reported()) {
        Annotation& clusters = tables.groups.emplace_back(named.name, Texts(), named.partition->clusterOf.list());
        for (int cluster = 0; cluster < named.partition->clusters(); ++cluster)
            clusters.levels.push_back(std::to_string(cluster));
    }
    study.fill(tables);
    return tables;
}

void addTables(Catalogue& catalogue) {
    catalogue.file(
        {.place = 40,
         .name = "cells.csv",
         .offer = "Each cell's type, place, quality and design",
         .ready = &Study::complete},
        [](const Study& study, const Cells& /*ready*/) { return cellsAsText(study, InputColumns::included); });
    // For a shared page, which withholds some columns that its study still has.
    catalogue.query("cells_without_columns", [](const Study& study, const Cells& /*ready*/) {
        return cellsAsText(study, InputColumns::leftOut);
    });
    catalogue.command("write_cells", {.apply = writeCellTable, .writes = true});
    catalogue.query("partitions", listPartitions);
    catalogue.query("partition/", [](std::string_view name, const Partitions& partitions) {
        return partitions.find(name) ? Answer(asFloats(partitions.find(name)->clusterOf.list()))
                                     : NoAnswer::noSuchThing;
    });
    catalogue.query("levels/", [](std::string_view name, const Study& study) {
        return study.seal().levelsOf(name) ? Answer(answerOf(*study.seal().levelsOf(name))) : NoAnswer::noSuchThing;
    });
}

}  // namespace cellproof
