#pragma once

#include "io/format.hpp"
#include "io/tables/table_start.hpp"

namespace cellproof {

/// Whether the table has a gene, a cell and a count on each row, as UMI-tools writes them.
bool isLongTable(const StoredFile& file, const TableStart& start);

SampleContents openLongTable(const StoredFile& file, const Choices& choices, const Task& task);

}  // namespace cellproof
