#include "plots/groups.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "figure/matched_colours.hpp"

namespace cellproof::plots {
namespace {

/// "" for a cluster without a cell type.
Texts typesOfClusters(const model::Clustering& clustering) {
    Texts types = clustering.names.value_or(Texts());
    types.resize(clustering.clusters);
    std::ranges::replace(types, "unresolved", "");
    return types;
}

std::string nameOfOneCluster(int cluster, const std::string& type) {
    return type.empty() ? "Cluster " + std::to_string(cluster) : std::to_string(cluster) + " " + type;
}

std::optional<Colour> usersColour(const model::Presentation& presentation, const std::string& name) {
    const std::string* code = memberOf(presentation.colours, name);
    return code != nullptr ? colourFromCode(*code) : std::nullopt;
}

std::ptrdiff_t usersRank(const model::Presentation& presentation, const std::string& name) {
    return std::ranges::find(presentation.order, name) - presentation.order.begin();
}

/// Sorts as plain text does: each run of digits has its length in front.
std::string naturalKey(std::string_view text) {
    std::string key;
    while (!text.empty()) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
        text.remove_prefix(piece.size());
        if (digits > 0) {
            piece.remove_prefix(std::min(piece.find_first_not_of('0'), digits));
            key += {'0', static_cast<char>(std::min<std::size_t>(piece.size(), 127))};
        }
        key += piece;
    }
    return lowerCase(key);
}

/// Numbers come before other texts.
auto naturalPlace(std::string_view text) {
    const std::optional<double> number = numberSpeltBy(text);
    return std::tuple(!number, number.value_or(0), naturalKey(text), text);
}

/// `names` and `colours` are by category, and `order` lists the categories. Those of one name become one group.
Groups gatherGroups(std::string kind, std::span<const float> categoryOf, const Texts& names,
                    const std::vector<Colour>& colours, const std::vector<int>& order) {
    const auto known = [&](float category) { return category >= 0 && category < names.size(); };
    std::vector<int> cells(names.size());
    for (const float category : categoryOf) {
        if (known(category)) ++cells[static_cast<int>(category)];
    }
    Groups groups{.kind = std::move(kind), .ofCategory = std::vector<int>(names.size(), -1)};
    for (const int category : order) {
        if (cells[category] == 0) continue;
        const int group = std::ranges::find(groups.names, names[category]) - groups.names.begin();
        if (group == groups.count()) {
            groups.names.push_back(names[category]);
            groups.colours.push_back(colours[category]);
            groups.sizes.push_back(0);
        }
        groups.sizes[group] += cells[category];
        groups.ofCategory[category] = group;
    }
    groups.groupOf.reserve(categoryOf.size());
    for (const float category : categoryOf)
        groups.groupOf.push_back(known(category) ? groups.ofCategory[static_cast<int>(category)] : -1);
    groups.missing = std::ranges::count(groups.groupOf, -1);
    return groups;
}

}  // namespace

std::string leftOutWithout(int cells, const std::string& what) {
    if (cells == 0) return "";
    return countOf(cells, "cell") + " without a value for " + what + (cells == 1 ? " is" : " are") + " left out. ";
}

std::string Groups::leftOut() const {
    return leftOutWithout(missing, kind);
}

Groups clusterGroups(std::span<const float> clusterOf, const model::Clustering& clustering,
                     const model::Presentation& presentation) {
    const Texts types = typesOfClusters(clustering);
    Texts names;
    std::vector<std::ptrdiff_t> ranks;
    for (int cluster = 0; cluster < clustering.clusters; ++cluster) {
        const std::string& type = types[cluster];
        names.push_back(presentation.pooled && !type.empty() ? type : nameOfOneCluster(cluster, type));
        const std::ptrdiff_t own = usersRank(presentation, names.back());
        ranks.push_back(own < std::ssize(presentation.order) ? own : usersRank(presentation, type));
    }
    std::vector<int> order = allPlaces(names.size());
    std::ranges::stable_sort(order, [&](int a, int b) {
        if (ranks[a] != ranks[b]) return ranks[a] < ranks[b];
        if (types[a].empty() != types[b].empty()) return types[b].empty();
        return naturallyBefore(types[a], types[b]);
    });
    const bool named = std::ranges::count(types, "") < std::ssize(types);
    return gatherGroups(presentation.pooled && named ? "cell type" : "cluster", clusterOf, names,
                        clusterPalette(clustering, presentation), order);
}

Groups columnGroups(const std::string& name, std::span<const float> levelOf, const Texts& levels,
                    const model::Presentation& presentation) {
    return gatherGroups(name, levelOf, levels, levelPalette(levels, presentation), shownOrder(levels, presentation));
}

std::vector<Colour> clusterPalette(const model::Clustering& clustering, const model::Presentation& presentation) {
    const Texts types = typesOfClusters(clustering);
    const std::vector<int> categories = coloursByName(types, clustering.hues);
    std::vector<Colour> palette;
    for (int cluster = 0; cluster < clustering.clusters; ++cluster) {
        const std::string& type = types[cluster];
        Colour colour = categoryColour(categories[cluster]);
        if (const std::optional<Colour> ofType = usersColour(presentation, type))
            colour = shadeOf(*ofType, std::count(types.begin(), types.begin() + cluster, type));
        if (type.empty() || !presentation.pooled)
            colour = usersColour(presentation, nameOfOneCluster(cluster, type)).value_or(colour);
        palette.push_back(colour);
    }
    return palette;
}

std::vector<Colour> levelPalette(const Texts& levels, const model::Presentation& presentation) {
    std::vector<Colour> palette;
    for (int level = 0; level < std::ssize(levels); ++level)
        palette.push_back(usersColour(presentation, levels[level]).value_or(categoryColour(level)));
    return palette;
}

std::vector<int> shownOrder(const Texts& names, const model::Presentation& presentation) {
    std::vector<std::pair<std::ptrdiff_t, decltype(naturalPlace(""))>> keys;
    for (const std::string& name : names) keys.emplace_back(usersRank(presentation, name), naturalPlace(name));
    std::vector<int> order = allPlaces(names.size());
    std::ranges::stable_sort(order, [&](int a, int b) { return keys[a] < keys[b]; });
    return order;
}

model::Presentation withOrderOf(const std::string& column, const model::Summary& summary, model::Presentation shown) {
    const auto found = std::ranges::find(summary.annotations, column, &model::Column::name);
    if (found != summary.annotations.end())
        shown.order.insert(shown.order.end(), found->order.begin(), found->order.end());
    return shown;
}

model::Presentation withNewName(model::Presentation presentation, const std::string& old, const std::string& name) {
    Texts& order = presentation.order;
    const auto place = std::ranges::find(order, old);
    if (place != order.end() && std::ranges::count(order, name) == 0) order.insert(place + 1, name);
    if (const std::string* colour = memberOf(presentation.colours, old))
        presentation.colours.emplace(name, std::string(*colour));
    return presentation;
}

bool naturallyBefore(std::string_view first, std::string_view second) {
    return naturalPlace(first) < naturalPlace(second);
}

std::optional<Colour> colourFromCode(std::string_view code) {
    if (code.starts_with('#')) code.remove_prefix(1);
    std::uint32_t hex = 0;
    const char* end = code.data() + code.size();
    if (code.size() != 6 || std::from_chars(end - 6, end, hex, 16).ptr != end) return {};
    return rgb(hex);
}

std::string codeOf(Colour colour) {
    std::array<char, 8> code{};
    std::snprintf(code.data(), code.size(), "#%02x%02x%02x", colour.red, colour.green, colour.blue);
    return code.data();
}

}  // namespace cellproof::plots
