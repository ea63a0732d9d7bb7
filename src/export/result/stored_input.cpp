#include "base/column_numbers.hpp"
#include "export/result/result.hpp"
#include "study/design.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

/// Decides what of the input a result may hold.
struct Storing {
    const Study& study;
    const Texts& clusterings;  // The columns that partitions repeat.
    const Survey& whole = Unsealed::input(study).survey;
    bool sealed = study.seal().closed();

    bool isStored(const Annotation& column) const {
        if (!sealed || std::ranges::count(clusterings, column.name) > 0) return true;
        return study.seal().shownAsRead(column.name) != nullptr && !identifiesCells(column);
    }

    /// While the key is sealed, files are told apart only if they are the samples, and those are open.
    bool storesFiles() const {
        return !sealed || (sampleSource(whole, study.plan()) == nullptr && isStored(whole.sampleOf));
    }

    std::vector<std::string> storedNotes(std::int64_t stored) const {
        if (sealed) {
            const auto withheld = itemsWhere(listedColumns(whole), [&](const auto* one) { return !isStored(*one); });
            return {"This result was saved while its key was sealed, so it has no barcodes, and lacks " +
                    listOf(listFrom(withheld, &Annotation::name), 20) + ". To score it, open the original files."};
        }
        std::vector<std::string> notes = whole.notes;
        for (const Guess& guess : whole.guesses) notes.push_back(guess.sentence());
        if (stored < std::ssize(whole.cellIds)) {
            notes.push_back("This result holds a uniform sample of " + withCommas(stored) + " of the " +
                            countOf(std::ssize(whole.cellIds), "cell") + " of its input.");
        }
        return notes;
    }

    /// Of these cells of the study's survey. While the key is sealed, the caller names them.
    Survey surveyToStore(const Annotation& samples, const std::vector<int>& origin) const {
        Survey survey{.notes = storedNotes(std::ssize(origin)),
                      .values = whole.values,
                      .loggedCounts = whole.loggedCounts,
                      .antibodies = whole.antibodies};
        for (std::size_t place = 0; place < samples.levels.size(); ++place)
            survey.samples.push_back({samples.levels[place], !storesFiles() ? "AnnData" : whole.samples[place].format});
        for (const int cell : origin) ++survey.samples[samples.levelOf[cell]].cells;
        if (!sealed) survey.cellIds = selectFrom(whole.cellIds, origin);
        if (!sealed && !whole.barcodes.empty()) survey.barcodes = selectFrom(whole.barcodes, origin);
        for (const Annotation& column : whole.annotations) {
            if (isStored(column)) survey.annotations.push_back(column.select(origin));
        }
        survey.sampleOf = samplesOfCells(survey, study.plan());

        auto earlier = std::make_shared<EarlierWork>();
        if (whole.earlier) {
            for (const StoredMap& map : whole.earlier->maps)
                earlier->maps.push_back({map.name, selectPairs(map.positions, origin)});
            earlier->clusterings = sealed ? clusterings : whole.earlier->clusterings;
        }
        survey.earlier = std::move(earlier);
        return survey;
    }
};

}  // namespace

StoredInput::StoredInput(const Study& study) : tables(tablesOf(study)), summary(summaryOf(study)) {
    const Loaded& loaded = study.get<Loaded>();
    const Cells& cells = study.get<Cells>();
    const Storing storing{study, tables.repeatedColumns};
    const bool sealed = storing.sealed;
    const Annotation samples = storing.storesFiles()
                                   ? filesOfCells(storing.whole)
                                   : Annotation{"sample", {"sealed"}, std::vector<int>(storing.whole.cellIds.size())};
    const std::vector<int> order = placesSortedBy(loaded.origin.size(), [&](int cell) {
        return sealed ? samples.levelOf[loaded.origin[cell]] : loaded.origin[cell];
    });
    const std::vector<int> origin = selectFrom(loaded.origin, order);
    survey = storing.surveyToStore(samples, origin);
    hasSamples = storing.isStored(storing.whole.sampleOf);

    std::vector<int> placeOfOrigin(storing.whole.cellIds.size(), unassigned);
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
    kept = loaded.withSpikeIns.selectCells(selectFrom(cells.places, keptCells));
    // A sealed result has its cells in the study's order, which is not that of the files.
    if (sealed) kept = kept.inReadingOrder(Task());
    removed = loaded.withSpikeIns.selectCells(removedCells);
    antibodies = loaded.antibodies.selectCells(order);
}

}  // namespace cellproof
