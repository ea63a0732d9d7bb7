#include "study/stages/gene_lists.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace cellproof {
namespace {

std::string_view withoutWrapping(std::string_view word) {
    constexpr std::string_view wrapping = "\"'`[](){}.";
    if (word.starts_with("c(")) word.remove_prefix(2);
    word.remove_prefix(std::min(word.find_first_not_of(wrapping), word.size()));
    return word.substr(0, word.find_last_not_of(wrapping) + 1);
}

/// Fly genes such as E(spl) end in a bracket, so what is inside quotes is tried before brackets are taken off.
std::optional<int> findGene(std::string_view word, const GeneIndex& index) {
    if (const auto gene = index.find(word)) return gene;
    const std::size_t open = word.find_first_of("\"'"), close = word.find_last_of("\"'");
    return index.find(open < close ? word.substr(open + 1, close - open - 1) : withoutWrapping(word));
}

}  // namespace

void GeneList::reportUnknown(const std::string& list, std::vector<std::string>& notes) const {
    if (unknown.empty()) return;
    notes.push_back("The data lack " + countOf(std::ssize(unknown), "gene") + " of " + list + ": " +
                    listOf(unknown, 20) + ".");
}

GeneList readGeneList(std::string_view text, const GeneIndex& index) {
    std::set<int> genes;
    std::set<std::string> unknown;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;"));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (withoutWrapping(word).empty()) continue;
        if (const auto gene = findGene(word, index)) {
            genes.insert(*gene);
        } else if (word != "and") {
            unknown.emplace(withoutWrapping(word));
        }
    }
    return {{genes.begin(), genes.end()}, {unknown.begin(), unknown.end()}};
}

}  // namespace cellproof
