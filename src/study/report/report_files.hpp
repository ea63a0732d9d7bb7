#pragma once

#include "study/study.hpp"

namespace cellproof {

/// Answers `file/report.html`, `file/methods.txt`, `file/analysis.py` and `report`.
Answer answerReportQuery(const Study& study, std::string_view query);

}  // namespace cellproof
