#include "base/measurement.hpp"
#include "export/export.hpp"
#include "export/input_columns.hpp"

namespace cellproof {
namespace {

/// While the key is sealed, the rows stay shuffled.
Answer cellTable(const Study& study, const Cells& cells, bool withInputColumns) {
    if (!study.complete()) return NoAnswer::notYet;
    const bool sealed = study.seal().closed();
    const auto order = placesSortedBy(cells.count(), [&](int cell) { return sealed ? cell : cells.origin[cell]; });
    const Tables tables = tablesOf(study);
    const std::vector<Annotation>& columns = tables.groups;
    const std::size_t partitions = study.partitions().reported().size();
    const bool exploratory = study.exploratory();
    CsvWriter csv;
    Texts titles{"cell", "sample"};
    appendAll(titles, listFrom(columns, &Annotation::name));
    appendAll(titles, listFrom(tables.placements, &Tables::Numbers::name));
    if (exploratory) titles.emplace_back("exploratory");
    const auto measures = itemsWhere(tables.measures, [](const Tables::Numbers& one) { return !one.values.empty(); });
    appendAll(titles, listFrom(measures, &Tables::Numbers::name));
    const auto plain = withInputColumns ? plainColumns(study, cells, titles) : std::vector<Annotation>();
    appendAll(titles, listFrom(plain, &Annotation::name));
    for (const std::string& title : titles) csv.text(title);
    csv.endRow();
    for (const int cell : order) {
        const auto identity = study.seal().identity(cells.origin[cell]);
        csv.text(identity ? identity->id : "cell_" + std::to_string(cell + 1)).text(identity ? identity->sample : "");
        for (const Annotation& column : std::span(columns).first(partitions)) csv.number(column.levelOf[cell]);
        for (const Annotation& column : std::span(columns).subspan(partitions)) csv.text(column.textOf(cell));
        for (const Tables::Numbers& column : tables.placements) csv.number(column.values[cell]);
        if (exploratory) csv.text("true");
        for (const Tables::Numbers& column : measures) csv.number(column.values[cell]);
        for (const Annotation& column : plain) {
            if (column.measured) csv.exactNumber((*column.measured)[cell], column.measured->single());
            if (!column.measured) csv.text(column.textOf(cell));
        }
        csv.endRow();
    }
    return csv.content();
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
    catalogue.file({.place = 40,
                    .name = "cells.csv",
                    .offer = "Each cell's type, place, quality and design",
                    .ready = &Study::complete},
                   [](const Study& study, const Cells& cells) { return cellTable(study, cells, true); });
    // For a shared page, which withholds some columns that its study still has.
    catalogue.query("cells_without_columns",
                    [](const Study& study, const Cells& cells) { return cellTable(study, cells, false); });
    catalogue.query("partitions", listPartitions);
    catalogue.query("partition/", [](std::string_view name, const Partitions& partitions) {
        return partitions.find(name) ? Answer(asFloats(partitions.find(name)->clusterOf.list())) : NoAnswer::noSuchThing;
    });
    catalogue.query("levels/", [](std::string_view name, const Study& study) {
        return study.seal().levelsOf(name) ? Answer(answerOf(*study.seal().levelsOf(name))) : NoAnswer::noSuchThing;
    });
}

}  // namespace cellproof
