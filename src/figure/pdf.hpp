#pragma once

#include <string>

#include "figure/sheet.hpp"

namespace cellproof {

/// A PDF of one page, in which the text has 7 points and stays text. It embeds no font: readers bring Helvetica and
/// Symbol, and their own fonts for Japanese, Chinese and Korean.
std::string printedPdf(const Figure& figure, float millimetres);

}  // namespace cellproof
