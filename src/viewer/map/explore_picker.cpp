#include "viewer/map/explore_picker.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::size_t mostUnfolded = 6;

std::string familyOfColouring(std::string_view query) {
    if (query == "column/sample") return "";
    if (query.starts_with("antibody/")) return "Antibodies";
    if (query.starts_with("geneset/")) return "Gene sets";
    return query.starts_with("column/") || query.starts_with("number/") ? "Columns" : "";
}

struct PickList {
    ui::Texts queries;
    ui::Texts titles;

    void add(const std::string& query, const std::string& title) {
        queries.push_back(query);
        titles.push_back(title);
    }
};

PickList matchingMembers(const PickList& family, const std::string& search) {
    PickList matches;
    for (std::size_t i = 0; i < family.queries.size(); ++i) {
        const std::string name = family.queries[i].substr(family.queries[i].find('/') + 1);
        if (lowerCase(name).find(lowerCase(search)) != std::string::npos) matches.add(family.queries[i], name);
    }
    return matches;
}

std::optional<std::string> pickMember(const std::string& title, const PickList& family, const std::string& chosen,
                                      std::string& search) {
    PickList matches = matchingMembers(family, search);
    const bool none = matches.queries.empty();
    if (std::ranges::count(matches.queries, chosen) == 0) {
        matches = matchingMembers(family, "");
        if (!none) search.clear();
    }
    const auto picked = ui::dropdown(title, matches.titles, placeOf(matches.queries, chosen), ui::availableWidth() / 2);
    ui::sameLine();
    const auto typed = ui::textField("Search " + lowerCase(title), search, "Search " + lowerCase(title));
    if (none) ui::hint("No name contains “" + search + "”. Try fewer letters.");
    if (picked) return matches.queries[*picked];
    if (!typed) return {};
    search = *typed;
    matches = matchingMembers(family, search);
    if (search.empty() || matches.queries.empty()) return {};
    // The shortest is the exact match if there is one: CD4 before CD45.
    return *std::ranges::min_element(matches.queries, {}, [](const std::string& query) { return query.size(); });
}

}  // namespace

std::optional<std::string> pickColouring(const std::string& label, const std::vector<Colouring>& list,
                                         const std::string& chosen, std::string& search, float width) {
    std::map<std::string, PickList> folded;
    for (const Colouring& colouring : list) {
        folded[familyOfColouring(colouring.query)].add(colouring.query, colouring.title);
    }
    std::erase_if(folded, [](const auto& f) { return f.first.empty() || f.second.queries.size() <= mostUnfolded; });

    PickList top;
    for (const Colouring& colouring : list) {
        if (!folded.contains(familyOfColouring(colouring.query))) top.add(colouring.query, colouring.title);
    }
    std::string open;
    for (const auto& [title, family] : folded) {
        if (std::ranges::count(family.queries, chosen) > 0) open = title;
        top.add(open == title ? chosen : family.queries.front(),
                title + " (" + withCommas(family.queries.size()) + ")");
    }
    if (const auto picked = ui::dropdown(label, top.titles, placeOf(top.queries, chosen), width)) {
        search.clear();
        return top.queries[*picked];
    }
    if (open.empty()) return {};
    const ui::IdScope scope(label);
    return pickMember(open, folded[open], chosen, search);
}

}  // namespace cellproof::viewer
