#include <gtest/gtest.h>

#include <cmath>

#include "io/hdf5/writer.hpp"
#include "made_cells.hpp"

namespace cellproof {
namespace {

class RepeatedSamples : public testing::Test, protected ScratchFolder {
protected:
    Texts samplesOf(const FileSet& files) { return survey(files).sampleOf.levels; }

    const MadeCells a{1, 40};
    const MadeCells b{2, 40};
    const FileSet both = a.files("a/") + b.files("b/");
};

TEST_F(RepeatedSamples, KeepThePerSampleCopyOfAPooledRun) {
    const Survey found = survey((a + b + MadeCells(3, 60)).files("outs/multi/count/raw_feature_bc_matrix/") +
                                a.files("outs/per_sample_outs/a/count/sample_filtered_feature_bc_matrix/") +
                                b.files("outs/per_sample_outs/b/count/sample_filtered_feature_bc_matrix/"));
    EXPECT_EQ(found.sampleOf.levels, (Texts{"a", "b"}));
    EXPECT_EQ(allRows(found), (a + b).rows);
    EXPECT_TRUE(hasNote(found, "raw_feature_bc_matrix/matrix.mtx is left out, because it repeats the cells"));
    EXPECT_EQ(found.filesRead.size(), 6);
}

TEST_F(RepeatedSamples, AreFoundUnderOtherNamesGenesAndValues) {
    MadeCells merged = a + b;
    for (int cell = 0; cell < 80; ++cell) merged.barcodes[cell] = (cell < 40 ? "x_" : "y_") + merged.barcodes[cell];
    MadeCells logged = merged.withCells(10, 50).withGenes([](int gene) { return gene % 3 > 0; });
    logged = logged.withValues([](int cell, double count) { return std::log1p(count * (2 + cell % 5)); });
    logged.genes.ids = logged.genes.symbols;
    const MadeCells corrected = a.withCells(0, 35).withValues([](int, double count) { return std::ceil(0.8 * count); });
    for (const MadeCells& copy : {merged, logged, corrected}) {
        const Survey found = survey(copy.files("0/") + both);
        EXPECT_EQ(found.sampleOf.levels, (Texts{"a", "b"}));
        EXPECT_EQ(allRows(found), (a + b).rows);
    }
}

TEST_F(RepeatedSamples, KeepRawCountsBeforeAnAnalysis) {
    const MadeCells logged = a.withValues([](int, double count) { return std::log1p(count); });
    EXPECT_EQ(allRows(survey(a.files("raw/") + logged.files("filtered/x/"))), a.rows);
}

TEST_F(RepeatedSamples, KeepTheWholeWhereItsPartsAreNotAllThere) {
    EXPECT_EQ(samplesOf((a + b + MadeCells(3, 40)).files("all/") + both), Texts{"all"});
}

TEST_F(RepeatedSamples, KeepTheFilteredOutputOfCellBender) {
    const MadeCells empty = MadeCells(3, 1500, 400).withValues([](int, double) { return 0; });
    EXPECT_EQ(allRows(survey((a + empty).files("s_cellbender_") + a.files("cleaned_filtered_"))), a.rows);
}

TEST_F(RepeatedSamples, AreNotToldByBarcodesAlone) {
    MadeCells other = b;
    other.barcodes = a.barcodes;
    EXPECT_EQ(samplesOf(a.files("a/") + other.files("b/")), (Texts{"a", "b"}));
    // In a small panel every cell has every gene.
    const auto panel = [](const MadeCells& cells) { return cells.withGenes([](int gene) { return gene < 12; }); };
    EXPECT_EQ(samplesOf(panel(a).files("a/") + panel(other).files("b/")), (Texts{"a", "b"}));
}

TEST_F(RepeatedSamples, AreKeptOnRequest) {
    const FileSet twice = a.files("a/") + a.files("b/");
    EXPECT_EQ(guessOf(survey(twice), "repeats"), "drop");
    EXPECT_EQ(survey(twice, {{"repeats", "keep"}}).cellIds.size(), 80);
}

TEST_F(RepeatedSamples, IncludeAnEarlierResultWithItsTables) {
    const InputFile result = write("in/out/result.h5ad", "");
    hdf5::writeFile(result, hdf5::Packing::none,
                    [](const hdf5::Writer& root) { root.dictionary("uns").dictionary("cellproof"); });
    const Survey found = surveyInput(
        std::vector{write("in/counts.csv", "gene,AAAC-1,CCCG-1\nCD3E,5,0\nLYZ,1,2\n"), result,
                    write("in/out/summary.json", "{}"), write("in/out/cells.csv", "cell,name\nAAAC-1,T\nCCCG-1,B\n")},
        Task());
    EXPECT_EQ(allRows(found), (Rows{{5, 1}, {0, 2}}));
    EXPECT_TRUE(found.annotations.empty());
    EXPECT_TRUE(hasNote(found, "earlier result of Cellproof: in/out/result.h5ad"));
}

}  // namespace
}  // namespace cellproof
