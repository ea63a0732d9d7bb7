#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "matrix/genes.hpp"

namespace cellproof {

enum class Species { human, mouse };

/// One list of genes for human and mouse. An entry is a human gene with its mouse orthologues, or a mouse gene that has
/// none. tools/atlas/genes.py writes the table.
class GeneDictionary {
public:
    static constexpr int unknown = -1;

    struct Match {
        std::optional<Species> species;  // None if too few of the genes are either's.
        std::vector<int> entryOf;        // By gene. Several can share an entry, as Ins1 and Ins2 do.
    };

    explicit GeneDictionary(std::string_view table);

    int size() const { return static_cast<int>(symbols_[0].size()); }
    /// Empty if that species lacks the gene.
    const std::string& symbol(int entry, Species species) const { return symbols_[static_cast<int>(species)][entry]; }

    /// Reads symbols in any case, older symbols and Ensembl ids. `given` overrules the guess of the species.
    Match match(const Genes& genes, std::optional<Species> given = {}) const;

private:
    struct Meanings {
        std::array<int, 2> bySpecies{unknown, unknown};
        int asAlias = unknown;
        bool isId = false;
    };
    Meanings meaningsOf(std::string_view name) const;

    std::array<std::vector<std::string>, 2> symbols_;
    std::unordered_map<std::string, Meanings> byName_;
    std::array<std::unordered_map<int, int>, 2> byId_;
};

}  // namespace cellproof
