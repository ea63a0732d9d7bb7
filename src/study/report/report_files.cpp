#include "study/report/report_files.hpp"

namespace cellproof {

Answer answerReportQuery(const Study&, std::string_view) {
    return {};
}

}  // namespace cellproof
