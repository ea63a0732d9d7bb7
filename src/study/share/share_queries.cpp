#include "study/share/share_queries.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/share/recorder.hpp"
#include "study/share/redaction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/markers.hpp"
#include "study/stages/scores.hpp"
#include "study/state.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr std::size_t firstMarkers = 5;      // Of each group: these come before the sweeps' partitions.
constexpr std::size_t roomForState = 30000;  // What is added after the budget is spent, besides the state itself.
constexpr const char* sharedFiles[] = {"report.html", "methods.txt", "analysis.py", "markers.csv",
                                       "scores.csv",  "genes.txt",   "plan.json",   "freeze.json"};

/// One state of the page. An exercise has a second one, for after the key is opened.
struct SharedScene {
    Study study;
    std::string prefix;
    Json state;
    bool mayHaveScript = true;  // It lists each cell's batch.
};

SharedScene sceneOf(const Study& study, const std::string& prefix, const RedactedStudy& redacted) {
    Json state = stateOf(study);
    state["input"].erase("design");
    Json& summary = state["summary"];
    for (const std::string& column : redacted.withheldColumns) {
        const auto withheld = [&](const Json& item) {
            return item.value("name", "") == column || item.value("query", "") == "number/" + column;
        };
        for (Json* list : {&summary["annotations"], &summary["colourings"], &state["input"]["columns"]}) {
            if (list->is_array()) std::erase_if(list->get_ref<Json::array_t&>(), withheld);
        }
    }
    const Json& batch = study.plan().at("/batches/column");
    return {study, prefix, std::move(state), batch.is_null() || !redacted.withheldColumns.contains(batch)};
}

std::vector<SharedScene> scenesOf(const RedactedStudy& redacted) {
    std::vector<SharedScene> scenes{sceneOf(redacted.study, "", redacted)};
    if (!redacted.study.sealed()) return scenes;
    Study opened = redacted.study;
    opened.openKey();
    opened.store(Scores::stage, Scores::stage.run(opened, Task()), 0);
    scenes.push_back(sceneOf(opened, "opened/", redacted));
    return scenes;
}

std::vector<std::string> fieldOfEach(const Json& summary, const char* list, const char* field) {
    std::vector<std::string> texts;
    for (const Json& item : summary.value(list, Json::array())) texts.push_back(item.at(field));
    return texts;
}

/// What differs before and after the key is opened.
void recordScene(Recorder& recorder, const SharedScene& scene) {
    const auto record = [&](const std::string& query) { recorder.record(scene.study, query, scene.prefix + query); };
    const Json& summary = scene.state.at("summary");
    record("report");
    for (const std::string file : sharedFiles) {
        if (file != "analysis.py" || scene.mayHaveScript) record("file/" + file);
    }
    for (const std::string& key : fieldOfEach(summary, "keys", "name")) {
        record("key/" + key);
        for (const NamedPartition& named : scene.study.reportedPartitions()) record("table/" + named.name + "/" + key);
    }
    for (const std::string& column : fieldOfEach(summary, "annotations", "name")) {
        if (recorder.has("levels/" + column)) continue;
        record("levels/" + column);
        if (!scene.prefix.empty()) record("column/" + column);
    }
}

void recordEssentials(Recorder& recorder, const Study& study, const Json& summary) {
    for (const char* query : {"partitions", "panel", "tree/kmeans", "tree/leiden", "map/pca"}) recorder.record(query);
    for (const std::string& map : fieldOfEach(summary, "maps", "query")) recorder.record(map);
    for (const NamedPartition& named : study.reportedPartitions()) {
        for (const char* topic : {"partition/", "markers/", "names/"}) recorder.record(topic + named.name);
    }
    // The reader needs the totals to turn counts into expression.
    recorder.record("measure/total");
    const Genes& genes = study.survey().genes;
    std::vector<std::string> names;
    for (int gene = 0; gene < genes.count(); ++gene) names.push_back(study.get<Colours>().geneName(genes, gene));
    recorder.recordText("gene_names", jsonText({{"names", names}, {"ids", genes.ids}}));
}

void recordColourings(Recorder& recorder, const Study& study, const Json& summary) {
    for (const NamedPartition& named : study.partitions()) recorder.recordIfRoom("partition/" + named.name);
    for (const std::string& name : fieldOfEach(summary, "annotations", "name")) recorder.recordIfRoom("column/" + name);
    for (const std::string& query : fieldOfEach(summary, "colourings", "query")) recorder.recordIfRoom(query);
}

/// Every group's best marker, then every group's second, and so on.
void addMarkerGenes(std::vector<int>& genes, std::span<const MarkerTable> tables, std::size_t ranks) {
    for (std::size_t rank = 0, before = -1; rank < ranks && before != genes.size(); ++rank) {
        before = genes.size();
        for (const MarkerTable& table : tables) {
            for (const std::vector<Marker>& top : table.top) {
                if (rank < top.size()) genes.push_back(top[rank].gene);
            }
        }
    }
}

/// The gene on the author's map, the best markers of the recommended groups, and the genes behind their names.
std::vector<int> firstGenes(const Study& study, const std::string& colouring) {
    std::vector<int> genes;
    const auto addNamed = [&](std::string_view name) {
        if (const auto gene = study.get<Colours>().index.find(name)) genes.push_back(*gene);
    };
    if (const auto name = after("gene/", colouring)) addNamed(*name);
    if (const auto* markers = study.find<Markers>(); markers && markers->tableOf.contains("recommended")) {
        addMarkerGenes(genes, {&markers->tables[markers->tableOf.at("recommended")], 1}, firstMarkers);
    }
    if (const Answer answer = answerQuery(study, "names/recommended"); std::holds_alternative<std::string>(answer)) {
        const Json names = Json::parse(std::get<std::string>(answer));
        for (const Json& cluster : names.at("clusters")) {
            for (const std::string& name : fieldOfEach(cluster, "evidence", "gene")) addNamed(name);
        }
    }
    return genes;
}

std::vector<int> furtherGenes(const Study& study, bool all) {
    std::vector<int> genes;
    if (const auto* markers = study.find<Markers>()) addMarkerGenes(genes, markers->tables, SIZE_MAX);
    if (const auto* choice = study.find<GeneChoice>()) {
        genes.insert(genes.end(), choice->features.genes.begin(), choice->features.genes.end());
    }
    for (int gene = 0; all && gene < study.survey().genes.count(); ++gene) genes.push_back(gene);
    return genes;
}

Json describeContents(const RedactedStudy& redacted, const Recorder& recorder, const Json& summary, int droppedGenes) {
    const Study& study = redacted.study;
    Json contents = {"The maps, groups, findings and report of " +
                         countOf(study.get<Cells>().count(), study.input().simulated ? "simulated cell" : "cell") + ".",
                     "The expression of " + withCommas(recorder.genes()) + " of " +
                         countOf(study.survey().genes.count(), "gene") + "."};
    if (droppedGenes > 0) {
        contents.push_back("Left out to keep the file small: " + countOf(droppedGenes, "gene") +
                           ". The best markers were kept first.");
    }
    if (recorder.droppedAnswers() > 0) {
        contents.push_back("Left out to keep the file small: " + countOf(recorder.droppedAnswers(), "map colouring") +
                           ".");
    }
    contents.push_back(study.keyOpen()  ? "Each cell's label, and the scores."
                       : study.sealed() ? "A sealed key, which the reader can open."
                                        : "No labels or scores.");
    std::vector<std::string> columns = fieldOfEach(summary, "annotations", "name");
    for (const std::string& query : fieldOfEach(summary, "colourings", "query")) {
        if (const auto column = after("number/", query)) columns.emplace_back(*column);
    }
    contents.push_back(columns.empty() ? "No annotations." : "Annotations: " + listOf(columns, columns.size()) + ".");
    if (const Json& selections = study.plan().at("/selections"); !selections.empty())
        contents.push_back("The cells and the description of " + countOf(std::ssize(selections), "selection") + ".");
    for (const std::string& column : redacted.usedColumns) {
        contents.push_back("The analysis used " + inQuotes(column) +
                           ", so its values may be named, but not which cell has which.");
    }
    contents.push_back(redacted.barcodes ? "Each cell's barcode and sample, in cells.csv." : "No barcodes.");
    return contents;
}

/// A colouring that was left out must not be named either.
Json recordedView(const Recorder& recorder, const Json& options) {
    const std::string colouring = options.value("colouring", "");
    const bool known = recorder.has(colouring) || colouring.starts_with("gene/");
    return {{"step", "Overview"}, {"map", options.value("map", "")}, {"colouring", known ? colouring : ""}};
}

std::string reportText(const Study& study) {
    const Answer report = answerQuery(study, "report");
    return std::holds_alternative<std::string>(report) ? std::get<std::string>(report) : "";
}

PackedBytes recordingOf(const Study& original, const Json& options) {
    const RedactedStudy redacted =
        redact(original, {options.value("barcodes", false), options.value("annotations", true),
                          options.value("columns", std::vector<std::string>()), options.value("labels", true),
                          options.value("exercise", false)});
    const Study& study = redacted.study;
    std::vector<SharedScene> scenes = scenesOf(redacted);
    const Json summary = scenes.front().state.at("summary");
    const std::string report = reportText(study);
    std::size_t reserved = report.size() + roomForState;
    for (const SharedScene& scene : scenes) reserved += Packer().text(jsonText(scene.state)).size();
    Recorder recorder(study, std::max(options.at("budget").get<std::size_t>(), reserved) - reserved);

    recordEssentials(recorder, study, summary);
    for (const SharedScene& scene : scenes) recordScene(recorder, scene);
    if (redacted.barcodes) recorder.record("file/cells.csv");
    recorder.recordGenes(firstGenes(study, options.value("colouring", "")));
    recordColourings(recorder, study, summary);
    const std::vector<int> further = furtherGenes(study, options.value("all_genes", false));
    recorder.recordGenes(further);
    std::set<int> dropped(further.begin(), further.end());
    std::erase_if(dropped, [&](int gene) { return recorder.hasGene(gene); });

    const Json contents = describeContents(redacted, recorder, summary, static_cast<int>(dropped.size()));
    for (SharedScene& scene : scenes) {
        Json& shared = scene.state["shared"];
        shared = {{"contents", contents}, {"view", recordedView(recorder, options)}};
        for (const char* file : sharedFiles) {
            if (recorder.has(scene.prefix + "file/" + file)) shared["files"].push_back(file);
        }
        if (recorder.has("file/cells.csv")) shared["files"].push_back("cells.csv");
        for (const NamedPartition& named : study.partitions()) {
            if (recorder.has("markers/" + named.name)) shared["marker_partitions"].push_back(named.name);
        }
        recorder.recordText(scene.prefix + "state", jsonText(scene.state));
    }

    const std::string cover =
        jsonText({{"title", study.input().name}, {"report", report}, {"contents", contents}}) + "\n";
    PackedBytes bytes = std::move(recorder).finish();
    bytes.insert(bytes.begin(), cover.begin(), cover.end());
    return bytes;
}

}  // namespace

Answer answerShareQuery(const Study& study, std::string_view query) {
    if (query == "share/columns") return jsonText(optionalColumns(study));
    const auto options = after("share/recording/", query);
    if (!options) return {};
    if (!study.missing().empty()) return std::string("Only a finished study can be shared. Run it first.");
    try {
        return recordingOf(study, Json::parse(*options));
    } catch (const std::bad_alloc&) {
        return std::string("The memory ran out while the page was made. Choose fewer genes, or share result.h5ad.");
    } catch (const std::exception& error) {
        return std::string("The page could not be made: ") + error.what();
    }
}

}  // namespace cellproof
