#include <gtest/gtest.h>

#include <algorithm>

#include "io/hdf5/block_cache.hpp"
#include "io/hdf5/lzf.hpp"
#include "scratch_folder.hpp"

namespace cellproof {
namespace {

/// tools/reference/hdf5.py writes these.
InputFile fixture(const std::string& name) {
    return {PROJECT_FOLDER "/tests/fixtures/hdf5/" + name + ".gz", name};
}

std::string bytesOf(const std::string& name) {
    ByteStream stream({fixture(name).path, name}, Task());
    std::string bytes;
    for (auto part = stream.next(); !part.empty(); part = stream.next()) bytes += part;
    return bytes;
}

Survey open(const std::string& name, const Choices& choices = {}) {
    return surveyInput(std::vector{fixture(name)}, Task(), choices);
}

std::string guessed(const Survey& survey, const std::string& name) {
    const auto guess = std::ranges::find(survey.guesses, name, &Guess::name);
    return guess == survey.guesses.end() ? "no guess" : guess->value;
}

Texts column(const Survey& survey, const std::string& name) {
    const auto found = std::ranges::find(survey.annotations, name, &Annotation::name);
    return found == survey.annotations.end() ? Texts{} : Texts{found->textOf(0), found->textOf(1)};
}

const Genes namedGenes{{"E1", "E2", "E3"}, {"CD3E", "MS4A1", "LYZ"}};
const Rows doubledRows{{10, 0, 2}, {0, 600, 4}};

TEST(Hdf5, FindsCountsBehindLoggedValues) {
    const Survey found = open("layer.h5ad");
    EXPECT_EQ(guessed(found, "layer"), "counts");
    EXPECT_EQ(found.genes, namedGenes);
    EXPECT_EQ(allRows(found), cleanRows);
    EXPECT_EQ(allRows(open("layer.h5ad", {{"layer", "ambiguous"}})), doubledRows);
    EXPECT_EQ(open("layer.h5ad", {{"layer", "X"}}).values, ValueKind::logged);
}

TEST(Hdf5, PrefersXOnATie) {
    EXPECT_EQ(allRows(open("tie.h5ad")), cleanRows);
}

TEST(Hdf5, ReadsRawWithItsOwnGenesAndNeverScaledValues) {
    const Survey found = open("raw.h5ad");
    EXPECT_EQ(guessed(found, "layer"), "raw");
    EXPECT_EQ(found.genes, namedGenes);
    EXPECT_EQ(allRows(found), cleanRows);
    expectRefusal([] { open("raw.h5ad", {{"layer", "X"}}); }, {"raw.h5ad", "scaled values in “X”"});
}

TEST(Hdf5, AddsUpUnsortedEntriesOfAnyWidth) {
    EXPECT_EQ(allRows(open("unsorted.h5ad")), cleanRows);
}

TEST(Hdf5, ReadsLoomLayers) {
    const Survey found = open("layers.loom");
    EXPECT_EQ(guessed(found, "layer"), "spliced");
    EXPECT_EQ(found.genes, namedGenes);
    EXPECT_EQ(column(found, "Cluster"), (Texts{"7", "8"}));
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST(Hdf5, AsksWhichGenome) {
    EXPECT_EQ(open("v2.h5").genes, namedGenes);
    EXPECT_EQ(allRows(open("v2.h5")), cleanRows);
    EXPECT_THROW(open("genomes.h5"), Question);
    expectRefusal([] { open("genomes.h5"); }, {"genomes.h5", "hg19 and mm10", "--genome"});
    EXPECT_EQ(allRows(open("genomes.h5", {{"genome", "hg19"}})), doubledRows);
    EXPECT_EQ(allRows(open("genomes.h5", {{"genome", "mm10"}})), cleanRows);
}

TEST(Hdf5, LeavesOutPeaks) {
    EXPECT_EQ(allRows(open("multiome.h5")), (Rows{{5, 0}, {0, 300}}));
}

TEST(Hdf5, ReadsMasksAndCategoriesAndSkipsUnreadableColumns) {
    const Survey found = open("columns.h5ad");
    EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "CCCG-1"}));
    EXPECT_EQ(column(found, "kind"), (Texts{"", "B célula"}));
    EXPECT_EQ(column(found, "donor"), (Texts{"", "12"}));
    EXPECT_EQ(column(found, "kept"), (Texts{"True", "False"}));
    EXPECT_EQ(column(found, "share"), (Texts{"0.1", ""}));
    EXPECT_EQ(column(found, "note"), (Texts{std::string(200, 'x'), "y"}));
    EXPECT_TRUE(hasNote(found, "obs/complex holds neither text nor numbers"));
    EXPECT_TRUE(hasNote(found, "obs/short has 1 value for 2 rows"));
    EXPECT_EQ(found.genes, namedGenes);
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST(Hdf5, ReadsTheRecordsOfOldAnnData) {
    const Survey found = open("records.h5ad");
    EXPECT_EQ(column(found, "kind"), (Texts{"T", ""}));
    EXPECT_EQ(found.genes.symbols, (Texts{"CD3E", "LYZ"}));
    EXPECT_EQ(allRows(found), (Rows{{5, 1}, {0, 2}}));
}

TEST(Hdf5, RefusesWithTheCause) {
    for (const auto& [name, cause] : FileSet{{"scaled.h5ad", "only scaled values"},
                                             {"no_matrix.h5ad", "has no matrix"},
                                             {"molecule_info.h5", "matrix"},
                                             {"bad_index.h5ad", "X/indices points outside"},
                                             {"bad_offsets.h5ad", "X/indptr does not fit"},
                                             {"not_finite.h5ad", "missing or infinite"},
                                             {"few_names.h5ad", "names 1 cell"},
                                             {"link.h5ad", "link to another file"},
                                             {"external.h5ad", "values in another file"},
                                             {"huge.h5ad", "claims 2,000,000,000 values"}}) {
        expectRefusal([&] { allRows(open(name)); }, {name, cause});
    }
}

TEST(Hdf5, RefusesEveryTruncation) {
    ScratchFolder folder;
    const std::string whole = bytesOf("layer.h5ad");
    for (const std::size_t length : {std::size_t{9}, std::size_t{100}, whole.size() / 2, whole.size() - 1}) {
        const std::string cut = whole.substr(0, length);
        expectRefusal([&] { folder.survey({{"a.h5ad", cut}}); }, {"a.h5ad", "cut short"});
        expectRefusal([&] { folder.survey({{"a.h5ad.gz", gzipped(cut)}}); }, {"a.h5ad.gz", "cut short"});
    }
}

TEST(Hdf5, IsRecognisedByContentHoweverItIsPacked) {
    ScratchFolder folder;
    const FileSet files{{"pbmc/outs/filtered_feature_bc_matrix.h5", bytesOf("v2.h5")},
                        {"pbmc/outs/raw_feature_bc_matrix.h5", bytesOf("multiome.h5")},
                        {"pbmc/outs/raw_probe_bc_matrix.h5", bytesOf("multiome.h5")},
                        {"pbmc/outs/molecule_info.h5", bytesOf("molecule_info.h5")}};
    for (const FileSet& input : {files, FileSet{{"pbmc.csv", bytesOf("tie.h5ad")}}, FileSet{{"a.zip", zipped(files)}},
                                 FileSet{{"a.tar.gz", gzipped(tarred(files))}}}) {
        const Survey found = folder.survey(input);
        EXPECT_EQ(found.sampleOf.levels, Texts{"pbmc"});
        EXPECT_EQ(allRows(found), cleanRows);
    }
}

TEST(Hdf5, ReadsSamplesOnSeveralThreads) {
    const Survey found =
        surveyInput(std::vector{fixture("v2.h5"), fixture("raw.h5ad"), fixture("layers.loom")}, Task(3));
    Rows expected;
    for (int sample = 0; sample < 3; ++sample) expected.insert(expected.end(), cleanRows.begin(), cleanRows.end());
    EXPECT_EQ(allRows(found, Task(3)), expected);
}

TEST(Hdf5, ReadsTheWantedCellsOfEachLayout) {
    const std::vector cells{1, 2, 327, 328, 523, 524, 589, 599};
    Rows expected;
    for (const int cell : cells) {
        auto& row = expected.emplace_back();
        for (int gene = 0; gene < 4000; ++gene) row.push_back((cell + gene) % 20 == 0 ? 1 + cell % 3 : 0);
    }
    for (const char* layer : {"X", "csr", "csc", "chunked"}) {
        EXPECT_TRUE(rowsOf(readCounts(open("pattern.h5ad", {{"layer", layer}}), cells, Task())) == expected) << layer;
    }
}

TEST(Hdf5, CanBeCancelledWhileReading) {
    const Survey found = open("pattern.h5ad", {{"layer", "csr"}});
    double last = 0;
    Task task(1, [&](double share) {
        last = share;
        if (share > 0.3) task.cancel();
    });
    EXPECT_THROW(allRows(found, task), Cancelled);
    EXPECT_LT(last, 1);
    EXPECT_EQ(allRows(open("v2.h5")), cleanRows);
}

TEST(Hdf5, ReadsAnyPartOfAFileThatIsLargerThanTheCache) {
    std::string whole(70 << 20, 0);
    for (std::size_t at = 0; at < whole.size(); at += 4096) whole.replace(at, 8, std::to_string(10'000'000 + at));
    whole.replace(0, 8, hdf5::signature);
    ScratchFolder folder;
    for (const std::string& bytes : {whole, tarred({{"a", whole}})}) {
        hdf5::BlockCache cache(listFiles(std::vector{folder.write("a", bytes)}, Task()).at(0), Task());
        std::string part(10'000, 0);
        for (int step = 1; step < 150; ++step) {
            const std::size_t offset = ((1 + step * 37 % 69) << 20) - 5000;
            ASSERT_TRUE(cache.read(offset, part));
            ASSERT_TRUE(part == whole.substr(offset, part.size())) << offset;
        }
        EXPECT_TRUE(cache.read(whole.size() - part.size(), part));
        EXPECT_FALSE(cache.read(whole.size() - part.size() + 1, part));
        EXPECT_FALSE(cache.read(whole.size() * 2, part));
    }
}

TEST(Lzf, CopiesOverlapsAndRefusesDamage) {
    using Bytes = std::vector<std::uint8_t>;
    Bytes room(7);
    EXPECT_EQ(unpackLzf(Bytes{1, 'a', 'b', 3 << 5, 1}, room), 7);
    EXPECT_EQ(std::string(room.begin(), room.end()), "abababa");
    for (const Bytes& damaged : {Bytes{2, 'a'}, Bytes{0, 'a', 32}, Bytes{0, 'a', 32, 1}, Bytes{0, 'a', 7 << 5, 0, 0}}) {
        EXPECT_FALSE(unpackLzf(damaged, room));
    }
}

}  // namespace
}  // namespace cellproof
