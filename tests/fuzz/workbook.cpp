#include "io/workbook.hpp"

#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"

namespace cellproof::fuzz {

bool workbook(std::string_view bytes) try {
    const std::vector<TextSheet> sheets = sheetsOf(bundleInMemory("a.xlsx", bytes), Task());
    for (const TextSheet& sheet : sheets) require(sheet.text.ends_with('\n'), "each row is a whole line");
    return !sheets.empty();
} catch (const InputError&) {
    return false;
}

}  // namespace cellproof::fuzz
