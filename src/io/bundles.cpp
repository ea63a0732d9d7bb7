#include "io/bundles.hpp"

#include <algorithm>
#include <set>

#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

/// With its slash. Nothing unless the file marks the top of a bundle.
std::optional<std::string> bundleMarkedBy(const std::string& name) {
    for (const std::string& mark : {std::string(".zgroup"), std::string("zarr.json"), workbookIndex}) {
        if (("/" + name).ends_with("/" + mark)) return name.substr(0, name.size() - mark.size());
    }
    return {};
}

}  // namespace

bool mayBeZarrPart(std::string_view path) {
    std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    if (isAmong(name, {".zgroup", ".zarray", ".zattrs", "zarr.json", "c"})) return true;
    if (name.starts_with("c.")) name.remove_prefix(2);
    return !name.empty() && name[0] != '.' && name.find_first_not_of("0123456789.") == std::string_view::npos;
}

std::vector<StoredFile> withBundles(std::vector<StoredFile> files) {
    std::set<std::string> folders;
    for (const StoredFile& file : files) {
        if (auto folder = bundleMarkedBy(file.name); folder && !folder->empty()) folders.insert(std::move(*folder));
    }
    std::vector<StoredFile> joined;
    for (auto file = files.begin(); file != files.end();) {
        std::size_t end = file->name.find('/');
        while (end != std::string::npos && !folders.contains(file->name.substr(0, end + 1)))
            end = file->name.find('/', end + 1);
        if (end == std::string::npos) {
            joined.push_back(std::move(*file++));
            continue;
        }
        StoredFile bundle{.path = file->path, .name = file->name.substr(0, end), .headIsAll = true};
        StoredFile::Parts parts;
        // A zip that was written to several times has the last version of a file last.
        for (; file != files.end() && file->name.starts_with(bundle.name + "/"); ++file)
            parts.insert_or_assign(file->name.substr(end + 1), *file);
        bundle.parts = std::make_shared<const StoredFile::Parts>(std::move(parts));
        joined.push_back(std::move(bundle));
    }
    return joined;
}

bool isWorkbook(const StoredFile& file) {
    return file.parts && file.parts->contains(workbookIndex);
}

bool isZarrStore(const StoredFile& file) {
    return file.parts && !isWorkbook(file);
}

}  // namespace cellproof
