#include "study/queries.hpp"

#include "base/select.hpp"
#include "study/cell_table.hpp"
#include "study/kmeans_demonstration.hpp"
#include "study/report/report_files.hpp"
#include "study/saved_work.hpp"
#include "study/settings.hpp"
#include "study/share/share_queries.hpp"
#include "study/summary.hpp"

namespace cellproof {
namespace {

std::string partitionList(const Study& study) {
    Json list = Json::object();
    for (const NamedPartition& named : study.partitions()) {
        list[named.name] = {{"title", named.title}, {"clusters", named.partition->clusters()}};
    }
    return jsonText(list);
}

Answer levelsOf(const Survey& survey, std::string_view name) {
    for (const Annotation* column : columnsOf(survey)) {
        if (column->name == name) return jsonText(column->levels);
    }
    return {};
}

}  // namespace

Answer answerQuery(const Study& study, std::string_view query) {
    if (query == "settings") return jsonText(settingRules());
    if (query == "file/plan.json") return jsonText(study.plan().json(), 2) + "\n";
    if (!study.hasInput()) return {};
    if (query == "file/summary.json") return jsonText(summaryOf(study), 2) + "\n";
    if (query == "file/freeze.json" && study.frozen()) return jsonText(study.frozen()->content, 2) + "\n";
    if (query == "files_read") return jsonText(study.survey().filesRead);
    if (query == "partitions") return partitionList(study);
    if (const auto column = after("levels/", query)) return levelsOf(study.survey(), *column);
    if (query == "file/cells.csv" && study.complete()) return cellTable(study);
    if (const auto name = after("partition/", query)) {
        if (const Partition* partition = study.partition(*name)) return asFloats(partition->clusterOf);
    }
    for (const auto topic : {answerSavedQuery, answerShareQuery, answerReportQuery, answerLloydQuery}) {
        if (Answer answer = topic(study, query); answer.index() != 0) return answer;
    }
    for (const Stage* stage : allStages()) {
        if (const StageResult* result = study.resultOf(*stage)) {
            Answer answer = result->answer(study, query);
            if (auto* deferred = std::get_if<Deferred>(&answer)) deferred->stage = stage;
            if (answer.index() != 0) return answer;
        }
    }
    return {};
}

std::optional<std::string_view> after(std::string_view prefix, std::string_view query) {
    return query.starts_with(prefix) ? std::optional(query.substr(prefix.size())) : std::nullopt;
}

}  // namespace cellproof
