#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cellproof {

/// Characters that one font can set.
struct PdfRun {
    int font = 0;
    std::string codes;    // In hexadecimal digits.
    std::string unicode;  // The same for UTF-16. Empty if a reader can tell it from the codes.
    int width = 0;        // In thousandths of the font's size.
};

std::vector<PdfRun> pdfRuns(std::string_view text, bool bold, bool italic);

/// The objects that describe a run's font. They refer to each other, counting from `firstObject`.
std::vector<std::string> pdfFontObjects(int font, int firstObject);

/// `text` as a string object.
std::string pdfString(std::string_view text);

}  // namespace cellproof
