#include "io/cell_index.hpp"

#include <cctype>
#include <utility>

#include "base/text.hpp"

namespace cellproof {
namespace {

/// "ACGT-1" gives "ACGT", but "cell-1" stays as it is.
std::string_view withoutSuffix(std::string_view id) {
    constexpr std::size_t bases = 4;
    const std::size_t dash = id.find_last_not_of("0123456789");
    if (dash == std::string_view::npos || dash + 1 == id.size() || dash < bases) return id;
    const bool followsBases = id.substr(dash - bases, bases).find_first_not_of("ACGTN") == std::string_view::npos;
    return followsBases && (id[dash] == '-' || id[dash] == '.' || id[dash] == '_') ? id.substr(0, dash) : id;
}

}  // namespace

CellIndex::CellIndex(const Survey& survey, IdMatch match) : match_(match) {
    const auto& barcodes = survey.barcodes.empty() ? survey.cellIds : survey.barcodes;
    cellOf_.reserve(3 * barcodes.size());
    for (int cell = 0; cell < std::ssize(barcodes); ++cell) {
        const auto add = [&](std::string key) {
            int& known = cellOf_.try_emplace(spell(std::move(key)), cell).first->second;
            if (known != cell) known = ambiguous;
        };
        const std::string barcode(match == IdMatch::TableLacksSuffix ? withoutSuffix(barcodes[cell]) : barcodes[cell]);
        const std::string& sample = survey.sampleOf.textOf(cell);
        add(barcode);
        add(std::string(barcode).append("_").append(sample));
        if (match != IdMatch::Exact) add(std::string(sample).append("_").append(barcode));
        if (survey.cellIds[cell] != barcodes[cell]) add(survey.cellIds[cell]);
    }
}

std::string CellIndex::spell(std::string text) const {
    if (match_ == IdMatch::Exact) return text;
    text = lowerCase(text);
    for (char& letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80 && !std::isalnum(byte)) letter = '_';
    }
    // R puts an X before a name that starts with a digit.
    if (text.size() > 1 && text[0] == 'x' && std::isdigit(static_cast<unsigned char>(text[1]))) text.erase(0, 1);
    return text;
}

int CellIndex::find(std::string_view id, std::string_view sample) const {
    std::string key(match_ == IdMatch::MatrixLacksSuffix ? withoutSuffix(id) : id);
    if (!sample.empty()) key.append("_").append(sample);
    const auto found = cellOf_.find(spell(std::move(key)));
    return found == cellOf_.end() ? unassigned : found->second;
}

std::string describe(IdMatch match) {
    if (match == IdMatch::Exact) return "";
    if (match == IdMatch::Respelled) return ", once case, punctuation and sample names in the ids are allowed for";
    return std::string(", once the suffix (such as -1) that only the ") +
           (match == IdMatch::TableLacksSuffix ? "matrix" : "table") + " has is ignored";
}

}  // namespace cellproof
