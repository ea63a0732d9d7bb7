#include "io/column_roles.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "io/table_reader.hpp"

namespace cellproof {
namespace {

constexpr int fewestCellsPerSample = 10;
constexpr std::size_t mostNamedSamples = 1000;

/// As `plainTitle` spells them, the likeliest first.
const std::map<ColumnRole, std::vector<std::string>> roleTitles{
    {ColumnRole::sample,
     {"sample", "biosample", "specimen", "origident", "library", "channel", "gemgroup", "gemwell", "barcodesample"}},
    {ColumnRole::donor, {"donor", "patient", "individual", "ind", "subject", "participant", "mouse", "animal"}},
    {ColumnRole::batch, {"batch"}},
    {ColumnRole::run, {"lane", "run", "replicate", "plate"}},
    {ColumnRole::condition,
     {"condition", "treatment", "stim", "stimulation", "stimulus", "drug", "disease", "diseasestate", "diseasestatus",
      "diagnosis", "genotype", "timepoint"}},
};

std::optional<int> rankOfTitle(ColumnRole role, const std::string& title) {
    const std::string plain = title == ownSampleColumn ? "sample" : plainTitle(title);
    const std::vector<std::string>& usual = roleTitles.at(role);
    for (int rank = 0; rank < std::ssize(usual); ++rank) {
        for (const char* ending : {"", "s", "id", "ids", "name", "names", "no", "number", "label"}) {
            if (plain == usual[rank] + ending) return rank;
        }
    }
    return {};
}

}  // namespace

bool isTitleOf(ColumnRole role, const std::string& title) {
    return rankOfTitle(role, title).has_value();
}

bool couldNameSamples(const Annotation& column) {
    const int cells = column.cellsWithValue();
    return column.levels.size() > 1 && column.levels.size() <= mostNamedSamples &&
           cells >= fewestCellsPerSample * std::ssize(column.levels) && 2 * cells > std::ssize(column.levelOf);
}

std::vector<const Annotation*> columnsWithRole(ColumnRole role, const Survey& survey) {
    std::vector<const Annotation*> columns;
    for (const Annotation& column : survey.annotations) {
        if (isTitleOf(role, column.name) && couldNameSamples(column)) columns.push_back(&column);
    }
    std::ranges::stable_sort(columns, {}, [&](const Annotation* column) { return rankOfTitle(role, column->name); });
    return columns;
}

Annotation filesOfCells(const Survey& survey) {
    Annotation files{"sample"};
    for (const SampleSurvey& sample : survey.samples) {
        files.levelOf.insert(files.levelOf.end(), sample.cells, static_cast<int>(files.levels.size()));
        files.levels.push_back(sample.name);
    }
    return files;
}

}  // namespace cellproof
