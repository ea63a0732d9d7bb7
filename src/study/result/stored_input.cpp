#include "study/result/stored_input.hpp"

#include <algorithm>
#include <numeric>

#include "base/select.hpp"
#include "base/text.hpp"
#include "io/column_roles.hpp"
#include "study/design.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/open_columns.hpp"

namespace cellproof {
namespace {

/// A text that few cells share, such as a second copy of the barcodes, can be looked up beside the labels.
bool identifiesCells(const Annotation& column) {
    const auto isText = [](const std::string& level) {
        return level.find_first_not_of("+-.0123456789eE") != std::string::npos;
    };
    return 2 * std::ssize(column.levels) > column.cellsWithValue() &&
           2 * std::ranges::count_if(column.levels, isText) > std::ssize(column.levels);
}

std::vector<std::string> importedColumns(const Study& study) {
    std::vector<std::string> columns;
    if (const auto* imported = study.find<Imported>()) {
        for (const Imported::Clustering& clustering : imported->clusterings) columns.push_back(clustering.column);
    }
    return columns;
}

bool isStored(const Study& study, const Annotation& column) {
    if (!study.sealed() || std::ranges::count(importedColumns(study), column.name) > 0) return true;
    return openColumn(study, column.name) != nullptr && !identifiesCells(column);
}

/// While the key is sealed, files are told apart only if they are the samples, and those are open.
bool storesFiles(const Study& study) {
    return !study.sealed() ||
           (sampleSource(study.survey(), study.plan()) == nullptr && isStored(study, study.survey().sampleOf));
}

std::vector<std::string> storedNotes(const Study& study, std::int64_t stored) {
    if (study.sealed()) {
        std::vector<std::string> withheld;
        for (const Annotation* column : columnsOf(study.survey())) {
            if (!isStored(study, *column) && !repeatsSample(*column, study.survey())) withheld.push_back(column->name);
        }
        return {"This result was saved while its key was sealed, so it has no barcodes, and lacks " +
                listOf(withheld, 20) + ". To score it, open the original files."};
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
    Survey survey{
        .notes = storedNotes(study, std::ssize(origin)), .values = whole.values, .antibodies = whole.antibodies};
    for (std::size_t place = 0; place < samples.levels.size(); ++place)
        survey.samples.push_back(
            {samples.levels[place], !storesFiles(study) ? "AnnData" : whole.samples[place].format});
    for (const int cell : origin) ++survey.samples[samples.levelOf[cell]].cells;
    if (!study.sealed()) survey.cellIds = selectFrom(whole.cellIds, origin);
    if (!study.sealed() && !whole.barcodes.empty()) survey.barcodes = selectFrom(whole.barcodes, origin);
    for (const Annotation& column : whole.annotations) {
        if (isStored(study, column)) survey.annotations.push_back(column.select(origin));
    }
    survey.sampleOf = samplesOfCells(survey, study.plan());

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
    const Annotation samples = storesFiles(study)
                                   ? filesOfCells(study.survey())
                                   : Annotation{"sample", {"sealed"}, std::vector<int>(study.survey().cellIds.size())};
    std::vector<int> order(loaded.origin.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](int cell) { return sealed ? samples.levelOf[loaded.origin[cell]] : loaded.origin[cell]; });
    const std::vector<int> origin = selectFrom(loaded.origin, order);
    survey = surveyToStore(study, samples, origin);
    hasSamples = isStored(study, study.survey().sampleOf);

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
