#include "io/cell_facts.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "io/fault.hpp"

namespace cellproof {

std::vector<int> rowsOfCells(const Texts& cells, const Texts& rows) {
    std::vector<int> places = allPlaces(cells.size());
    if (cells == rows) return places;
    std::unordered_map<std::string_view, int> rowOf(rows.size());
    for (int row = 0; row < std::ssize(rows); ++row) rowOf.emplace(rows[row], row);
    for (int& place : places) {
        const auto found = rowOf.find(cells[place]);
        place = found == rowOf.end() ? unassigned : found->second;
    }
    return places;
}

void nameUnnamedCells(SampleContents& sample, const std::string& fileName) {
    int unnamed = 0;
    for (std::size_t cell = 0; cell < sample.barcodes.size(); ++cell) {
        if (!sample.barcodes[cell].empty()) continue;
        sample.barcodes[cell] = "cell_" + std::to_string(cell + 1);
        ++unnamed;
    }
    if (unnamed > 0) {
        sample.notes.push_back(fileName + " has no name for " + countOf(unnamed, "cell") + ", so numbers are used.");
    }
}

void addColumn(SampleContents& sample, const std::string& fileName, std::span<const int> rows,
               const std::function<Annotation()>& read) {
    try {
        const Annotation column = read();
        if (std::ranges::count(sample.annotations, column.name, &Annotation::name) == 0)
            sample.annotations.push_back(column.select(rows));
    } catch (const Fault& fault) {
        sample.notes.push_back(fault.noteOn("A column", fileName));
    }
}

void addMap(SampleContents& sample, const std::string& fileName, const std::string& name, std::span<const int> rows,
            const std::function<std::vector<float>()>& read) {
    if (std::ranges::count(sample.maps, name, &StoredMap::name) > 0) return;
    try {
        const std::vector<float> positions = read();
        if (positions.empty()) return;
        if (std::ranges::count(rows, unassigned) > 0) throw Fault(name + " has no place for some cells");
        sample.maps.push_back({name, selectPairs(positions, rows)});
    } catch (const Fault& fault) {
        sample.notes.push_back(fault.noteOn("A map", fileName));
    }
}

void dropIdleIdentities(SampleContents& sample) {
    const auto identities = std::ranges::find(sample.annotations, identitiesColumn, &Annotation::name);
    if (identities == sample.annotations.end()) return;
    const auto copies = std::ranges::count_if(sample.annotations, [&](const Annotation& column) {
        return column.levels == identities->levels && column.levelOf == identities->levelOf;
    });
    if (identities->levels.size() < 2 || copies > 1) sample.annotations.erase(identities);
}

std::string firstTitleOf(const Texts& titles, std::initializer_list<std::string_view> wanted) {
    for (const std::string_view title : wanted) {
        const auto found = std::ranges::find(titles, title, lowerCase);
        if (found != titles.end()) return *found;
    }
    return {};
}

void describeFeatures(SampleContents& sample, const std::string& fileName, const Texts& names, const Texts& titles,
                      const std::function<Texts(const std::string& title)>& column) {
    const auto columnOr = [&](std::initializer_list<std::string_view> wanted, const Texts& otherwise) {
        const std::string title = firstTitleOf(titles, wanted);
        if (title.empty()) return otherwise;
        try {
            Texts texts = column(title);
            for (std::size_t row = 0; row < otherwise.size(); ++row) {
                if (texts[row].empty()) texts[row] = otherwise[row];
            }
            return texts;
        } catch (const Fault& fault) {
            sample.notes.push_back(fault.noteOn("A column", fileName));
            return otherwise;
        }
    };
    sample.features.ids = columnOr({"gene_ids", "gene_id", "ensembl_id", "ensembl_ids", "accession"}, names);
    sample.features.symbols = columnOr({"gene_symbols", "gene_symbol", "genesymbol", "symbol", "feature_name",
                                        "gene_name", "gene_names", "gene_short_name"},
                                       names);

    // CELLxGENE uses such a column for biotypes, all of which are genes.
    Texts types = columnOr({"feature_types", "feature_type", "type"}, {});
    std::ranges::replace(types, std::string("GEX"), std::string("Gene Expression"));
    const auto isLibraryType = [](const std::string& type) {
        return type == "Gene Expression" || type == "Peaks" || type.ends_with(" Capture");
    };
    if (std::ranges::any_of(types, isLibraryType)) sample.featureTypes = std::move(types);
}

}  // namespace cellproof
