#include "study/result/stored_input.hpp"

#include <algorithm>
#include <numeric>

#include "base/select.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/open_columns.hpp"
#include "study/stages/quality.hpp"

namespace cellproof {
namespace {

bool namesColumn(const Json& setting, const std::string& column) {
    if (!setting.is_structured()) return setting == column;
    return std::ranges::any_of(setting, [&](const Json& part) { return namesColumn(part, column); });
}

std::vector<std::string> importedColumns(const Study& study) {
    std::vector<std::string> columns;
    if (const auto* imported = study.find<Imported>()) {
        for (const Imported::Clustering& clustering : imported->clusterings) columns.push_back(clustering.column);
    }
    return columns;
}

/// While the key is sealed, only the open columns that results follow from go in.
std::vector<const Annotation*> storedColumns(const Study& study) {
    std::vector<const Annotation*> columns = visibleColumns(study);
    const std::vector<std::string> imported = importedColumns(study);
    std::erase_if(columns, [&](const Annotation* column) {
        return column == &study.survey().sampleOf ||
               (study.sealed() && std::ranges::count(imported, column->name) == 0 &&
                !namesColumn(study.plan().json(), column->name));
    });
    return columns;
}

/// While the key is sealed, samples are told apart only if the filter did so, and then by number.
Annotation storedSamples(const Study& study) {
    Annotation samples = study.survey().sampleOf;
    if (!study.sealed()) return samples;
    if (!worksPerSample(study)) return {samples.name, {"sealed"}, std::vector<int>(samples.levelOf.size())};
    const std::size_t digits = std::to_string(samples.levels.size()).size();
    for (std::size_t place = 0; place < samples.levels.size(); ++place) {
        const std::string number = std::to_string(place + 1);
        samples.levels[place] = "sample_" + std::string(digits - number.size(), '0') + number;
    }
    return samples;
}

std::vector<std::string> storedNotes(const Study& study, std::int64_t stored) {
    if (study.sealed()) {
        return {
            "This result was saved while its key was sealed, so it has no labels, barcodes or names of samples. "
            "To score it, open the original files."};
    }
    const Survey& survey = study.survey();
    std::vector<std::string> notes = survey.notes;
    for (const Guess& guess : survey.guesses) notes.push_back(guess.sentence());
    if (stored < std::ssize(survey.cellIds)) {
        notes.push_back("This result holds a uniform sample of " + withCommas(stored) + " of the " +
                        countOf(std::ssize(survey.cellIds), "cell") + " of its input.");
    }
    return notes;
}

/// Of these cells of the study's survey. While the key is sealed, the caller names them.
Survey surveyToStore(const Study& study, const Annotation& samples, const std::vector<int>& origin) {
    const Survey& whole = study.survey();
    Survey survey{.sampleOf = {samples.name, samples.levels, selectFrom(samples.levelOf, origin)},
                  .notes = storedNotes(study, std::ssize(origin)),
                  .values = whole.values,
                  .antibodies = whole.antibodies};
    for (std::size_t place = 0; place < samples.levels.size(); ++place)
        survey.samples.push_back({samples.levels[place], study.sealed() ? "AnnData" : whole.samples[place].format});
    for (const int sample : survey.sampleOf.levelOf) ++survey.samples[sample].cells;
    if (!study.sealed()) survey.cellIds = selectFrom(whole.cellIds, origin);
    if (!study.sealed() && !whole.barcodes.empty()) survey.barcodes = selectFrom(whole.barcodes, origin);
    for (const Annotation* column : storedColumns(study)) survey.annotations.push_back(column->select(origin));

    auto earlier = std::make_shared<EarlierWork>();
    if (whole.earlier) {
        for (const StoredMap& map : whole.earlier->maps) earlier->maps.push_back(selectPositions(map, origin));
        earlier->clusterings = study.sealed() ? importedColumns(study) : whole.earlier->clusterings;
    }
    survey.earlier = std::move(earlier);
    return survey;
}

}  // namespace

StoredInput::StoredInput(const Study& study) {
    const Loaded& loaded = study.get<Loaded>();
    const Cells& cells = study.get<Cells>();
    const bool sealed = study.sealed();
    const Annotation samples = storedSamples(study);
    std::vector<int> order(loaded.origin.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](int cell) { return sealed ? samples.levelOf[loaded.origin[cell]] : loaded.origin[cell]; });
    const std::vector<int> origin = selectFrom(loaded.origin, order);
    survey = surveyToStore(study, samples, origin);

    std::vector<int> placeOfOrigin(study.survey().cellIds.size(), unassigned);
    for (int place = 0; place < cells.count(); ++place) placeOfOrigin[cells.origin[place]] = place;
    keptCells.resize(cells.count());
    surveyCells.resize(cells.count());
    std::vector<int> removedCells;
    for (int cell = 0, nextRow = 0; cell < std::ssize(origin); ++cell) {
        const int place = placeOfOrigin[origin[cell]];
        if (place == unassigned) {
            removedCells.push_back(order[cell]);
            rows.push_back(-static_cast<int>(removedCells.size()));
        } else {
            rows.push_back(sealed ? place : nextRow++);
            keptCells[rows.back()] = place;
            surveyCells[rows.back()] = cell;
        }
        if (!sealed) continue;
        survey.cellIds.push_back(place == unassigned ? "removed_" + std::to_string(removedCells.size())
                                                     : "cell_" + std::to_string(place + 1));
    }
    kept = cells.counts.selectCells(keptCells);
    removed = loaded.counts.selectCells(removedCells);
    antibodies = loaded.antibodies.selectCells(order);
}

}  // namespace cellproof
