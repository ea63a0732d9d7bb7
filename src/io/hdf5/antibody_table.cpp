#include "io/hdf5/antibody_table.hpp"

#include <algorithm>
#include <cmath>
#include <regex>

#include "io/hdf5/array.hpp"
#include "io/hdf5/file.hpp"
#include "io/matrix_source.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr std::int64_t mostAntibodies = 2000;

class WithAntibodies : public MatrixSource {
public:
    WithAntibodies(std::shared_ptr<const MatrixSource> genes, int firstFeature, CountMatrix antibodies)
        : genes_(std::move(genes)), firstFeature_(firstFeature), antibodies_(std::move(antibodies)) {}

    void read(CountSink& sink, const Task& task) const override {
        genes_->read(sink, task);
        for (const int cell : sink.wantedCells())
            antibodies_.forEachEntry(
                cell, [&](int antibody, float value) { sink.add(cell, firstFeature_ + antibody, value); });
    }

private:
    std::shared_ptr<const MatrixSource> genes_;
    int firstFeature_;
    CountMatrix antibodies_;
};

/// A data frame names its columns. For a plain array, scvi-tools keeps the names in `uns`.
Texts antibodyNames(const Node& root, const std::string& path) {
    const Node table = root.child(path);
    if (table.isGroup()) {
        if (table.textAttribute("encoding-type") != "dataframe") throw Fault("it is neither a data frame nor an array");
        Texts names = table.childNames();
        std::erase(names, table.textAttribute("_index"));
        return names;
    }
    if (!root.has("uns/protein_names")) throw Fault("its columns have no names in uns/protein_names");
    return Array(root.child("uns/protein_names")).texts();
}

CountMatrix antibodyCounts(const Node& root, const std::string& path, const Texts& names, int cells) {
    const auto width = std::ssize(names);
    if (width > mostAntibodies) throw Fault("it has too many columns");
    CountMatrixBuilder builder(cells, static_cast<int>(width));
    std::vector<float> values;
    for (int column = 0; column < width; ++column) {
        const bool isFrame = root.child(path).isGroup();
        const Array array(root.child(isFrame ? path + "/" + names[column] : path));
        if (array.shape() != (isFrame ? std::vector<std::int64_t>{cells} : std::vector<std::int64_t>{cells, width}))
            throw Fault("it does not have a row for each cell and a column for each name");
        if (isFrame)
            values = array.numbers<float>();
        else
            array.read({{0, cells}, {column, 1}}, values);
        for (int cell = 0; cell < cells; ++cell) {
            if (!std::isfinite(values[cell]) || values[cell] < 0 || values[cell] != std::round(values[cell]))
                throw Fault("it does not hold counts");
            builder.add(cell, column, values[cell]);
        }
    }
    return std::move(builder).finish();
}

}  // namespace

void addAntibodyTable(const Node& root, const std::string& fileName, SampleContents& sample) {
    static const std::regex usualName("^(?!x_).*(protein|adt|antibod|cite).*", std::regex::icase);
    if (!root.has("obsm") || !root.child("obsm").isGroup()) return;
    if (std::ranges::count(sample.featureTypes, "Antibody Capture") > 0) return;
    Texts refusals;
    for (const std::string& name : root.child("obsm").childNames()) {
        if (name.size() > 100 || !std::regex_match(name, usualName)) continue;
        try {
            const Texts names = antibodyNames(root, "obsm/" + name);
            const int genes = sample.features.count();
            sample.source = std::make_shared<WithAntibodies>(
                sample.source, genes,
                antibodyCounts(root, "obsm/" + name, names, static_cast<int>(sample.barcodes.size())));
            for (Texts* list : {&sample.features.ids, &sample.features.symbols})
                list->insert(list->end(), names.begin(), names.end());
            sample.featureTypes.resize(genes, "Gene Expression");
            sample.featureTypes.resize(sample.features.count(), "Antibody Capture");
            return;
        } catch (const Fault& fault) {
            refusals.push_back(fileName + ": obsm/" + name + " is not read as antibodies, because " + fault.what() +
                               ".");
        }
    }
    sample.notes.insert(sample.notes.end(), refusals.begin(), refusals.end());
}

}  // namespace cellproof::hdf5
