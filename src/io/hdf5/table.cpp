#include "io/hdf5/table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/hdf5/array.hpp"

namespace cellproof::hdf5 {
namespace {

// A measurement has a level for nearly every cell, so dozens of them on a million cells would fill the memory.
constexpr std::size_t mostLevelsOfLabels = 1000;
constexpr std::size_t mostLevelsOfMeasurements = 2'000'000;

Texts decode(const Array& codes, const Array& categories) {
    const Texts levels = categories.texts();
    Texts texts;
    for (const int code : codes.numbers<int>()) {
        if (code < -1 || code >= std::ssize(levels)) throw Fault(codes.path() + " has a code without a category");
        texts.push_back(code == -1 ? "" : levels[code]);
    }
    return texts;
}

Texts readEncoded(const Node& group) {
    if (group.has("codes")) return decode(Array(group.child("codes")), Array(group.child("categories")));
    if (!group.has("mask")) throw Fault(group.path() + " is not a column");
    Texts texts = Array(group.child("values")).texts();
    const std::vector<int> mask = Array(group.child("mask")).numbers<int>();
    if (mask.size() != texts.size()) throw Fault(group.path() + " has a mask of another length");
    for (std::size_t row = 0; row < mask.size(); ++row) {
        if (mask[row] != 0) texts[row].clear();
    }
    return texts;
}

std::string skipNote(const std::string& fileName, const Fault& fault) {
    return "A column of " + fileName + " is left out: " + fault.what() + ".";
}

}  // namespace

Table::Table(const Node& root, const std::string& path)
    : root_(root),
      node_(root.child(path)),
      names_(node_.isGroup() ? node_.childNames() : Array(root.child(path)).fieldNames()) {
    std::erase(names_, "__categories");
}

std::string Table::firstOf(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(names_, name, lowerCase);
        if (found != names_.end()) return *found;
    }
    return {};
}

std::string Table::indexName(std::initializer_list<std::string_view> usualNames) const {
    if (!node_.isGroup() && !names_.empty()) return names_[0];
    const std::string marked = node_.textAttribute("_index");
    return marked.empty() ? firstOf(usualNames) : marked;
}

Texts Table::column(const std::string& name) const {
    const bool isRecords = !node_.isGroup();
    Node node = isRecords ? root_.child(node_.path()) : node_.child(name);
    if (node.isGroup()) return readEncoded(node);
    const Array values(std::move(node), isRecords ? name : "");
    // Where AnnData kept categories before versions 0.7 and 0.8.
    const std::string categories = isRecords ? "uns/" + name + "_categories" : node_.path() + "/__categories/" + name;
    if (values.holdsIntegers() && root_.has(categories)) return decode(values, Array(root_.child(categories)));
    return values.texts();
}

Texts Table::columnOfLength(const std::string& name, std::size_t length) const {
    Texts texts = column(name);
    if (texts.size() != length) {
        throw Fault(node_.path() + "/" + name + " has " + countOf(std::ssize(texts), "value") + " for " +
                    countOf(length, "row"));
    }
    return texts;
}

void Table::describeCells(const std::string& index, const std::string& fileName, SampleContents& sample,
                          const Task& task) const {
    if (!index.empty()) sample.barcodes = column(index);
    int unnamed = 0;
    for (std::size_t cell = 0; cell < sample.barcodes.size(); ++cell) {
        if (!sample.barcodes[cell].empty()) continue;
        sample.barcodes[cell] = "cell_" + std::to_string(cell + 1);
        ++unnamed;
    }
    if (unnamed > 0) {
        sample.notes.push_back(fileName + " has no name for " + countOf(unnamed, "cell") + ", so numbers are used.");
    }

    std::size_t measuredLevels = 0;
    Texts tooLarge;
    for (const std::string& name : names_) {
        task.report(0);
        if (name == index) continue;
        try {
            Annotation annotation = Annotation::fromTexts(name, columnOfLength(name, sample.barcodes.size()));
            const std::size_t levels = annotation.levels.size();
            const bool isMeasurement = levels > mostLevelsOfLabels;
            if (isMeasurement) measuredLevels += levels;
            if (isMeasurement && measuredLevels > mostLevelsOfMeasurements) {
                tooLarge.push_back(name);
            } else {
                sample.annotations.push_back(std::move(annotation));
            }
        } catch (const Fault& fault) {
            sample.notes.push_back(skipNote(fileName, fault));
        }
    }
    if (!tooLarge.empty()) {
        sample.notes.push_back("Columns of " + fileName +
                               " with very many different values are left out to save memory: " + listOf(tooLarge) +
                               ".");
    }
}

void Table::describeFeatures(const std::string& index, const std::string& fileName, SampleContents& sample) const {
    if (index.empty()) throw Fault(node_.path() + " has no column of gene names");
    const Texts names = column(index);
    const auto columnOr = [&](std::initializer_list<std::string_view> titles, const Texts& otherwise) {
        const std::string title = firstOf(titles);
        if (title.empty()) return otherwise;
        try {
            Texts texts = columnOfLength(title, names.size());
            for (std::size_t row = 0; row < otherwise.size(); ++row) {
                if (texts[row].empty()) texts[row] = otherwise[row];
            }
            return texts;
        } catch (const Fault& fault) {
            sample.notes.push_back(skipNote(fileName, fault));
            return otherwise;
        }
    };
    sample.features.ids = columnOr({"gene_ids", "gene_id", "ensembl_id", "ensembl_ids", "accession"}, names);
    sample.features.symbols = columnOr({"gene_symbols", "gene_symbol", "genesymbol", "symbol", "feature_name",
                                        "gene_name", "gene_names", "gene_short_name"},
                                       names);

    // CELLxGENE uses such a column for biotypes, all of which are genes.
    Texts types = columnOr({"feature_types", "feature_type"}, {});
    std::ranges::replace(types, std::string("GEX"), std::string("Gene Expression"));
    const auto isLibraryType = [](const std::string& type) {
        return type == "Gene Expression" || type == "Peaks" || type.ends_with(" Capture");
    };
    if (std::ranges::any_of(types, isLibraryType)) sample.featureTypes = std::move(types);
}

}  // namespace cellproof::hdf5
