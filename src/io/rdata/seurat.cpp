#include "io/rdata/seurat.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "io/assays.hpp"
#include "io/cell_facts.hpp"
#include "io/limits.hpp"
#include "io/rdata/frame.hpp"
#include "io/rdata/layers.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

/// Seurat 5 keeps the names apart from its layers, in a table of which layer has which.
class Membership {
public:
    Membership(const Object& map, Document& document) {
        const Object::Named& dimnames = map.slot("dimnames").items;
        if (dimnames.size() != 2) throw Fault("an assay lacks the names of its cells or features");
        names = document.textsOf(*dimnames[0].second);
        layers_ = document.textsOf(*dimnames[1].second);
        if (!map.numbers || map.length() != std::ssize(names) * static_cast<std::int64_t>(layers_.size()))
            throw Fault("an assay's names do not fit its layers");
        document.checkEntries(map.length());
        Numbers::Cursor cursor(*map.numbers, document.again());
        for (std::span<const double> truths; !(truths = cursor.next()).empty();) {
            for (const double truth : truths) has_.push_back(truth == 1);
        }
    }

    /// The places in `names` of the layer's `count` cells or features.
    std::vector<int> of(const std::string& layer, std::int64_t count) const {
        const std::size_t column = std::ranges::find(layers_, layer) - layers_.begin();
        std::vector<int> places;
        for (int place = 0; column < layers_.size() && place < std::ssize(names); ++place) {
            if (has_[column * names.size() + place]) places.push_back(place);
        }
        if (std::ssize(places) != count) throw Fault("the names of the layer " + layer + " do not fit its shape");
        return places;
    }

    Texts names;

private:
    Texts layers_;
    std::vector<bool> has_;
};

/// Numbers the places that any part has, and returns them in order.
std::vector<int> renumber(std::vector<PlacedMatrix>& parts, std::vector<int> PlacedMatrix::* side, std::size_t count) {
    std::vector<int> numberOf(count, unassigned), used;
    for (const PlacedMatrix& part : parts) {
        for (const int place : part.*side) numberOf[place] = 0;
    }
    for (int place = 0; place < count; ++place) {
        if (numberOf[place] == unassigned) continue;
        numberOf[place] = static_cast<int>(used.size());
        used.push_back(place);
    }
    for (PlacedMatrix& part : parts) part.*side = selectFrom(numberOf, part.*side);
    return used;
}

/// "counts.ctrl" and "counts.stim" are the parts of "counts".
std::vector<MatrixLayer> layersOfAssay(const Object& assay, Document& document) {
    std::vector<MatrixLayer> layers;
    Object::Named matrices = assay.slot("layers").namedItems();
    for (const char* slot : {"counts", "raw.data", "data"}) matrices.emplace_back(slot, &assay.slot(slot));
    for (const auto& [title, matrix] : matrices) {
        const std::string name(title);
        if (name.starts_with("scale.data") || !isUtf8Text(name) || featuresOf(*matrix, document) == 0) continue;
        const std::string stem = name.substr(0, name.find('.'));
        const bool isPart = (stem == "counts" || stem == "data") && !assay.slot("layers").item(stem);
        const std::string whole = isPart ? stem : name == "raw.data" ? "counts" : name;
        auto layer = std::ranges::find(layers, whole, &MatrixLayer::name);
        if (layer == layers.end()) layer = layers.insert(layer, {whole});
        layer->parts.push_back({name, matrix});
    }
    return layers;
}

void attachLayers(std::vector<PlacedMatrix> parts, const Object& assay, Document& document, SampleContents& sample) {
    const Membership cells(assay.slot("cells"), document), features(assay.slot("features"), document);
    std::vector<bool> isTaken(cells.names.size());
    for (PlacedMatrix& part : parts) {
        part.cellOf = cells.of(part.name, part.matrix.columns);
        part.featureOf = features.of(part.name, part.matrix.rows);
        for (const int cell : part.cellOf) {
            if (isTaken[cell]) {
                throw InputError(document.file().name + " has the cell " + cells.names[cell] + " in " + part.name +
                                 " and in another layer of the same kind, as when one holds antibodies. Give each kind "
                                 "of feature an assay of its own.");
            }
            isTaken[cell] = true;
        }
    }
    sample.barcodes = selectFrom(cells.names, renumber(parts, &PlacedMatrix::cellOf, cells.names.size()));
    nameUnnamedCells(sample, document.file().name);
    const std::vector<int> used = renumber(parts, &PlacedMatrix::featureOf, features.names.size());
    limits::check(limits::genes, std::ssize(used), document.file().name);
    Frame(assay.slot("meta.data"), document).describeFeatures(features.names, sample);
    sample.features = {selectFrom(sample.features.ids, used), selectFrom(sample.features.symbols, used)};
    if (!sample.featureTypes.empty()) sample.featureTypes = selectFrom(sample.featureTypes, used);
    sample.source = sourceOf(document.file(), std::move(parts));
}

/// `kept` names the cells of Seurat 2, whose counts also have those that were filtered out.
SampleContents openSeuratAssay(const Object& assay, const Object& kept, Document& document, const Choices& choices) {
    SampleContents sample{.format = "Seurat", .mayBeAnalysed = true};
    std::vector<PlacedMatrix> parts = chooseMatrices(layersOfAssay(assay, document), document, choices, sample);
    if (assay.slot("layers")) {
        attachLayers(std::move(parts), assay, document, sample);
        return sample;
    }
    const Matrix& matrix = parts[0].matrix;
    const Texts cells = namesOrNone(*matrix.columnNames, matrix.columns, document);
    const Texts features =
        attachWhole(parts[0], cells, namesOrNone(*matrix.rowNames, matrix.rows, document), document, sample);
    Frame(assay.slot("meta.features"), document).describeFeatures(features, sample);
    const Texts wanted = document.textsOf(kept);
    if (wanted.empty() || wanted == cells || std::ranges::count(rowsOfCells(wanted, cells), unassigned) > 0)
        return sample;
    sample.barcodes = wanted;
    parts[0].cellOf = rowsOfCells(cells, wanted);
    parts[0].featureOf = allPlaces(features.size());
    sample.source = sourceOf(document.file(), std::move(parts));
    return sample;
}

std::int64_t featuresOfAssay(const Object& assay, Document& document) {
    const std::vector<MatrixLayer> layers = layersOfAssay(assay, document);
    if (layers.empty()) return 0;
    const Object::Named& listed = assay.slot("features").slot("dimnames").items;
    return listed.empty() ? featuresOf(*layers[0].parts[0].matrix, document)
                          : std::max<std::int64_t>(1, listed[0].second->length());
}

void addIdentities(const Object& identities, Document& document, SampleContents& sample) {
    const Texts cells = namesOrNone(identities.slot("names"), identities.length(), document);
    if (cells.empty()) return;
    addColumn(sample, document.file().name, rowsOfCells(sample.barcodes, cells), [&] {
        Annotation column = annotationOf(identitiesColumn, identities, document);
        if (column.cells() != std::ssize(cells)) throw Fault("its identities do not fit its cells");
        return column;
    });
    dropIdleIdentities(sample);
}

bool isSeuratAssay(const Object& object) {
    return object.slot("raw.data") || (object.slot("key") && (object.slot("layers") || object.slot("data")));
}

}  // namespace

bool isSeurat(const Object& object) {
    return object.type == Type::s4 && (object.slot("active.assay") || object.is("seurat") || isSeuratAssay(object));
}

SampleContents openSeurat(const Object& object, Document& document, const Choices& choices) {
    // Seurat 2 is its own RNA assay.
    const bool isOld = !object.slot("assays");
    Object::Named listed = object.slot(isOld ? "assay" : "assays").namedItems();
    if (isOld) listed.emplace_back("RNA", &object);
    std::vector<Assay> assays;
    for (const auto& [name, assay] : listed) {
        if (!isUtf8Text(std::string(name))) throw Fault("the name of an assay is not UTF-8 text");
        assays.push_back(
            {std::string(name), featuresOfAssay(*assay, document), [&, own = assay](const Choices& chosen) {
                 return openSeuratAssay(*own, object.slot("cell.names"), document, chosen);
             }});
    }
    SampleContents sample = openAssays(std::move(assays), document.file().name, choices);
    if (!object.slot("key")) Frame(object.slot("meta.data"), document).describeCells(sample);
    addIdentities(object.slot(isOld ? "ident" : "active.ident"), document, sample);
    for (const auto& [name, reduction] : object.slot(isOld ? "dr" : "reductions").namedItems())
        addEmbedding(std::string(name), reduction->slot("cell.embeddings"), document, sample);
    return sample;
}

}  // namespace cellproof::rdata
