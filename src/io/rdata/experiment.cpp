#include "io/rdata/experiment.hpp"

#include "io/assays.hpp"
#include "io/rdata/frame.hpp"
#include "io/rdata/layers.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

/// Bioconductor's lists and data frames keep their items in a slot.
Object::Named itemsOfList(const Object& list) {
    return (list.type == Type::s4 ? list.slot("listData") : list).namedItems();
}

std::vector<MatrixLayer> layersOfExperiment(const Object& experiment, Document& document) {
    const Object& holder = experiment.slot("assays");
    // Before Bioconductor 3.10, they lay in an environment.
    const Object& variables = holder.slot(".xData");
    const Object& list = holder.slot("data")         ? holder.slot("data")
                         : variables.item(".->data") ? variables.item(".->data")
                                                     : variables.item("data");
    std::vector<MatrixLayer> layers;
    for (const auto& [title, matrix] : itemsOfList(list)) {
        const bool isTitled = !title.empty() && isUtf8Text(std::string(title));
        const std::string name = isTitled ? std::string(title) : std::to_string(layers.size() + 1);
        if (featuresOf(*matrix, document) > 0) layers.push_back({name, {{name, matrix}}});
    }
    return layers;
}

/// `cells` are those of the main experiment.
SampleContents openOneExperiment(const Object& experiment, const Frame& cells, Document& document,
                                 const Choices& choices) {
    SampleContents sample{.format = "SingleCellExperiment", .mayBeAnalysed = true};
    const PlacedMatrix placed = chooseMatrices(layersOfExperiment(experiment, document), document, choices, sample)[0];
    const Matrix& matrix = placed.matrix;
    if (matrix.columns != cells.rows()) throw Fault(placed.name + " does not fit its cells");
    Texts barcodes = cells.rowNames();
    // As DropletUtils leaves them.
    const std::size_t column = std::ranges::find(cells.titles(), "Barcode") - cells.titles().begin();
    if (barcodes.empty() && column < cells.titles().size()) barcodes = cells.texts(column);
    if (barcodes.empty()) barcodes = namesOrNone(*matrix.columnNames, matrix.columns, document);
    const Object& ranges = experiment.slot("rowRanges");
    Texts features;
    for (const Object* names : {&ranges.slot("partitioning").slot("NAMES"), &ranges.slot("ranges").slot("NAMES"),
                                &experiment.slot("NAMES"), matrix.rowNames}) {
        if (features.empty()) features = namesOrNone(*names, matrix.rows, document);
    }
    features = attachWhole(placed, std::move(barcodes), std::move(features), document, sample);
    Frame((ranges ? ranges : experiment).slot("elementMetadata"), document).describeFeatures(features, sample);
    return sample;
}

}  // namespace

bool isExperiment(const Object& object) {
    return object.type == Type::s4 && object.slot("assays") && object.slot("colData");
}

SampleContents openExperiment(const Object& object, Document& document, const Choices& choices) {
    const Frame cells(object.slot("colData"), document);
    const Object& internal = object.slot("int_colData").slot("listData");
    const auto mainName = object.slot("int_metadata").item("mainExpName").words();
    Object::Named experiments{{mainName.empty() ? "main" : mainName[0], &object}};
    for (const auto& [name, holder] : itemsOfList(internal.item("altExps")))
        experiments.emplace_back(name, &holder->slot("se"));
    std::vector<Assay> assays;
    for (const auto& [name, experiment] : experiments) {
        if (!isUtf8Text(std::string(name))) throw Fault("the name of an experiment is not UTF-8 text");
        const std::vector<MatrixLayer> layers = layersOfExperiment(*experiment, document);
        assays.push_back({std::string(name), layers.empty() ? 0 : featuresOf(*layers[0].parts[0].matrix, document),
                          [&, own = experiment](const Choices& chosen) {
                              return openOneExperiment(*own, cells, document, chosen);
                          }});
    }
    SampleContents sample = openAssays(std::move(assays), document.file().name, choices);
    cells.describeCells(sample);
    for (const Object* list : {&internal.item("reducedDims"), &object.slot("reducedDims")}) {
        for (const auto& [name, embedding] : itemsOfList(*list))
            addEmbedding(std::string(name), *embedding, document, sample);
    }
    return sample;
}

}  // namespace cellproof::rdata
