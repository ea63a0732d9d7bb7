#include "io/input.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/cell_ranger.hpp"
#include "io/count_tables.hpp"
#include "io/file_names.hpp"
#include "io/foreign_files.hpp"
#include "io/format.hpp"
#include "io/hdf5/hdf5_formats.hpp"
#include "io/label_table.hpp"
#include "io/pooling.hpp"
#include "io/sample_names.hpp"
#include "io/weighted_loop.hpp"

namespace cellproof {
namespace {

/// In the order in which they may claim files.
constexpr std::array<Format, 3> formats{findCellRangerSamples, findHdf5Samples, findCountTables};

using Files = std::vector<const StoredFile*>;
using Notes = std::vector<std::string>;

/// Takes the files of each candidate out of `unclaimed`.
std::vector<Candidate> findCandidates(Files& unclaimed) {
    std::vector<Candidate> candidates;
    for (const Format format : formats) {
        for (Candidate& candidate : format(unclaimed)) {
            for (const StoredFile* file : candidate.files) std::erase(unclaimed, file);
            candidates.push_back(std::move(candidate));
        }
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
std::vector<NamedSample> openSamples(std::span<const Candidate> candidates, Notes& notes, const Task& task) {
    std::vector<SampleContents> contents(candidates.size());
    // One thread is faster than two here: the work is allocation, which takes a lock.
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        contents[i] = candidates[i].open({}, task.quiet());
        task.report(static_cast<double>(i + 1) / static_cast<double>(candidates.size()));
    }

    std::vector<NamedSample> samples;
    std::vector<SampleOrigin> origins;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        SampleOrigin origin(candidates[i].origin);
        const auto isSame = [&](std::size_t other) {
            const SampleContents& known = samples[other].contents;
            return origins[other].names == origin.names && known.entries == contents[i].entries &&
                   known.barcodes == contents[i].barcodes && known.features == contents[i].features;
        };
        std::size_t twin = 0;
        while (twin < samples.size() && !isSame(twin)) ++twin;
        const std::string& file = candidates[i].files[0]->name;
        if (twin < samples.size()) {
            notes.push_back(file + " is left out: it has the name, cells, genes and size of " + samples[twin].file +
                            ".");
        } else {
            samples.push_back({.file = file, .contents = std::move(contents[i])});
            origins.push_back(std::move(origin));
        }
    }
    std::vector<std::string> names = nameSamples(origins);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].name = std::move(names[i]);
    return samples;
}

/// A folder may hold any table, so one that does not fit is no reason to refuse the matrix.
void joinOtherFiles(const Files& files, Survey& survey, const Task& task) {
    std::vector<std::string> unused;
    for (const StoredFile* file : files) {
        if (!FileName(file->name).isTable()) {
            unused.push_back(file->name);
            continue;
        }
        try {
            joinLabelTable(*file, survey, task.quiet());
        } catch (const InputError& error) {
            survey.notes.push_back(std::string("Not used as labels: ") + error.what());
        }
    }
    if (!unused.empty()) survey.notes.push_back("Left out, as neither a matrix nor labels: " + listOf(unused) + ".");
}

}  // namespace

Survey surveyInput(std::span<const InputFile> files, const Task& task) {
    const std::vector<StoredFile> stored = listFiles(files, task.part(0, 0.7));
    Files unclaimed;
    for (const StoredFile& file : stored) unclaimed.push_back(&file);
    std::vector<Candidate> candidates = findCandidates(unclaimed);
    if (candidates.empty()) failWithoutMatrix(stored);

    Notes notes;
    preferFiltered(candidates, notes);
    Survey survey = poolSamples(openSamples(candidates, notes, task.part(0.7, 0.9)));
    survey.notes.insert(survey.notes.begin(), notes.begin(), notes.end());
    joinOtherFiles(unclaimed, survey, task);
    task.report(1);
    return survey;
}

std::vector<std::string> addLabelTable(const InputFile& file, Survey& survey, const Task& task) {
    if (const std::string extension = FileName(file.name).extension; extension == "xlsx" || extension == "xls") {
        throw InputError(file.name + " is an Excel workbook. Save the sheet of labels as \"CSV UTF-8\".");
    }
    const std::vector<StoredFile> stored = listFiles({&file, 1}, task.quiet());
    if (stored.size() != 1) {
        throw InputError(file.name + " holds " + countOf(stored.size(), "visible file") +
                         ". Give the label table by itself, as CSV or TSV.");
    }
    return joinLabelTable(stored[0], survey, task);
}

CountMatrix readCounts(const Survey& survey, std::span<const int> cells, const Task& task) {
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

    std::vector<CountMatrix> parts(survey.samples.size());
    forEachWeighted(weights, task, [&](std::size_t i, const Task& own) {
        const SampleSurvey& sample = survey.samples[i];
        CountSink sink(wanted[i], sample.cells, sample.geneOfFeature, survey.genes.count());
        if (!wanted[i].empty()) sample.source->read(sink, own);
        parts[i] = std::move(sink).finish();
    });
    return CountMatrix::stack(parts);
}

}  // namespace cellproof
