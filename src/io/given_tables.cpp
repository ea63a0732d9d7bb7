#include "io/given_tables.hpp"

#include "io/bundles.hpp"
#include "io/foreign_files.hpp"
#include "io/rdata/r_format.hpp"
#include "io/workbook.hpp"

namespace cellproof {

std::vector<StoredFile> tablesIn(const StoredFile& file, const Task& task) {
    if (isUnreadableWorkbook(file)) {
        throw InputError(file.name +
                         " is an Excel workbook of the old kind, or one with a password. Save it as .xlsx without one, "
                         "or as \"CSV UTF-8\".");
    }
    if (!isWorkbook(file) && !isRFile(file)) return {file};
    std::vector<TextSheet> sheets = isWorkbook(file) ? sheetsOf(file, task) : dataFramesOf(file, task);
    if (sheets.empty()) throw InputError(file.name + (isWorkbook(file) ? " is empty." : " holds no data frame."));
    std::vector<StoredFile> tables;
    for (TextSheet& sheet : sheets) {
        tables.push_back({.path = file.path,
                          .name = file.name + (sheets.size() > 1 ? " (" + sheet.title + ")" : ""),
                          .head = std::make_shared<const std::string>(std::move(sheet.text)),
                          .headIsAll = true});
    }
    return tables;
}

}  // namespace cellproof
