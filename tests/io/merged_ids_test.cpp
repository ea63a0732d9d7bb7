#include <gtest/gtest.h>

#include <algorithm>

#include "made_cells.hpp"

namespace cellproof {
namespace {

class MergedLabels : public testing::Test, protected ScratchFolder {
protected:
    MergedLabels() { b.barcodes[0] = a.barcodes[0]; }

    /// Each cell's label is its place in a + b. In a form, * stands for the barcode without "-1".
    std::string table(const std::string& formOfA, const std::string& formOfB, const std::string& titles = "id") const {
        const Texts barcodes = (a + b).barcodes;
        std::string text = titles + ",label\n";
        for (int cell = 39; cell >= 0; --cell) {
            std::string id = cell < 20 ? formOfA : formOfB;
            id.replace(id.find('*'), 1, barcodes[cell].substr(0, barcodes[cell].find("-1")));
            text += id + ",t" + std::to_string(cell) + "\n";
        }
        return text;
    }

    /// The number of labelled cells, all of which must have their own label.
    int labelled(const FileSet& files, const std::string& text, int firstCell = 0) {
        Survey found = survey(files);
        addLabelTable(write("labels.csv", text), found, Task());
        const Annotation& labels = *std::ranges::find(found.annotations, "label", &Annotation::name);
        for (int cell = 0; cell < std::ssize(found.cellIds); ++cell) {
            if (!labels.textOf(cell).empty()) EXPECT_EQ(labels.textOf(cell), "t" + std::to_string(firstCell + cell));
        }
        return labels.cellsWithValue();
    }

    FileSet both() const { return a.files("a/") + b.files("b/"); }

    MadeCells a{1, 20};
    MadeCells b{2, 20};
};

TEST_F(MergedLabels, FindTheirSamplesByTheBarcodesAndNotByOrder) {
    for (const auto& [ofA, ofB] : FileSet{{"*-1_1", "*-1_2"},
                                          {"*-1_2", "*-1_1"},
                                          {"*-1-0", "*-1-1"},
                                          {"*_1", "*_2"},
                                          {"*-2", "*-1"},
                                          {"ctrl_*-1", "stim_*-1"},
                                          {"x:*x", "y:*x"}}) {
        EXPECT_EQ(labelled(both(), table(ofA, ofB)), 40) << ofA;
    }
}

TEST_F(MergedLabels, FitOneOfTheSamplesAlone) {
    EXPECT_EQ(labelled(b.files("b/"), table("*-1", "*-2"), 20), 20);
}

TEST_F(MergedLabels, NeedTheSampleWhereAllCellsHaveTheSameNames) {
    for (int cell = 0; cell < 20; ++cell) a.barcodes[cell] = b.barcodes[cell] = "well" + std::to_string(cell);
    expectRefusal([&] { labelled(both(), table("*_2", "*_1")); }, {"matches none", "\"sample\""});
    EXPECT_EQ(labelled(both(), table("*_2,a", "*_1,b", "id,orig.ident")), 40);
}

TEST_F(MergedLabels, AreNotSeenWhereTheTagsSayNothing) {
    expectRefusal([&] { labelled(both(), table("*-1", "*-1")); }, {"more than one cell"});
    const std::string onlyOfA = table("*-1", "*").substr(table("*-1", "*").find(a.barcodes[19]));
    expectRefusal([&] { labelled(both(), onlyOfA); }, {"more than one cell"});
    expectRefusal([&] { labelled(a.files("a/"), table("*-2", "*-2")); }, {"matches none"});
}

}  // namespace
}  // namespace cellproof
