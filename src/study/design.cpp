#include "study/design.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostGuessedConditions = 20;

std::string titleInInput(const Annotation& column) {
    return column.name == ownSampleColumn ? "sample" : column.name;
}

/// Several files are samples already, unless each is one cell or a column of samples divides them.
std::vector<const Annotation*> likelySamples(const Survey& survey) {
    std::vector<const Annotation*> columns = columnsWithRole(ColumnRole::sample, survey);
    if (survey.samples.size() > 1 && survey.samples.size() < survey.cellIds.size()) {
        const Annotation files = filesOfCells(survey);
        return itemsWhere(columns, [&](const Annotation* column) { return variesWithin(*column, files); });
    }
    for (const ColumnRole role : {ColumnRole::donor, ColumnRole::batch})
        appendAll(columns, columnsWithRole(role, survey));
    return columns;
}

std::vector<std::string> sampleOptions(const Survey& survey) {
    std::vector<std::string> titles;
    for (const Annotation& column : survey.annotations) {
        if (couldNameSamples(column)) titles.push_back(titleInInput(column));
    }
    return titles;
}

}  // namespace

const Annotation* sampleSource(const Survey& survey, const Plan& plan) {
    return itemWith(survey.annotations, titleInInput, plan.get<SampleColumn>().sample());
}

void requireSampleSource(const Survey& survey, const Plan& plan) {
    const Annotation* source = sampleSource(survey, plan);
    if (plan.at("/design/sample").is_null() || (source != nullptr && couldNameSamples(*source))) return;
    const std::vector<std::string> options = sampleOptions(survey);
    throw InputError(inQuotes(*plan.get<SampleColumn>().sample()) +
                     " is no column that divides the cells into samples. " +
                     (options.empty() ? "The input has none." : "These do: " + listOf(options, 20) + "."));
}

Annotation samplesOfCells(const Survey& survey, const Plan& plan) {
    const Annotation* source = sampleSource(survey, plan);
    if (source == nullptr) return filesOfCells(survey);
    Annotation samples = source->withLevels();
    samples.name = "sample";
    if (samples.cellsWithValue() == std::ssize(samples.levelOf)) return samples;
    samples.order.clear();
    std::ranges::replace(samples.levelOf, unassigned, static_cast<int>(samples.levels.size()));
    samples.levels.emplace_back("(no sample)");
    return samples;
}

Plan withGuessedDesign(Plan plan, const Survey& survey, std::size_t firstNew, bool withSample) {
    for (const auto& [setting, rule] : plan.rules().items()) {
        if (!rule.contains("guessed") || !plan.at(setting).is_null() || plan.overrules(rule)) continue;
        const auto role = static_cast<ColumnRole>(rule.at("guessed").get<int>());
        std::vector<const Annotation*> likely =
            role == ColumnRole::sample ? likelySamples(survey) : columnsWithRole(role, survey);
        std::erase_if(likely, [&](const Annotation* column) {
            return role == ColumnRole::condition && column->levels.size() > mostGuessedConditions;
        });
        const bool isNew = !likely.empty() && likely[0] >= survey.annotations.data() + firstNew;
        if (isNew && (withSample || role != ColumnRole::sample)) plan = plan.with(setting, titleInInput(*likely[0]));
    }
    return plan;
}

std::optional<std::string> columnInRole(const Plan& plan, ColumnRole role) {
    for (const auto& [setting, rule] : plan.rules().items()) {
        if (rule.value("guessed", -1) == static_cast<int>(role))
            return fromJson<std::optional<std::string>>(plan.at(setting));
    }
    return {};
}

std::string designSentence(const Survey& survey, const Plan& plan) {
    Texts parts;
    if (const Annotation* source = sampleSource(survey, plan)) {
        parts.push_back(inQuotes(titleInInput(*source)) + " names " +
                        countOf(std::ssize(survey.sampleOf.levels), "sample") + " (--sample-column)");
    }
    for (const auto& [setting, rule] : plan.rules().items()) {
        if (!rule.contains("guessed") || !rule.contains("column") || plan.at(setting).is_null()) continue;
        const std::string role = lowerCase(rule.at("title").get<std::string>());
        parts.push_back(inQuotes(plan.at(setting)) + " is the " + role + " (--" + role + ")");
    }
    return parts.empty() ? "" : "Design: " + listOf(parts) + ".";
}

model::Input::Design describeDesign(const Survey& survey, const Plan& plan) {
    model::Input::Design design{{}, sampleOptions(survey), designSentence(survey, plan)};
    for (const std::string& name : survey.sampleOf.levels) design.samples.push_back({name});
    for (const int sample : survey.sampleOf.levelOf) ++design.samples[sample].cells;
    return design;
}

std::vector<const Annotation*> columnsOf(const Survey& survey) {
    std::vector<const Annotation*> columns{&survey.sampleOf};
    for (const Annotation& column : survey.annotations) columns.push_back(&column);
    return columns;
}

std::vector<const Annotation*> listedColumns(const Survey& survey) {
    return itemsWhere(columnsOf(survey), [&](const Annotation* column) {
        return column->name != ownSampleColumn || column->levelOf != survey.sampleOf.levelOf ||
               column->levels != survey.sampleOf.levels;
    });
}

bool variesWithin(const Annotation& column, const Annotation& groups) {
    std::vector<int> seen(groups.levels.size(), unassigned);
    for (std::size_t cell = 0; cell < column.levelOf.size(); ++cell) {
        const int level = column.levelOf[cell];
        if (level == unassigned) continue;
        const int before = std::exchange(seen[groups.levelOf[cell]], level);
        if (before != unassigned && before != level) return true;
    }
    return false;
}

bool followsSample(const Annotation& column, const Survey& survey) {
    if (&column == &survey.sampleOf) return true;
    // Where each file is one cell, every column would qualify.
    if (survey.sampleOf.levels.size() == survey.cellIds.size()) return false;
    std::vector<std::optional<int>> levelOfSample(survey.sampleOf.levels.size());
    for (std::size_t cell = 0; cell < column.levelOf.size(); ++cell) {
        std::optional<int>& level = levelOfSample[survey.sampleOf.levelOf[cell]];
        if (level && level != column.levelOf[cell]) return false;
        level = column.levelOf[cell];
    }
    return std::ranges::adjacent_find(column.levelOf, std::not_equal_to()) != column.levelOf.end();
}

}  // namespace cellproof
