#include "io/file_names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cellproof {

std::string_view withoutCompression(std::string_view name) {
    for (const std::string_view ending : {".gz", ".bgz", ".bz2", ".xz", ".zst", ".zstd"}) {
        if (lowerCase(name).ends_with(ending)) return withoutCompression(name.substr(0, name.size() - ending.size()));
    }
    return name;
}

FileName::FileName(std::string_view name) : folder(name.substr(0, name.rfind('/') + 1)) {
    name.remove_prefix(folder.size());
    name = withoutCompression(name);
    const std::size_t dot = name.rfind('.');
    stem = name.substr(0, dot);
    if (dot != std::string_view::npos) extension = lowerCase(name.substr(dot + 1));
}

std::vector<std::string> partsOfPath(std::string_view path) {
    std::vector<std::string> parts;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        if (!part.empty() && part != "." && part != "..") parts.emplace_back(part);
        path.remove_prefix(std::min(path.size(), part.size() + 1));
    }
    return parts;
}

std::string withoutSeparators(std::string_view text) {
    constexpr std::string_view separators = "_-. ";
    text = text.substr(0, text.find_last_not_of(separators) + 1);
    return std::string(text.substr(std::min(text.size(), text.find_first_not_of(separators))));
}

}  // namespace cellproof
