#pragma once

#include <functional>

#include "io/hdf5/stored_matrix.hpp"

namespace cellproof::hdf5 {

/// One of the matrices that a file has for the same cells.
struct Layer {
    std::string name;  // For people.
    std::string path;
};

/// `main`, `raw` and the contents of the group "layers", where they exist, with the likeliest to hold counts first.
std::vector<Layer> listLayers(const Node& root, const std::string& main, const std::string& raw = "");

/// Makes the guess "layer": the most count-like that holds the whole expression.
/// Sets the sample's entries, and refuses scaled values.
StoredMatrix chooseLayer(const Node& root, const std::vector<Layer>& layers,
                         const std::function<StoredMatrix(Node)>& describe, const std::string& fileName,
                         const Choices& choices, SampleContents& sample);

}  // namespace cellproof::hdf5
