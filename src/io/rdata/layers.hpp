#pragma once

#include "io/rdata/matrix.hpp"

// What Seurat objects and SingleCellExperiments have in common.

namespace cellproof::rdata {

/// The matrices that together hold one kind of values for the cells: several, where Seurat has split a layer.
struct MatrixLayer {
    struct Part {
        std::string name;
        const Object* matrix = nullptr;
    };
    std::string name;
    std::vector<Part> parts;
};

/// Makes the guess "layer", and gives its matrices, each still without its cells and features.
std::vector<PlacedMatrix> chooseMatrices(std::span<const MatrixLayer> layers, Document& document,
                                         const Choices& choices, SampleContents& sample);

/// None if it is empty. One that cannot be read counts as having one, so that its refusal reaches the user.
std::int64_t featuresOf(const Object& matrix, Document& document);

/// `count` names. Empty if the object has not that many.
Texts namesOrNone(const Object& names, std::int64_t count, Document& document);

/// Makes the whole matrix the sample's source. Where there are no names, cells and features are numbered.
/// Returns the names of the features.
Texts attachWhole(PlacedMatrix placed, Texts cells, Texts features, Document& document, SampleContents& sample);

/// Adds it as a map, if it has two columns. Its rows are the cells that it names, or else the sample's.
void addEmbedding(const std::string& name, const Object& embedding, Document& document, SampleContents& sample);

}  // namespace cellproof::rdata
