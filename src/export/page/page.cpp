#include "export/export.hpp"
#include "export/page/recorder.hpp"
#include "export/page/redaction.hpp"
#include "plots/files.hpp"

namespace cellproof {
namespace {

constexpr std::size_t roomForState = 30000;  // What is added after the budget is spent, besides the state itself.

/// One state of the page. An exercise has a second one, for after the key is opened.
struct Scene {
    Study study;
    std::string prefix;
    model::State state;
};

Scene sceneOf(const Study& study, const std::string& prefix, const RedactedStudy& redacted) {
    model::State state = stateOf(study);
    state.input->design.reset();
    for (const std::string& column : redacted.withheldColumns) {
        const auto withheld = [&](const auto& item) { return item.name == column; };
        std::erase_if(state.summary.annotations, withheld);
        std::erase_if(state.input->columns, withheld);
        std::erase_if(state.summary.colourings,
                      [&](const auto& colouring) { return colouring.query == "number/" + column; });
    }
    return {study, prefix, std::move(state)};
}

std::vector<Scene> scenesOf(const RedactedStudy& redacted, const Task& task) {
    std::vector<Scene> scenes{sceneOf(redacted.study, "", redacted)};
    if (!redacted.study.seal().closed()) return scenes;
    Study opened = redacted.study;
    opened.openKey();
    for (const Stage* stage : opened.missing()) opened.finish(*stage, task);
    scenes.push_back(sceneOf(opened, "opened/", redacted));
    return scenes;
}

PageContents contentsOf(const Scene& scene) {
    PageContents contents{scene.state.summary, {"partitions", "settings"}, {"report"}};
    for (const model::Map& map : contents.summary.maps) contents.always.push_back(map.query);
    for (const auto& [name, partition] : contents.summary.partitions) contents.always.push_back("partition/" + name);
    scene.study.fill(contents);
    return contents;
}

/// What differs before and after the key is opened. Returns the files.
Texts recordScene(Recorder& recorder, const Scene& scene, const RedactedStudy& redacted) {
    const auto record = [&](const std::string& query) { recorder.record(scene.study, query, scene.prefix + query); };
    std::ranges::for_each(contentsOf(scene).byKey, record);
    for (const model::Column& column : scene.state.summary.annotations) {
        if (recorder.has("levels/" + column.name)) continue;
        record("levels/" + column.name);
        if (!scene.prefix.empty()) record("column/" + column.name);
    }
    Texts files;
    for (const Catalogue::File& file : scene.study.catalogue().files()) {
        if (file.shared && (file.name != "analysis.py" || !redacted.scriptTells)) record("file/" + file.name);
        if (recorder.has(scene.prefix + "file/" + file.name) && file.shared) files.push_back(file.name);
    }
    if (redacted.barcodes)
        recorder.record(scene.study, "cells_without_columns", "file/" + files.emplace_back("cells.csv"));
    return files;
}

void recordColourings(Recorder& recorder, const Scene& scene) {
    for (const NamedPartition& named : scene.study.partitions().all) recorder.recordIfRoom("partition/" + named.name);
    for (const model::Column& column : scene.state.summary.annotations) recorder.recordIfRoom("column/" + column.name);
    for (const model::Colouring& colouring : scene.state.summary.colourings) recorder.recordIfRoom(colouring.query);
}

/// The most useful first: the author's own, the best markers, other colourings, further markers, and then the rest.
void fillRoom(Recorder& recorder, const Scene& scene, const PageContents& page, std::string_view colouring) {
    Texts own = scene.state.presentation.genes;
    if (takeField(colouring) == "gene") own.emplace(own.begin(), colouring);
    recorder.recordGenes(scene.study.source().findGenes(own).genes);
    recorder.recordGenes(page.firstGenes);
    recordColourings(recorder, scene);
    recorder.recordGenes(page.furtherGenes);
    recorder.recordOtherGenes();
}

std::string describeGenes(int recorded, int all) {
    if (recorded == all) return "The expression of all " + countOf(all, "gene") + ".";
    return "The expression of " + withCommas(recorded) + " of " + countOf(all, "gene") +
           ": the rest would make the file too large. Plotted genes and markers were kept first.";
}

Texts describeContents(const RedactedStudy& redacted, const Recorder& recorder, const PageContents& page) {
    const Study& study = redacted.study;
    Texts contents{
        "The maps, clusters, plots and report of " + study.source().countOfCells(study.get<Cells>().count()) + ".",
        describeGenes(recorder.genes(), study.source().genes().count())};
    if (recorder.droppedAnswers() > 0) {
        contents.push_back("Left out to keep the file small: " + countOf(recorder.droppedAnswers(), "map colouring") +
                           ".");
    }
    if (study.keyOpen()) contents.emplace_back("Each cell's label, and the scores.");
    if (study.seal().closed()) contents.emplace_back("A sealed key, which the reader can open.");
    Texts columns = listFrom(page.summary.annotations, &model::Column::name);
    for (std::string_view query : page.summary.colourings | std::views::transform(&model::Colouring::query)) {
        if (takeField(query) == "number") columns.emplace_back(query);
    }
    contents.push_back(columns.empty() ? "No annotations." : "Annotations: " + listOf(columns, columns.size()) + ".");
    appendAll(contents, page.disclosed);
    for (const std::string& column : redacted.usedColumns) {
        contents.push_back("The analysis used " + inQuotes(column) +
                           ", so its values may be named, but not which cell has which.");
    }
    contents.push_back(redacted.barcodes ? "Each cell's barcode and sample, in cells.csv." : "No barcodes.");
    return contents;
}

PackedBytes recordingOf(const Study& original, const Disclosure& options, const Task& task) {
    const RedactedStudy redacted = redact(original, options);
    const Study& study = redacted.study;
    const Source source = study.source();
    std::vector<Scene> scenes = scenesOf(redacted, task);
    const std::string report = reportFragment(study);
    std::size_t reserved = report.size() + roomForState;
    for (const Scene& scene : scenes) reserved += Packer().text(answerOf(scene.state)).size();

    Recorder recorder(study, std::max(options.budget, reserved) - reserved, task);
    PageContents page = contentsOf(scenes.front());
    for (const std::string& query : page.always) recorder.record(query);
    const Texts names = listFrom(allPlaces(source.genes().count()), [&](int gene) { return source.geneName(gene); });
    recorder.recordText("gene_names", jsonText({{"names", names}, {"ids", source.genes().ids}}));
    for (Scene& scene : scenes) scene.state.shared.emplace().files = recordScene(recorder, scene, redacted);

    fillRoom(recorder, scenes.front(), page, options.view.colouring);

    const Texts contents = describeContents(redacted, recorder, page);
    // What was left out must not be named either.
    model::Shared::View view = options.view;
    if (!view.colouring.starts_with("gene/") && !recorder.has(view.colouring)) view.colouring.clear();
    if (!recorder.has(view.map)) view.map.clear();
    for (Scene& scene : scenes) {
        scene.state.shared = model::Shared{contents, view, scene.state.shared->files};
        recorder.recordText(scene.prefix + "state", answerOf(scene.state));
    }
    const std::string cover = jsonText({{"title", titleOf(study)},
                                        {"name", plots::downloadStem(scenes.front().state, "result") + ".html"},
                                        {"report", report},
                                        {"contents", contents},
                                        {"whole", recorder.genes() == source.genes().count()}}) +
                              "\n";
    PackedBytes bytes = std::move(recorder).finish();
    bytes.insert(bytes.begin(), cover.begin(), cover.end());
    return bytes;
}

/// A text is a refusal.
Answer recordingOrRefusal(const Study& study, const std::string& options, const Task& task) {
    if (!study.missing().empty()) return std::string("Only a finished study can be shared. Run it first.");
    try {
        return recordingOf(study, fromJson<Disclosure>(Json::parse(options)), task);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        return std::string("The memory ran out while the page was made. Keep it under 20 MB, or share the result.");
    } catch (const std::exception& error) {
        return std::string("The page could not be made: ") + error.what();
    }
}

/// Of the study as it is now: a key that is opened while the job waits must not get in.
Answer answerRecording(std::string_view options, const Study& study, const Source& /*open*/, const Cells* cells) {
    const auto record = [study, options = std::string(options)](const Study& /*later*/, const Task& task) {
        return recordingOrRefusal(study, options, task);
    };
    return cells != nullptr ? Deferred{cells->serial, record, false} : record(study, Task());
}

}  // namespace

void addSharing(Catalogue& catalogue) {
    catalogue.query("share/columns", [](const Study& study, const Source& /*open*/) { return optionalColumns(study); });
    catalogue.query("share/recording/", answerRecording);
}

}  // namespace cellproof
