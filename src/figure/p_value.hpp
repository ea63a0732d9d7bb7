#pragma once

#include <cstdio>
#include <string>

namespace cellproof {

inline std::string pValueText(double p) {
    if (p < 1e-99) return "<1e-99";
    char text[16];
    std::snprintf(text, sizeof text, p < .001 ? "%.0e" : "%.3f", p);
    return text;
}

}  // namespace cellproof
