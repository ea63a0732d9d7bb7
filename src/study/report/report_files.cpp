#include "study/report/report_files.hpp"

#include "study/report/methods_text.hpp"
#include "study/report/report_page.hpp"
#include "study/report/scanpy_script.hpp"
#include "study/stages/components.hpp"
#include "study/summary.hpp"

namespace cellproof {

Answer answerReportQuery(const Study& study, std::string_view query) {
    if (query == "report") return reportFragment(study);
    if (query == "file/report.html") return reportDocument(study);
    if (!study.done(Components::stage)) return {};
    if (query == "file/analysis.py") return scanpyScript(study, summaryOf(study));
    if (query != "file/methods.txt") return {};
    const MethodsText methods = describeMethods(study, summaryOf(study));
    std::string text = methods.paragraph + (methods.references.empty() ? "\n" : "\n\nReferences\n");
    for (const std::string& reference : methods.references) text += reference + "\n";
    return text;
}

}  // namespace cellproof
