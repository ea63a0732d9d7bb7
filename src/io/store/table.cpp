#include "io/store/table.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "base/lists.hpp"
#include "io/cell_facts.hpp"
#include "io/store/array.hpp"

namespace cellproof::store {
namespace {

constexpr int missingInR = INT_MIN;
constexpr double largestExactInteger = 9e15;

Annotation decodeFactor(const std::string& name, const Array& codes, const Array& categories, int firstCode = 0) {
    const Texts levels = categories.texts();
    std::vector<int> places = codes.numbers<int>();
    for (int& code : places) {
        code = code == missingInR ? unassigned : code - firstCode;
        if (code < unassigned || code >= std::ssize(levels))
            throw Fault(codes.path() + " has a code without a category");
    }
    return Annotation::fromCodes(name, levels, std::move(places));
}

Texts readMasked(const Node& group) {
    Texts texts = Array(group.child("values")).texts();
    const std::vector<int> mask = Array(group.child("mask")).numbers<int>();
    if (mask.size() != texts.size()) throw Fault(group.path() + " has a mask of another length");
    for (std::size_t row = 0; row < mask.size(); ++row) {
        if (mask[row] != 0) texts[row].clear();
    }
    return texts;
}

}  // namespace

Annotation factorIn(const Node& group, const std::string& name) {
    if (group.has("codes")) return decodeFactor(name, Array(group.child("codes")), Array(group.child("categories")));
    if (!group.has("levels")) throw Fault(group.path() + " is not a column");
    return decodeFactor(name, Array(group.child("values")), Array(group.child("levels")), 1);
}

Table::Table(Node owner, const std::string& name)
    : owner_(std::move(owner)),
      node_(owner_.child(name)),
      names_(node_.isGroup() ? node_.childNames() : Array(node_).fieldNames()) {
    std::erase(names_, "__categories");
}

std::string Table::indexName(std::initializer_list<std::string_view> usualNames) const {
    if (!node_.isGroup() && !names_.empty()) return names_[0];
    const std::string marked = node_.textAttribute("_index");
    return marked.empty() ? firstTitleOf(names_, usualNames) : marked;
}

std::variant<Texts, Annotation> Table::read(const std::string& name, bool asTexts) const {
    const bool isRecords = !node_.isGroup();
    const Node node = isRecords ? node_ : node_.child(name);
    if (node.has("mask")) return readMasked(node);
    if (node.isGroup()) return factorIn(node, name);
    const Array values(node, isRecords ? name : "");
    const bool isWhole = values.kind() == Array::Kind::integer;
    // Where AnnData kept categories before versions 0.7 and 0.8.
    const Node& home = isRecords ? owner_ : node_;
    const std::string categories = isRecords ? "uns/" + name + "_categories" : "__categories/" + name;
    if (isWhole && home.has(categories)) return decodeFactor(name, values, Array(home.child(categories)));
    if (asTexts || (!isWhole && values.kind() != Array::Kind::real)) return values.texts();

    std::vector<double> numbers = values.numbers<double>();
    if (isWhole && std::ranges::count(node_.textsAttribute("logicals"), name) > 0) {
        std::vector<int> codes;
        for (const double truth : numbers)
            codes.push_back(truth == 0 || truth == 1 ? static_cast<int>(truth) : unassigned);
        return Annotation::fromCodes(name, Texts{"FALSE", "TRUE"}, std::move(codes));
    }
    if (isWhole && std::ranges::any_of(numbers, [](double id) { return std::abs(id) > largestExactInteger; }))
        return values.texts();
    if (isWhole) std::ranges::replace(numbers, missingInR, NAN);
    return Annotation::fromNumbers(name, numbers, values.holdsFloats());
}

Texts Table::column(const std::string& name) const {
    auto stored = read(name, true);
    const auto* factor = std::get_if<Annotation>(&stored);
    if (factor == nullptr) return std::get<Texts>(std::move(stored));
    Texts texts;
    for (int row = 0; row < factor->cells(); ++row) texts.push_back(factor->textOf(row));
    return texts;
}

Annotation Table::annotation(const std::string& name, std::size_t length) const {
    auto stored = read(name, false);
    const auto* texts = std::get_if<Texts>(&stored);
    Annotation column = texts ? Annotation::fromTexts(name, *texts) : std::get<Annotation>(std::move(stored));
    requireLength(name, column.cells(), length);
    return column;
}

void Table::requireLength(const std::string& name, std::size_t found, std::size_t length) const {
    if (found == length) return;
    throw Fault(node_.path() + "/" + name + " has " + countOf(found, "value") + " for " + countOf(length, "row"));
}

void Table::describeCells(const std::string& index, const std::string& fileName, SampleContents& sample,
                          const Task& task) const {
    if (!index.empty()) sample.barcodes = column(index);
    nameUnnamedCells(sample, fileName);
    std::vector<int> rows = allPlaces(sample.barcodes.size());
    for (const std::string& name : names_) {
        task.report(0);
        if (name != index) addColumn(sample, fileName, rows, [&] { return annotation(name, rows.size()); });
    }
}

void Table::describeFeatures(const std::string& index, const std::string& fileName, SampleContents& sample) const {
    if (index.empty()) throw Fault(node_.path() + " has no column of gene names");
    const Texts names = column(index);
    cellproof::describeFeatures(sample, fileName, names, names_, [&](const std::string& title) {
        Texts texts = column(title);
        requireLength(title, texts.size(), names.size());
        return texts;
    });
}

}  // namespace cellproof::store
