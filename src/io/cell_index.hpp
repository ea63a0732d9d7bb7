#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "io/input.hpp"

namespace cellproof {

/// The ways in which a table's ids may differ from the matrix's, strictest first.
enum class IdMatch { Exact, Respelled, TableLacksSuffix, MatrixLacksSuffix };

inline constexpr std::array idMatches{IdMatch::Exact, IdMatch::Respelled, IdMatch::TableLacksSuffix,
                                      IdMatch::MatrixLacksSuffix};

/// Finds cells by id, by barcode, or by barcode with the sample's name before or after it.
class CellIndex {
public:
    static constexpr int ambiguous = -2;

    CellIndex(const Survey& survey, IdMatch match);

    /// Finds just these ids.
    explicit CellIndex(std::unordered_map<std::string, int> cellOf) : cellOf_(std::move(cellOf)) {}

    /// The cell, `unassigned` or `ambiguous`. `sample` may be empty.
    int find(std::string_view id, std::string_view sample = {}) const;

private:
    std::string spell(std::string text) const;

    IdMatch match_ = IdMatch::Exact;
    std::unordered_map<std::string, int> cellOf_;
};

/// For a note, such as " after ignoring case and punctuation". Empty for an exact match.
std::string describe(IdMatch match);

}  // namespace cellproof
