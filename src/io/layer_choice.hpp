#pragma once

#include <functional>

#include "io/format.hpp"

namespace cellproof {

/// A look at a matrix that is too large to read for that.
struct ValueSample {
    std::vector<float> nonZeros;
    std::int64_t entries = 0;  // Of the whole matrix; an estimate if it is dense.
    std::int64_t cells = 0;
    std::int64_t features = 0;
};

/// One of the matrices that a file has for the same cells.
struct LayerOffer {
    std::string name;                     // For people.
    std::function<ValueSample()> sample;  // Throws Fault if the matrix cannot be read.
    bool isMain = false;                  // The one that the file's author analysed.
};

/// Makes the guess "layer": the place of the most count-like that holds the whole expression.
/// Sets the sample's entries, and refuses scaled values.
std::size_t chooseLayer(std::span<const LayerOffer> layers, const std::string& fileName, const Choices& choices,
                        SampleContents& sample);

}  // namespace cellproof
