#pragma once

#include "io/stored_file.hpp"

namespace cellproof {

/// The tables in a file, as text: the sheets of a workbook, the data frames of an R file, or else the file itself.
/// Never none.
std::vector<StoredFile> tablesIn(const StoredFile& file, const Task& task);

/// What `use` gives for the first table that it does not refuse. Otherwise throws the first refusal.
template <typename Use>
auto withFittingTable(std::span<const StoredFile> tables, Use use) {
    try {
        return use(tables[0]);
    } catch (const InputError&) {
        for (const StoredFile& table : tables.subspan(1)) {
            try {
                return use(table);
            } catch (const InputError&) {
                continue;
            }
        }
        throw;
    }
}

}  // namespace cellproof
