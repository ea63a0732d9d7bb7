#include "markers/atlas.hpp"

#include "markers/knowledge_table.hpp"

namespace cellproof {
namespace {

Atlas::Type readType(std::string_view row) {
    Atlas::Type type{std::string(takeUntil(row, '\t')), takeNumber(row, '\t')};
    for (std::string_view tissues = takeUntil(row, '\t'); !tissues.empty();)
        type.tissues.emplace_back(takeUntil(tissues, ' '));
    type.pointsToThem = takeNumber(row, '\t') == 1;
    type.inherits = takeNumber(row, '\t') == 1;
    type.graded = takeNumber(row, '\t') == 1;
    for (std::vector<Atlas::Marker>& markers : type.markers) {
        std::string_view words = takeUntil(row, '\t');
        const auto hundredths = [&] { return static_cast<float>(takeNumber(words, ' ')) / 100; };
        while (!words.empty()) markers.push_back({takeNumber(words, ' '), hundredths(), hundredths(), hundredths()});
    }
    return type;
}

}  // namespace

Atlas Atlas::read(std::string_view table) {
    Atlas atlas;
    while (!table.empty()) {
        std::string_view row = takeUntil(table, '\n');
        const auto number = [&] { return takeNumber(row, '\t'); };
        if (const std::string_view kind = takeUntil(row, '\t'); kind == "type") {
            atlas.types.push_back(readType(row));
            atlas.types.at(atlas.types.back().parent).children.push_back(static_cast<int>(atlas.types.size()) - 1);
        } else if (kind == "profile") {
            atlas.profiles.push_back({number(), static_cast<Species>(number())});
        } else {
            atlas.genes.push_back(
                {number(), {static_cast<float>(number()), static_cast<float>(number())}, std::string(row)});
        }
    }
    return atlas;
}

std::vector<int> Atlas::lineage(int type) const {
    std::vector<int> path;
    for (; type != root; type = types[type].parent) path.insert(path.begin(), type);
    return path;
}

}  // namespace cellproof
