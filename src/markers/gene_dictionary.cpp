#include "markers/gene_dictionary.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "markers/knowledge_table.hpp"
#include "matrix/gene_spelling.hpp"

namespace cellproof {
namespace {

constexpr std::array<std::string_view, 2> idPrefixes{"ensg", "ensmusg"};

std::optional<int> idNumber(std::string_view digits) {
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

bool hasSmallLetters(std::string_view name) {
    return std::ranges::any_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

}  // namespace

GeneDictionary::GeneDictionary(std::string_view table) {
    byName_.reserve(table.size() / 12);
    while (!table.empty()) {
        std::string_view row = takeUntil(table, '\n');
        const int entry = size();
        for (const int species : {0, 1}) {
            std::string_view names = takeUntil(row, '\t');
            symbols_[species].emplace_back(names.substr(0, names.find(' ')));
            while (!names.empty()) {
                const std::string_view name = takeUntil(names, ' ');
                if (const std::optional<int> id = idNumber(name))
                    byId_[species][*id] = entry;
                else
                    byName_[withDots(lowerCase(name))].bySpecies[species] = entry;
            }
        }
        while (!row.empty()) byName_[withDots(lowerCase(takeUntil(row, ' ')))].asAlias = entry;
    }
}

GeneDictionary::Meanings GeneDictionary::meaningsOf(std::string_view name) const {
    Meanings meanings;
    for (const std::string& part : partsOfGeneName(name)) {
        for (const int species : {0, 1}) {
            if (!part.starts_with(idPrefixes[species])) continue;
            const auto found = byId_[species].find(idNumber(part.substr(idPrefixes[species].size())).value_or(0));
            if (found == byId_[species].end()) continue;
            meanings = {.isId = true};
            meanings.bySpecies[species] = found->second;
            return meanings;
        }
        if (const auto found = byName_.find(withDots(part)); found != byName_.end()) meanings = found->second;
    }
    return meanings;
}

GeneDictionary::Match GeneDictionary::match(const Genes& genes, std::optional<Species> given) const {
    std::vector<Meanings> all;
    int onlyMouse = 0, smallLetters = 0, known = 0;  // The first two are votes, which a human gene counts against.
    for (int gene = 0; gene < genes.count(); ++gene) {
        Meanings meanings = meaningsOf(genes.ids[gene]);
        if (!meanings.isId && genes.symbols[gene] != genes.ids[gene]) meanings = meaningsOf(genes.symbols[gene]);
        const auto [human, mouse] = meanings.bySpecies;
        if (meanings.asAlias == unknown) onlyMouse += (mouse != unknown) - (human != unknown);
        if (human != unknown && mouse != unknown) smallLetters += hasSmallLetters(genes.symbols[gene]) ? 1 : -1;
        known += human != unknown || mouse != unknown;
        all.push_back(meanings);
    }

    // A whole annotation is mostly genes that code for no protein, and other animals share a few symbols by chance.
    Match match{given};
    if (!given && known > 0 && known >= std::min(5000, genes.count() / 4))
        match.species = (onlyMouse != 0 ? onlyMouse : smallLetters) > 0 ? Species::mouse : Species::human;
    const int own = static_cast<int>(match.species.value_or(Species::human));
    std::vector<bool> taken(size());
    for (const Meanings& meanings : all) {
        match.entryOf.push_back(meanings.bySpecies[own]);
        if (meanings.bySpecies[own] != unknown) taken[meanings.bySpecies[own]] = true;
    }
    for (int gene = 0; gene < genes.count(); ++gene) {
        if (match.entryOf[gene] != unknown) continue;
        const int other = all[gene].bySpecies[1 - own], entry = other != unknown ? other : all[gene].asAlias;
        if (entry != unknown && !taken[entry]) match.entryOf[gene] = entry;
    }
    return match;
}

}  // namespace cellproof
