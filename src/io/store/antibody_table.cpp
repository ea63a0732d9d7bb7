#include "io/store/antibody_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lists.hpp"
#include "io/assays.hpp"
#include "io/cell_facts.hpp"
#include "io/limits.hpp"
#include "io/matrix_source.hpp"
#include "io/store/array.hpp"

namespace cellproof::store {
namespace {

class MatrixInMemory : public MatrixSource {
public:
    explicit MatrixInMemory(CountMatrix counts) : counts_(std::move(counts)) {}

    void read(CountSink& sink, const Task& /*task*/) const override {
        for (const int cell : sink.wantedCells())
            counts_.forEachEntry(cell, [&](int feature, float value) { sink.add(cell, feature, value); });
    }

private:
    CountMatrix counts_;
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
    if (width > limits::antibodies.most) throw Fault("it has too many columns");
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
    if (std::ranges::count(sample.featureTypes, "Antibody Capture") > 0) return;
    Texts refusals;
    for (const std::string& name : root.namesIn("obsm")) {
        const auto mentions = [&](const char* word) { return lowerCase(name).find(word) != std::string::npos; };
        if (lowerCase(name).starts_with("x_") ||
            std::ranges::none_of(std::array{"protein", "adt", "antibod", "cite"}, mentions))
            continue;
        try {
            const Texts names = antibodyNames(root, "obsm/" + name);
            CountMatrix counts = antibodyCounts(root, "obsm/" + name, names, static_cast<int>(sample.barcodes.size()));
            addAntibodies(sample, names, std::make_shared<MatrixInMemory>(std::move(counts)),
                          allPlaces(sample.barcodes.size()));
            return;
        } catch (const Fault& fault) {
            refusals.push_back(fileName + ": obsm/" + name + " is not read as antibodies, because " + fault.what() +
                               ".");
        }
    }
    sample.notes.insert(sample.notes.end(), refusals.begin(), refusals.end());
}

}  // namespace cellproof::store
