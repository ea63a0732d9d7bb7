#include "figure/table_csv.hpp"

#include <cstdlib>
#include <optional>

#include "base/csv.hpp"

namespace cellproof {
namespace {

std::optional<double> shownNumber(std::string text) {
    constexpr std::string_view minus = "−";
    if (const std::size_t place = text.find(minus); place != std::string::npos) text.replace(place, minus.size(), "-");
    std::erase(text, ',');
    if (text.empty() || text.find_first_not_of("0123456789.e+-") != std::string::npos) return {};
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    return *end == '\0' ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string tableCsv(const std::vector<std::string>& titles, int rows,
                     const std::function<std::string(int row, int column)>& cell,
                     const std::function<bool(int column)>& holdsNumbers) {
    CsvWriter csv;
    for (const std::string& title : titles) csv.text(title);
    csv.endRow();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < std::ssize(titles); ++column) {
            const std::string text = cell(row, column);
            const std::optional<double> number = holdsNumbers(column) ? shownNumber(text) : std::nullopt;
            number ? csv.number(*number) : csv.text(text);
        }
        csv.endRow();
    }
    return csv.content();
}

}  // namespace cellproof
