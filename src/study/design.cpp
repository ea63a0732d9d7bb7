#include "study/design.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/column_roles.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostGuessedConditions = 20;

std::string titleInInput(const Annotation& column) {
    return column.name == ownSampleColumn ? "sample" : column.name;
}

bool dividesAFile(const Annotation& column, const Survey& survey) {
    auto first = column.levelOf.begin();
    for (const SampleSurvey& file : survey.samples) {
        int seen = unassigned;
        for (const int level : std::span(first, file.cells)) {
            if (level == unassigned) continue;
            if (seen != unassigned && seen != level) return true;
            seen = level;
        }
        first += file.cells;
    }
    return false;
}

/// Several files are samples already, unless each is one cell or a column of samples divides them.
std::vector<const Annotation*> likelySamples(const Survey& survey) {
    std::vector<const Annotation*> columns = columnsWithRole(ColumnRole::sample, survey);
    if (survey.samples.size() > 1 && survey.samples.size() < survey.cellIds.size()) {
        std::erase_if(columns, [&](const Annotation* column) { return !dividesAFile(*column, survey); });
        return columns;
    }
    for (const ColumnRole role : {ColumnRole::donor, ColumnRole::batch})
        std::ranges::copy(columnsWithRole(role, survey), std::back_inserter(columns));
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
    const auto found = std::ranges::find_if(survey.annotations, [&](const Annotation& column) {
        return plan.at("/design/sample") == titleInInput(column);
    });
    return found == survey.annotations.end() ? nullptr : &*found;
}

void requireSampleSource(const Survey& survey, const Plan& plan) {
    const Annotation* source = sampleSource(survey, plan);
    if (plan.at("/design/sample").is_null() || (source != nullptr && couldNameSamples(*source))) return;
    const std::vector<std::string> options = sampleOptions(survey);
    throw InputError(inQuotes(plan.text("/design/sample")) + " is no column that divides the cells into samples. " +
                     (options.empty() ? "The input has none." : "These do: " + listOf(options, 20) + "."));
}

Annotation samplesOfCells(const Survey& survey, const Plan& plan) {
    const Annotation* source = sampleSource(survey, plan);
    if (source == nullptr) return filesOfCells(survey);
    Annotation samples{"sample", source->levels, source->levelOf};
    if (samples.cellsWithValue() == std::ssize(samples.levelOf)) return samples;
    std::ranges::replace(samples.levelOf, unassigned, static_cast<int>(samples.levels.size()));
    samples.levels.emplace_back("(no sample)");
    return samples;
}

Plan withGuessedDesign(Plan plan, const Survey& survey, std::size_t firstNew, bool withSample) {
    const auto guess = [&](const char* setting, const std::vector<const Annotation*>& likely, bool fits = true) {
        const bool isNew = !likely.empty() && likely[0] >= survey.annotations.data() + firstNew;
        if (fits && isNew && plan.at(setting).is_null()) plan = plan.with(setting, titleInInput(*likely[0]));
    };
    guess("/design/sample", likelySamples(survey), withSample);
    guess("/conditions/donor", columnsWithRole(ColumnRole::donor, survey),
          plan.at("/conditions/replicate") == "sample");
    std::vector<const Annotation*> conditions = columnsWithRole(ColumnRole::condition, survey);
    std::erase_if(conditions, [](const Annotation* column) { return column->levels.size() > mostGuessedConditions; });
    guess("/conditions/column", conditions);
    return plan;
}

Json describeDesign(const Survey& survey, const Plan& plan) {
    std::vector<int> sizes(survey.sampleOf.levels.size());
    for (const int sample : survey.sampleOf.levelOf) ++sizes[sample];
    Json samples = Json::array();
    for (std::size_t sample = 0; sample < sizes.size(); ++sample)
        samples.push_back({{"name", survey.sampleOf.levels[sample]}, {"cells", sizes[sample]}});
    return {
        {"samples", samples}, {"sample_columns", sampleOptions(survey)}, {"sentence", designSentence(survey, plan)}};
}

std::string designSentence(const Survey& survey, const Plan& plan) {
    std::vector<std::string> parts;
    if (const Annotation* source = sampleSource(survey, plan)) {
        parts.push_back(inQuotes(titleInInput(*source)) + " names " +
                        countOf(std::ssize(survey.sampleOf.levels), "sample") + " (--sample-column)");
    }
    for (const auto& [setting, role] : {std::pair{"/conditions/column", "condition"}, {"/conditions/donor", "donor"}}) {
        if (!plan.at(setting).is_null())
            parts.push_back(inQuotes(plan.text(setting)) + " is the " + role + " (--" + role + ")");
    }
    return parts.empty() ? "" : "Design: " + listOf(parts) + ".";
}

}  // namespace cellproof
