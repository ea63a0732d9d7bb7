#include "io/input.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/barcode_samples.hpp"
#include "io/bundles.hpp"
#include "io/cell_ranger.hpp"
#include "io/count_tables.hpp"
#include "io/droplets.hpp"
#include "io/earlier_results.hpp"
#include "io/file_names.hpp"
#include "io/foreign_files.hpp"
#include "io/format.hpp"
#include "io/given_tables.hpp"
#include "io/hdf5/file.hpp"
#include "io/hdf5/hdf5_formats.hpp"
#include "io/hdf5/stored_survey.hpp"
#include "io/label_table.hpp"
#include "io/pooling.hpp"
#include "io/rdata/r_format.hpp"
#include "io/repeated_samples.hpp"
#include "io/sample_genes.hpp"
#include "io/sample_names.hpp"
#include "io/sample_sheet.hpp"
#include "io/sample_values.hpp"
#include "io/table_reader.hpp"
#include "io/weighted_loop.hpp"
#include "io/zarr/zarr_format.hpp"

namespace cellproof {
namespace {

/// In the order in which they may claim files.
constexpr std::array<Format, 3> formats{findZarrSamples, findCellRangerSamples, findHdf5Samples};

using Files = std::vector<const StoredFile*>;
using Notes = std::vector<std::string>;

/// Takes the files of each candidate out of `unclaimed`.
std::vector<Candidate> claim(std::vector<Candidate> candidates, Files& unclaimed) {
    std::unordered_set<const StoredFile*> taken;
    for (const Candidate& candidate : candidates) taken.insert(candidate.files.begin(), candidate.files.end());
    std::erase_if(unclaimed, [&](const StoredFile* file) { return taken.contains(file); });
    return candidates;
}

/// Adds to `candidates`. Returns why an R file has none, if one has none.
std::string addRSamples(std::vector<Candidate>& candidates, Files& unclaimed, const Choices& choices, Notes& notes,
                        const Task& task) {
    Files files;
    Texts leftOut;
    std::erase_if(unclaimed, [&](const StoredFile* file) {
        if (!isRFile(*file)) return false;
        // In a folder with other matrices it is likely an analysis of them, which takes long to open.
        const bool isIncidental = !candidates.empty() && !FileName(file->name).folder.empty();
        isIncidental ? leftOut.push_back(file->name) : files.push_back(file);
        return isIncidental;
    });
    if (!leftOut.empty()) {
        notes.push_back("Left out, because R files in a folder are not read beside a matrix such as " +
                        candidates[0].files[0]->name + ": " + listOf(leftOut) + ". To read one, open it alone.");
    }
    std::vector<RSamples> found(files.size());
    forEachWeighted(std::vector<double>(files.size(), 1), task,
                    [&](std::size_t i, const Task& own) { found[i] = findRSamples(*files[i], choices, own); });
    std::string objection;
    for (RSamples& samples : found) {
        std::ranges::move(claim(std::move(samples.candidates), unclaimed), std::back_inserter(candidates));
        if (objection.empty()) objection = samples.objection;
    }
    return objection;
}

std::vector<Candidate> findCandidates(Files& unclaimed, const Choices& choices, Notes& notes, const Task& task) {
    std::vector<Candidate> candidates;
    for (const Format format : formats)
        std::ranges::move(claim(format(unclaimed), unclaimed), std::back_inserter(candidates));
    const std::string objection = addRSamples(candidates, unclaimed, choices, notes, task);
    std::vector<Candidate> tables = claim(findCountTables(unclaimed), unclaimed);
    if (candidates.empty() && tables.empty() && !objection.empty()) throw InputError(objection);
    if (candidates.empty()) return tables;

    // Beside a matrix, a table of numbers is likelier to be a copy of it or a result than another sample.
    std::vector<std::string> names;
    for (const Candidate& table : tables) {
        for (const StoredFile* file : table.files) names.push_back(file->name);
    }
    if (!names.empty()) {
        notes.push_back("Left out, because tables are not read as counts beside a matrix such as " +
                        candidates[0].files[0]->name + ": " + listOf(names) +
                        ". To read a table as counts, open it alone. If it holds labels, add it as labels (--labels).");
    }
    return candidates;
}

void preferFiltered(std::vector<Candidate>& candidates, Notes& notes) {
    std::vector<std::vector<std::string>> filtered;
    for (const Candidate& candidate : candidates) {
        if (SampleOrigin origin(candidate.origin); origin.isFiltered) filtered.push_back(std::move(origin.names));
    }
    std::vector<std::string> raw;
    std::erase_if(candidates, [&](const Candidate& candidate) {
        const SampleOrigin origin(candidate.origin);
        if (!origin.isRaw || std::ranges::count(filtered, origin.names) == 0) return false;
        raw.push_back(candidate.files[0]->name);
        return true;
    });
    if (!raw.empty()) notes.push_back("The filtered matrix is used in place of the raw one: " + listOf(raw, 3) + ".");
}

/// Leaves out a sample that is there twice, as when an archive lies beside its unpacked folder.
std::vector<OpenedSample> openSamples(std::span<const Candidate> candidates, const Choices& choices, Notes& notes,
                                      const Task& task) {
    std::vector<OpenedSample> samples;
    // One thread is faster than two here: the work is allocation, which takes a lock.
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& candidate = candidates[i];
        OpenedSample sample{candidate.files[0]->name, SampleOrigin(candidate.origin),
                            candidate.open(choices, task.quiet())};
        SampleContents& contents = sample.contents;
        if (contents.files.empty()) contents.files = candidate.files;
        const auto twin = std::ranges::find_if(samples, [&](const OpenedSample& other) {
            return other.origin.names == sample.origin.names && other.contents.entries == contents.entries &&
                   other.contents.barcodes == contents.barcodes && other.table->features == contents.features;
        });
        if (twin != samples.end()) {
            notes.push_back(sample.file + " is left out: it has the name, cells, genes and size of " + twin->file +
                            ".");
        } else {
            sample.survey = {.format = contents.format,
                             .cells = static_cast<int>(contents.barcodes.size()),
                             .entries = contents.entries,
                             .source = contents.source};
            findGenes(sample, samples);
            samples.push_back(std::move(sample));
        }
        task.report(static_cast<double>(i + 1) / static_cast<double>(candidates.size()));
    }
    return samples;
}

/// Finds the kind of each sample's values, and its empty droplets.
void examineSamples(std::span<OpenedSample> samples, const Choices& choices, const Task& task) {
    std::vector<double> weights;
    for (const OpenedSample& sample : samples) weights.push_back(static_cast<double>(sample.survey.entries + 1));
    forEachWeighted(weights, task, [&](std::size_t i, const Task& own) {
        samples[i].values = judgeValues(samples[i].survey, own.part(0, 0.3));
        dropEmptyDroplets(samples[i], choices, own.part(0.3, 1));
    });
}

/// Labels if the table names cells, or else a sample sheet, which gives no columns.
std::vector<std::string> joinTable(const StoredFile& file, Survey& survey, const Task& task) {
    std::vector<std::string> columns;
    try {
        columns = joinLabelTable(file, survey, task);
    } catch (const InputError& asLabels) {
        try {
            joinSampleSheet(file, survey, task.quiet());
        } catch (const InputError&) {
            if (lowerCase(FileName(file.name).stem).find("sheet") != std::string::npos) throw;
            throw asLabels;
        }
    }
    markAsRead(file, survey);
    return columns;
}

std::vector<StoredFile> givenTables(const InputFile& file, const Task& task) {
    const std::vector<StoredFile> stored = listFiles({&file, 1}, task.quiet());
    if (stored.size() != 1) {
        throw InputError(file.name + " holds " + countOf(stored.size(), "visible file") +
                         ". Give the table by itself, as CSV, TSV or .xlsx.");
    }
    return tablesIn(stored[0], task.quiet());
}

/// Whether most titles of the first row, or most first fields of the next rows, are genes of the survey.
bool isCountTable(const StoredFile& file, const Survey& survey, const Task& task) {
    constexpr std::size_t rowsLookedAt = 50;
    std::unordered_set<std::string_view> genes(survey.genes.symbols.begin(), survey.genes.symbols.end());
    genes.insert(survey.genes.ids.begin(), survey.genes.ids.end());
    const auto areGenes = [&](const std::vector<std::string>& names) {
        const auto found = std::ranges::count_if(names, [&](const std::string& name) {
            // Row numbers are no evidence.
            return genes.contains(name) && name.find_first_not_of("0123456789") != std::string::npos;
        });
        return found >= 3 && 2 * found > std::ssize(names);
    };
    TableReader reader(file, task.quiet());
    std::vector<std::string> firstFields;
    for (auto row = reader.next(); row && firstFields.size() < rowsLookedAt; row = reader.next()) {
        if (firstFields.empty() && areGenes(row->fields)) return true;
        firstFields.push_back((*row)[0]);
    }
    return areGenes(firstFields);
}

void refuseIdleChoices(const Choices& choices, const Survey& survey, const std::string& file) {
    for (const auto& [name, value] : choices) {
        if (std::ranges::count(survey.guesses, name, &Guess::name) > 0) continue;
        throw InputError("--" + name + " " + value + " applies to nothing: " + file + " (" + survey.samples[0].format +
                         ") leaves no " + name + " to choose. Leave that choice out.");
    }
}

Survey surveyCandidates(std::span<const Candidate> candidates, const Choices& choices, Notes& notes, const Task& task) {
    const StoredFile& first = *candidates[0].files[0];
    if (candidates.size() == 1 && hdf5::isHdf5(first)) {
        if (std::optional<Survey> result = hdf5::surveyResult(first, notes, task.quiet())) {
            markAsRead(first, *result);
            return std::move(*result);
        }
    }
    std::vector<OpenedSample> samples = openSamples(candidates, choices, notes, task.part(0.5, 0.65));
    examineSamples(samples, choices, task.part(0.65, 0.85));
    dropRepeatedSamples(samples, choices, notes, task.part(0.85, 0.9));
    const StoredFile& source = *samples[0].contents.files[0];
    Survey survey = poolSamples(std::move(samples), choices, task.part(0.9, 0.95));
    refuseIdleChoices(choices, survey, source.name);
    return survey;
}

/// A folder may hold any table, so one that does not fit is no reason to refuse the matrix.
void joinOtherFiles(const Files& files, Survey& survey, const Task& task) {
    std::vector<std::string> unused;
    for (const StoredFile* file : files) {
        const FileName name(file->name);
        // Cell Ranger's list of the libraries that it pooled describes barcode suffixes, not cells or matrices.
        if (name.stem == "aggregation" && name.extension == "csv") continue;
        if (!name.isTable() && !isWorkbook(*file) && !isRFile(*file)) {
            unused.push_back(file->name);
            continue;
        }
        try {
            withFittingTable(tablesIn(*file, task.quiet()),
                             [&](const StoredFile& table) { return joinTable(table, survey, task.quiet()); });
        } catch (const InputError& error) {
            survey.notes.push_back(std::string("Not used as labels: ") + error.what());
        }
    }
    if (!unused.empty()) survey.notes.push_back("Left out, as neither a matrix nor labels: " + listOf(unused) + ".");
}

}  // namespace

Survey surveyInput(std::span<const InputFile> files, const Task& task, const Choices& choices) {
    const auto isRInput = [](const InputFile& file) { return isRFile({.name = file.name}); };
    const std::vector<StoredFile> stored =
        listFiles(files, task.part(0, std::ranges::any_of(files, isRInput) ? 0.1 : 0.5));
    Files unclaimed;
    for (const StoredFile& file : stored) unclaimed.push_back(&file);
    Notes notes;
    const Files results = takeEarlierResults(unclaimed);
    std::vector<Candidate> candidates = findCandidates(unclaimed, choices, notes, task.part(0.1, 0.6));
    if (candidates.empty() && !results.empty()) {
        unclaimed.insert(unclaimed.end(), results.begin(), results.end());
        candidates = findCandidates(unclaimed, choices, notes, task.part(0.1, 0.6));
    } else if (!results.empty()) {
        // A sealed result has neutral cell ids, so comparing barcodes would not find its cells.
        std::vector<std::string> names;
        for (const StoredFile* file : results) names.push_back(file->name);
        notes.push_back("Left out, as an earlier result of Cellproof: " + listOf(names, 3) +
                        ". To continue that study, open its .h5ad alone.");
    }
    if (candidates.empty()) failWithoutMatrix(stored);

    preferFiltered(candidates, notes);
    Survey survey = surveyCandidates(candidates, choices, notes, task);
    survey.notes.insert(survey.notes.begin(), notes.begin(), notes.end());
    addBarcodeSamples(stored, survey, task.quiet());
    joinOtherFiles(unclaimed, survey, task);
    task.report(1);
    return survey;
}

std::vector<std::string> addLabelTable(const InputFile& file, Survey& survey, const Task& task) {
    return withFittingTable(givenTables(file, task), [&](const StoredFile& table) {
        if (isCountTable(table, survey, task)) {
            throw InputError(table.name +
                             " lists genes, so it is a count table, not labels. To open it in place of these "
                             "cells, choose “Close this data” first. To pool it with other tables of counts, open them "
                             "all together.");
        }
        return joinTable(table, survey, task);
    });
}

void addSampleSheet(const InputFile& file, Survey& survey, const Task& task) {
    withFittingTable(givenTables(file, task), [&](const StoredFile& table) {
        joinSampleSheet(table, survey, task);
        markAsRead(table, survey);
    });
}

double bytesOfCounts(const Survey& survey, double cells) {
    double entries = 0;
    for (const SampleSurvey& sample : survey.samples)
        entries += static_cast<double>(sample.entries - (sample.droplets ? sample.droplets->entriesLeftOut : 0));
    // Fractions take longer codes than counts, and logged values are held twice while the logarithm is undone.
    const double perEntry = survey.values == ValueKind::counts ? 2.2 : survey.values == ValueKind::logged ? 13 : 6.5;
    return perEntry * std::max(0.0, entries) * cells / std::max<double>(1, survey.cellIds.size());
}

CellValues readValues(const Survey& survey, std::span<const int> cells, const Task& task) {
    std::vector<std::vector<int>> wanted;
    std::vector<double> weights;
    auto next = cells.begin();
    int firstCell = 0;
    for (const SampleSurvey& sample : survey.samples) {
        std::vector<int>& own = wanted.emplace_back();
        for (; next != cells.end() && *next < firstCell + sample.cells; ++next) own.push_back(*next - firstCell);
        weights.push_back(own.empty() ? 0 : static_cast<double>(sample.entries + 1));
        firstCell += sample.cells;
    }

    const Storage storage =
        scratchFile().takes(bytesOfCounts(survey, static_cast<double>(cells.size()))) ? Storage::disk : Storage::memory;
    std::vector<CountMatrix> genes(survey.samples.size());
    std::vector<CountMatrix> antibodies(survey.samples.size());
    forEachWeighted(weights, task, [&](std::size_t i, const Task& own) {
        CellValues values = readSample(survey.samples[i], wanted[i], survey.genes.count(),
                                       static_cast<int>(survey.antibodies.size()), own, storage);
        genes[i] = std::move(values.genes);
        antibodies[i] = std::move(values.antibodies);
    });
    return {CountMatrix::stack(genes), CountMatrix::stack(antibodies)};
}

CountMatrix readCounts(const Survey& survey, std::span<const int> cells, const Task& task) {
    return readValues(survey, cells, task).genes;
}

}  // namespace cellproof
