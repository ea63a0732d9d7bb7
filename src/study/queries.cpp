#include "study/queries.hpp"

#include "base/select.hpp"
#include "study/cell_table.hpp"
#include "study/settings.hpp"
#include "study/summary.hpp"

namespace cellproof {

Answer answerQuery(const Study& study, std::string_view query) {
    if (query == "settings") return jsonText(settingRules());
    if (query == "file/plan.json") return jsonText(study.plan().json(), 2) + "\n";
    if (!study.hasInput()) return {};
    if (query == "file/summary.json") return jsonText(summaryOf(study), 2) + "\n";
    if (query == "file/cells.csv" && study.complete()) return cellTable(study);
    if (const auto name = after("partition/", query)) {
        if (const Partition* partition = study.partition(*name)) return asFloats(partition->clusterOf);
    }
    for (const Stage* stage : allStages()) {
        if (const StageResult* result = study.resultOf(*stage)) {
            if (Answer answer = result->answer(study, query); answer.index() != 0) return answer;
        }
    }
    return {};
}

std::optional<std::string_view> after(std::string_view prefix, std::string_view query) {
    return query.starts_with(prefix) ? std::optional(query.substr(prefix.size())) : std::nullopt;
}

}  // namespace cellproof
