#include "matrix/gene_index.hpp"

#include <array>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr std::array<std::string_view, 7> assemblyFamilies{"grch", "grcm", "grcz", "hg", "mm", "rn", "dm"};

/// Cell Ranger joins the assembly to the name with underscores, which Seurat turns into hyphens.
std::string_view withoutGenome(std::string_view name) {
    for (const std::string_view family : assemblyFamilies) {
        if (!name.starts_with(family)) continue;
        const std::size_t versionEnd = name.find_first_not_of("0123456789", family.size());
        const std::size_t start = name.find_first_not_of("_-", versionEnd);
        if (versionEnd > family.size() && start > versionEnd && start < name.size()) return name.substr(start);
    }
    return name;
}

std::string_view withoutVersion(std::string_view name) {
    const bool ensembl = name.starts_with("ens") && name.find("00000") != std::string_view::npos;
    return ensembl ? name.substr(0, name.find('.')) : name;
}

}  // namespace

std::string plainGeneName(std::string_view name) {
    return std::string(withoutVersion(withoutGenome(lowerCase(name))));
}

GeneIndex::GeneIndex(const Genes& genes) {
    exact_.reserve(2 * genes.count());
    plain_.reserve(2 * genes.count());
    for (const auto* names : {&genes.symbols, &genes.ids}) {
        for (int gene = 0; gene < genes.count(); ++gene) {
            exact_.try_emplace((*names)[gene], gene);
            plain_.try_emplace(plainGeneName((*names)[gene]), gene);
        }
    }
}

std::optional<int> GeneIndex::find(std::string_view name) const {
    if (const auto found = exact_.find(std::string(name)); found != exact_.end()) return found->second;
    if (const auto found = plain_.find(plainGeneName(name)); found != plain_.end()) return found->second;
    return std::nullopt;
}

}  // namespace cellproof
