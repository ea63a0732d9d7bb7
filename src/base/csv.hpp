#pragma once

#include <string>
#include <string_view>

namespace cellproof {

/// Writes a table, field by field, that spreadsheets, R and pandas all read.
class CsvWriter {
public:
    /// A text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& text(std::string_view value);
    CsvWriter& titles(std::initializer_list<std::string_view> values);
    CsvWriter& number(double value);
    CsvWriter& exactNumber(double value, bool single);
    void endRow();

    const std::string& content() const { return content_; }

private:
    void startField();

    std::string content_;
    bool rowStarted_ = false;
};

}  // namespace cellproof
