#pragma once

#include "io/matrix_source.hpp"

namespace cellproof {

/// Turns some genes' entries round, so that a sink gets a run of them for each cell. Singly they cost several times
/// as much.
class GeneBatch {
public:
    explicit GeneBatch(int cells) : places_(cells) {}

    /// An entry's `gene` is its cell, which is in range.
    void add(int gene, std::span<const Entry> ofCells);
    bool full() const;
    void moveTo(CountSink& sink);

private:
    [[gnu::noinline]] void scatter(int gene, std::span<const Entry> ofCells);

    struct Stretch {
        int gene = 0;
        std::size_t length = 0;
    };
    std::vector<Stretch> genes_;
    std::vector<Entry> byGene_, byCell_;
    std::vector<int> places_;  // By cell: first its number of entries, and then where the next one goes.
};

}  // namespace cellproof
