#pragma once

#include <functional>
#include <string>
#include <vector>

namespace cellproof {

/// A table as it is shown, in CSV. "2,700" and "−0.5" become numbers, and all else stays text.
std::string tableCsv(const std::vector<std::string>& titles, int rows,
                     const std::function<std::string(int row, int column)>& cell,
                     const std::function<bool(int column)>& holdsNumbers);

}  // namespace cellproof
