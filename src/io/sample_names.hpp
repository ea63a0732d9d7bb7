#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cellproof {

/// What the path to a sample says about it.
struct SampleOrigin {
    explicit SampleOrigin(std::string_view path);

    /// The folders, archives and prefix that a person chose, outermost first, without a pipeline's words.
    std::vector<std::string> names;
    bool isRaw = false;
    bool isFiltered = false;
};

/// A different name for each sample: the innermost of its names, with outer ones where that is not enough.
std::vector<std::string> nameSamples(std::span<const SampleOrigin> origins);

}  // namespace cellproof
