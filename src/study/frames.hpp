#pragma once

#include <variant>

#include "model/json.hpp"

namespace cellproof {

/// A table of results, by column. The first column holds texts.
using Frame = Named<std::variant<Texts, std::vector<double>>>;

/// What features add as data frames to the `uns` of result.h5ad.
struct Frames {
    Named<Frame> named;
};

}  // namespace cellproof
