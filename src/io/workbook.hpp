#pragma once

#include "io/stored_file.hpp"

namespace cellproof {

struct TextSheet {
    std::string title;
    std::string text;  // Tab-separated. A row's line has the row's number.
};

/// The visible sheets of an .xlsx that have any cell. A formula gives the value that was saved with it.
std::vector<TextSheet> sheetsOf(const StoredFile& workbook, const Task& task);

}  // namespace cellproof
