#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cellproof {

struct NamedBytes {
    std::string name;  // A path, in UTF-8.
    std::string content;
};

std::vector<std::uint8_t> zipOf(std::span<const NamedBytes> files);

}  // namespace cellproof
