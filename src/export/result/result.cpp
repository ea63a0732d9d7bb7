#include "export/result/result.hpp"

#include "export/work/work.hpp"
#include "io/hdf5/file.hpp"
#include "io/store/array.hpp"
#include "study/cluster_graph.hpp"
#include "study/frames.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

void writeFrame(const hdf5::Writer& parent, const std::string& name, const Frame& frame) {
    const Texts index =
        listFrom(allPlaces(std::get<Texts>(frame.begin()->second).size()), [](int row) { return std::to_string(row); });
    const hdf5::Writer group =
        parent.frame(name, index, listFrom(frame, [](const auto& column) { return column.first; }));
    for (const auto& [title, column] : frame) {
        if (const auto* texts = std::get_if<Texts>(&column))
            group.texts(title, *texts);
        else
            group.numbers(title, std::get<std::vector<double>>(column));
    }
}

/// As Scanpy's `tl.paga` leaves it, so that `pl.paga` draws it.
void writeClusterGraph(const hdf5::Writer& uns, const Study& study, const Task& task) {
    ClusterGraph graph;
    study.fill(graph);
    if (graph.partition.empty()) return;
    uns.numbers(graph.partition + "_sizes", graph.sizes);
    const hdf5::Writer paga = uns.dictionary("paga");
    paga.text("groups", graph.partition);
    paga.sparse("connectivities", graph.edges, task);
    paga.sparse("connectivities_tree", graph.tree, task);
}

void writeUns(const hdf5::Writer& uns, const Study& study, const StoredInput& input, const Task& task) {
    for (const auto& [name, arrays] : input.tables.unstructured) {
        const hdf5::Writer group = uns.dictionary(name);
        for (const Tables::Numbers& array : arrays) group.numbers(array.name, array.values);
    }
    Frames frames;
    study.fill(frames);
    for (const auto& [name, frame] : frames.named) writeFrame(uns, name, frame);
    writeClusterGraph(uns, study, task);
}

void writeOwnUns(const hdf5::Writer& own, const Study& study, const StoredInput& input, const Task& task) {
    own.integer("version", hdf5::resultVersion);
    own.text("name", study.source().name());
    own.integer("simulated", study.source().simulated() ? 1 : 0);
    own.text("plan", jsonText(study.plan().json()));
    own.text("summary", answerOf(input.summary));
    if (study.frozen()) own.text("freeze", jsonText(study.frozen()->content));
    hdf5::writeSurvey(own.dictionary("input"), input, task);
}

}  // namespace

void requireRoomForResult(const Study& study, const Json& command, const std::string& name) {
    if (!study.complete()) throw InputError("There is no " + name + " yet. Finish the study first.");
    const double bytes = 8.0 * static_cast<double>(study.get<Loaded>().counts.nonzeros());
    if (bytes <= command.value("most_bytes", bytes)) return;
    throw InputError(name + " would take about " + decimal(bytes / 1e9, 1) +
                     " GB, which is more than a page can hold. Save the plan, and give it to “cellproof run”.");
}

void writeResult(Study& study, const Json& command, const Task& task) {
    requireRoomForResult(study, command, "result.h5ad");
    const Json& file = command.at("file");
    const hdf5::Packing packing = hdf5::packingFor(study.get<Cells>().counts);
    hdf5::writeFile({file.at("path"), file.at("name")}, packing, [&](const hdf5::Writer& root) {
        const hdf5::Writer uns = root.dictionary("uns"), own = uns.dictionary("cellproof");
        // First, so that the records and the tables are not in memory together.
        writeWork(own.dictionary("work"), study);
        const StoredInput input(study);
        writeScanpyTables(root, study, input, task);
        writeUns(uns, study, input, task.quiet());
        writeOwnUns(own, study, input, task.part(0, 0.2));
        root.sparse("X", input.kept, task.part(0.2, 1));
    });
}

bool isResult(const Input& input) {
    return input.survey.earlier && input.survey.earlier->result;
}

void reopenResult(Study& study, const Task& task) {
    Input input = Unsealed::input(study);
    const StoredFile file = *input.survey.earlier->result;
    Json work;
    hdf5::readFile(file, hdf5::Length::trusted, task, [&](const store::Node& root) {
        const store::Node own = root.child("uns/cellproof");
        input.name = store::Array(own.child("name")).text();
        input.simulated = store::Array(own.child("simulated")).integer() != 0;
        work = readWork(own.child("work"));
        if (work["version"] == 1) work["summary"] = parseJson(store::Array(own.child("summary")).text(), file.name);
    });
    // The stored counts are what the plan's choices gave, and the files that they applied to are not here.
    const Choices asked =
        std::exchange(input.choices, study.plan().fromStored(work["plan"]).at("/read").get<Choices>());
    if (!asked.empty() && asked != input.choices) refuseReadingChoices(file.name);
    study = Study(study.catalogue());
    study.setInput(std::move(input));
    try {
        if (restoreWork(study, std::move(work), task) == Restored::onOtherCounts) {
            throw InputError(
                "Its counts have changed since it was saved. To open it without its study, delete "
                "uns[\"cellproof\"] in AnnData.");
        }
    } catch (const InputError& refusal) {
        throw InputError(file.name + " cannot be reopened. " + refusal.what());
    }
    hdf5::readFile(file, hdf5::Length::trusted, task.quiet(),
                   [&](const store::Node& root) { takeAdditions(root, file.name, study); });
}

void refuseReadingChoices(const std::string& result) {
    throw InputError(result + " comes from a saved result, so it takes no reading choices. Open the original files.");
}

}  // namespace cellproof
