#pragma once

#include "io/input.hpp"

namespace cellproof {

/// A few hundred deeply sequenced, simulated mouse brain cells: similar neuron subtypes of uneven size, and glia.
/// Each subtype is a sample.
Survey simulatedNeurons();

}  // namespace cellproof
