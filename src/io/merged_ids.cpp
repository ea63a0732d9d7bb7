#include "io/merged_ids.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

constexpr std::string_view tagSeparators = "_-.:# ";
constexpr std::string_view inPlaceOfBarcode = "…";

/// `barcode` is a part of `id`.
std::string tagAround(std::string_view barcode, std::string_view id) {
    const auto start = static_cast<std::size_t>(barcode.data() - id.data());
    return std::string(id.substr(0, start)).append(inPlaceOfBarcode).append(id.substr(start + barcode.size()));
}

/// Cell Ranger's number for a library, as in "…-2".
bool isLibraryTag(std::string_view tag) {
    const std::size_t mark = inPlaceOfBarcode.size();
    return tag.starts_with(inPlaceOfBarcode) && tag.size() > mark + 1 && (tag[mark] == '-' || tag[mark] == '.') &&
           tag.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

/// The cells of one sample that have one tag. An aggregated matrix has several.
struct Library {
    int sample = 0;
    std::string tag;
    int cells = 0;
};

class BarcodeIndex {
public:
    explicit BarcodeIndex(const Survey& survey) {
        const std::vector<std::string>& ids = survey.barcodes.empty() ? survey.cellIds : survey.barcodes;
        std::map<std::pair<int, std::string>, int> numbers;
        for (int cell = 0; cell < std::ssize(ids); ++cell) {
            const std::string_view bases = barcodeIn(ids[cell]);
            const std::string_view barcode = bases.empty() ? std::string_view(ids[cell]) : bases;
            const Library library{survey.sampleOf.levelOf[cell], tagAround(barcode, ids[cell])};
            const auto [known, isNew] = numbers.try_emplace({library.sample, library.tag}, libraries.size());
            if (isNew) libraries.push_back(library);
            ++libraries[known->second].cells;
            libraryOf.push_back(known->second);
            cellsOf_[barcode].push_back(cell);
        }
    }

    /// The bases of an id, or else its longest run of words that is a cell's name. Empty if there is neither.
    std::string_view barcodeOf(std::string_view id) const {
        constexpr std::size_t longestId = 100;
        std::string_view longest = barcodeIn(id);
        if (!longest.empty() || id.size() > longestId) return longest;
        const auto endOfWord = [&](std::size_t from) {
            return std::min(id.find_first_of(tagSeparators, from), id.size());
        };
        for (std::size_t start = 0; start < id.size(); start = endOfWord(start) + 1) {
            for (std::size_t end = start; end < id.size(); ++end) {
                end = endOfWord(end);
                const std::string_view part = id.substr(start, end - start);
                if (part.size() > longest.size() && cellsOf_.contains(part)) longest = part;
            }
        }
        return longest;
    }

    std::span<const int> cellsWith(std::string_view barcode) const {
        const auto found = cellsOf_.find(barcode);
        return found == cellsOf_.end() ? std::span<const int>() : found->second;
    }

    std::vector<Library> libraries;
    std::vector<int> libraryOf;

private:
    std::unordered_map<std::string_view, std::vector<int>> cellsOf_;
};

/// The column in which `read` finds the most different texts, over rows from the whole table.
std::optional<std::size_t> richestColumn(std::span<const TableRow> rows, std::size_t width, auto read) {
    std::optional<std::size_t> best;
    std::size_t most = 0;
    for (std::size_t column = 0; column < width; ++column) {
        std::set<std::string_view> found;
        for (std::size_t row = 0; row < rows.size(); row += 1 + rows.size() / 2000)
            found.insert(read(rows[row][column]));
        found.erase("");
        if (found.size() <= most) continue;
        most = found.size();
        best = column;
    }
    return best;
}

struct TaggedRow {
    const std::string* id = nullptr;
    std::span<const int> cells;  // That have its barcode.
};

/// The library that has most of these barcodes, if no other has more than chance gives it.
std::optional<int> findLibrary(std::span<const TaggedRow> rows, const BarcodeIndex& index) {
    std::map<int, int> found;
    for (const TaggedRow& row : rows) {
        for (const int cell : row.cells) ++found[index.libraryOf[cell]];
    }
    if (found.empty()) return std::nullopt;
    const auto [best, count] = *std::ranges::max_element(found, {}, [](const auto& entry) { return entry.second; });
    if (count < 3 || 2 * count <= std::min<std::int64_t>(std::ssize(rows), index.libraries[best].cells)) return {};
    found.erase(best);
    if (std::ranges::any_of(found, [&](const auto& other) { return 2 * other.second > count; })) return {};

    // Barcodes that only another library has show that the tag spans samples.
    std::map<int, int> strays;
    for (const TaggedRow& row : rows) {
        if (std::ranges::any_of(row.cells, [&](int cell) { return index.libraryOf[cell] == best; })) continue;
        for (const int cell : row.cells) {
            if (50 * ++strays[index.libraryOf[cell]] > count) return {};
        }
    }
    return best;
}

/// The library of each sample that has only one, by the sample's name. Empty if there is only one sample.
std::map<std::string_view, int> librariesBySample(const BarcodeIndex& index, const Survey& survey) {
    std::map<std::string_view, int> libraries;
    for (int library = 0; library < std::ssize(index.libraries) && survey.samples.size() > 1; ++library) {
        const auto [known, isNew] = libraries.emplace(survey.sampleOf.levels[index.libraries[library].sample], library);
        if (!isNew) known->second = unassigned;
    }
    std::erase_if(libraries, [](const auto& entry) { return entry.second == unassigned; });
    return libraries;
}

}  // namespace

MergedIds matchMergedIds(std::span<const TableRow> rows, std::size_t width, const Survey& survey, const Task& task) {
    const BarcodeIndex index(survey);
    const auto idColumn = richestColumn(rows, width, [&](std::string_view field) {
        // Row numbers and measurements are no tagged names, even where cells are numbered.
        if (field.find_first_not_of("0123456789.") == std::string_view::npos) return std::string_view();
        const std::string_view barcode = index.barcodeOf(field);
        return index.cellsWith(barcode).empty() ? std::string_view() : barcode;
    });
    if (!idColumn) return {};
    const std::map<std::string_view, int> named = librariesBySample(index, survey);
    const auto sampleColumn = richestColumn(
        rows, width, [&](std::string_view field) { return named.contains(field) ? field : std::string_view(); });

    // Rows by their tag and by the library that they name, if any.
    std::map<std::pair<std::string, int>, std::vector<TaggedRow>> groups;
    for (const TableRow& row : rows) {
        const std::string& id = row[*idColumn];
        const std::string_view barcode = index.barcodeOf(id);
        if (barcode.empty()) continue;
        // Samples called 1 and 2 are also found in a column of clusters, so numbers are not believed.
        const bool isNamed = sampleColumn && named.contains(row[*sampleColumn]) && !wordsOf(row[*sampleColumn]).empty();
        groups[{tagAround(barcode, id), isNamed ? named.at(row[*sampleColumn]) : unassigned}].push_back(
            {&id, index.cellsWith(barcode)});
    }

    MergedIds merged{*idColumn};
    std::set<int> claimed;
    std::vector<bool> isTaken(survey.cellIds.size());
    for (const auto& [key, tagged] : groups) {
        task.report(0);
        const auto& [tag, namedLibrary] = key;
        const std::optional<int> found = namedLibrary == unassigned ? findLibrary(tagged, index) : namedLibrary;
        if (!found) continue;
        const Library& library = index.libraries[*found];
        const bool isOtherLibrary = groups.size() == 1 && isLibraryTag(tag) && isLibraryTag(library.tag);
        if (isOtherLibrary && plainTitle(tag) != plainTitle(library.tag)) return {};
        if (namedLibrary == unassigned && !claimed.insert(*found).second) return {};
        for (const TaggedRow& row : tagged) {
            for (const int cell : row.cells) {
                if (index.libraryOf[cell] != *found) continue;
                const auto [known, isNew] = merged.cellOf.emplace(*row.id, cell);
                if (known->second != cell || (isNew && isTaken[cell])) return {};
                isTaken[cell] = true;
            }
        }
        merged.readings.push_back(excerpt(tag) + " as " + excerpt(library.tag) + " of " +
                                  survey.sampleOf.levels[library.sample]);
    }
    return merged;
}

}  // namespace cellproof
