#include <gtest/gtest.h>

#include <algorithm>

#include "scratch_folder.hpp"

namespace cellproof {
namespace {

class Input : public testing::Test, protected ScratchFolder {
protected:
    Texts namesOf(const Texts& prefixes) {
        FileSet files;
        for (const std::string& prefix : prefixes) files = files + sampleFiles(prefix);
        return survey(files).sampleOf.levels;
    }

    Genes genesOf(const std::string& table) { return survey(sampleFiles("", {.genes = table})).genes; }
};

const std::string otherMatrix = banner + "3 2 2\n1 1 7\n2 2 8\n";

TEST_F(Input, TakesRolesFromNamesAndCompressionFromContent) {
    const Survey found = survey({{"GSM1_pbmc_matrix.mtx", gzipped(cleanMatrix)},
                                 {"GSM1_pbmc_barcodes.tsv.gz", gzipped(cleanBarcodes)},
                                 {"GSM1_pbmc_genes.tsv.gz", cleanGenes}});
    EXPECT_EQ(found.samples[0].name, "GSM1_pbmc");
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST_F(Input, OpensNestedArchivesWithoutLitter) {
    const FileSet files = sampleFiles("Zoë/") + FileSet{{"__MACOSX/Zoë/._matrix.mtx", "x"}, {"Zoë/._genes.tsv", "x"}};
    const std::string tarGz = gzipped(tarred(files));
    for (const auto& archive : FileSet{{"a.tar", tarred(files)},
                                       {"a.tgz", tarGz},
                                       {"a.zip", zipped(files)},
                                       {"a.tar", tarred({{"b.zip", zipped(files)}})},
                                       {"a.zip", zipped({{"b.tar", tarred({{"c.tar.gz", tarGz}})}})}}) {
        const Survey found = survey({archive});
        EXPECT_EQ(found.sampleOf.levels, Texts{"Zoë"});
        EXPECT_EQ(found.notes, Texts{});
        EXPECT_EQ(allRows(found), cleanRows);
    }
}

TEST_F(Input, GroupsByPrefixAndSharesOneGeneTableInAnyOrder) {
    FileSet files{{"B_matrix.mtx", otherMatrix},
                  {"A_matrix.mtx.gz", gzipped(cleanMatrix)},
                  {"B_barcodes.tsv", "AAAC-1\nGGGT-1\n"},
                  {"A_barcodes.tsv", cleanBarcodes}};
    const FileSet genes{{"GSE1_features.tsv", cleanGenes}};
    const FileSet bundled = genes + FileSet{{"GSE1_RAW.tar", tarred(files)}};
    const FileSet forwards = files + genes;
    std::ranges::reverse(files);
    for (const FileSet& input : {forwards, genes + files, bundled}) {
        const Survey found = survey(input, {}, Task(3));
        EXPECT_EQ(found.cellIds, (Texts{"AAAC-1_A", "CCCG-1", "AAAC-1_B", "GGGT-1"}));
        EXPECT_EQ(found.sampleOf, (Annotation{"sample", {"A", "B"}, {0, 0, 1, 1}}));
        EXPECT_EQ(allRows(found), (Rows{{5, 0, 1}, {0, 300, 2}, {7, 0, 0}, {0, 8, 0}}));
        EXPECT_EQ(rowsOf(readCounts(found, std::vector{3}, Task())), (Rows{{0, 8, 0}}));
    }
}

TEST_F(Input, NamesSamples) {
    const std::string archive = gzipped(tarred(sampleFiles("filtered_matrices_mex/hg19/")));
    EXPECT_EQ(survey({{"in/b_cells_filtered_gene_bc_matrices.tar.gz", archive}}).sampleOf.levels, Texts{"b_cells"});
    EXPECT_EQ(namesOf({"X/outs/filtered_feature_bc_matrix/", "Y/filtered_gene_bc_matrices/dm6/", "straw/matrix/"}),
              (Texts{"X", "Y", "straw"}));
    EXPECT_EQ(namesOf({"in/day1/pbmc/", "in/day2/pbmc/", "in/gut/"}), (Texts{"day1_pbmc", "day2_pbmc", "gut"}));
    EXPECT_EQ(namesOf({""}), Texts{"sample"});
}

TEST_F(Input, PrefersFilteredToRaw) {
    const FileSet raw = sampleFiles("X/outs/raw_feature_bc_matrix/", {.matrix = otherMatrix});
    const Survey found = survey(raw + sampleFiles("X/outs/filtered_feature_bc_matrix/"));
    EXPECT_EQ(allRows(found), cleanRows);
    EXPECT_TRUE(hasNote(found, "in place of the raw one: X/outs/raw_feature_bc_matrix/matrix.mtx"));
    EXPECT_EQ(survey(raw + sampleFiles("Y/outs/filtered_feature_bc_matrix/")).sampleOf.levels, (Texts{"X", "Y"}));
}

TEST_F(Input, CountsAnArchiveAndItsUnpackedFolderOnce) {
    const Survey found = survey(sampleFiles("X/") + FileSet{{"X.zip", zipped(sampleFiles("X/"))}});
    EXPECT_EQ(allRows(found), cleanRows);
    EXPECT_TRUE(hasNote(found, "is left out"));
}

TEST_F(Input, ListsTheFilesThatItRead) {
    const FileSet used = sampleFiles("Solo.out/Gene/filtered/") + FileSet{{"labels.csv", "id,l\nAAAC-1,T\n"}};
    const FileSet unused = sampleFiles("Solo.out/Gene/raw/") + FileSet{{"patients.csv", "a,b\nc,d\n"}, {"a.pdf", "x"}};
    std::vector<InputFile> files;
    Texts paths;
    for (const auto& [name, bytes] : used + unused) paths.push_back(files.emplace_back(write(name, bytes)).path);
    paths.resize(used.size());
    EXPECT_TRUE(std::ranges::is_permutation(surveyInput(files, Task()).filesRead, paths));

    files.resize(used.size());
    Survey found = surveyInput(files, Task(), {{"layer", "Gene/filtered"}});
    const InputFile sheet = write("sheet.csv", "id,donor\nsample,A\n");
    addSampleSheet(sheet, found, Task());
    EXPECT_EQ(found.filesRead.back(), sheet.path);
}

TEST_F(Input, ReadsGeneTablesOfAnyWidth) {
    const Genes expected{{"E1", "E2", "E3"}, {"A", "B", "C"}};
    EXPECT_EQ(genesOf("A\nB\nC\n"), (Genes{expected.symbols, expected.symbols}));
    EXPECT_EQ(genesOf("\"\",\"x\"\n\"1\",\"A\"\n\"2\",\"B\"\n\"3\",\"C\"\n"),
              (Genes{expected.symbols, expected.symbols}));
    for (const std::string extra : {"", "\tGene Expression", "\tGene Expression\tchrX\t1\t9", "\thg38"}) {
        std::string table;
        for (const char* names : {"E1\tA", "E2\tB", "E3\tC"}) table.append(names).append(extra).append("\n");
        EXPECT_EQ(genesOf(table), expected);
    }
    EXPECT_EQ(genesOf("Gene Expression\tA\tENSG01\nPeaks\tp\tp\nGene\u00A0Expression\tC\tENSG03\n"),
              (Genes{{"ENSG01", "ENSG03"}, {"A", "C"}}));
    EXPECT_EQ(genesOf("geneA\ngeneB\ngeneC\n").ids, (Texts{"geneA", "geneB", "geneC"}));
    EXPECT_EQ(genesOf("gene_name,length,gene_id\nA,1,E1\nB,2,E2\nC,3,E3\n"), expected);
}

TEST_F(Input, KeepsGeneNamesAsTextAndRepeatsApart) {
    const Survey found = survey(sampleFiles("", {.genes = "001\tNA\n2e3\tnan\n3\tnan\n"}));
    EXPECT_EQ(found.genes, (Genes{{"001", "2e3", "3"}, {"NA", "nan", "nan"}}));
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST_F(Input, TurnsExtraBarcodeColumnsIntoAnnotations) {
    const Survey found = survey(sampleFiles("a/", {.barcodes = "barcode\ttype\nAAAC-1\tT\nGGGT-1\tB\n"}) +
                                sampleFiles("b/", {.barcodes = "x\nCCCA-1\nCCCG-1\n"}));
    EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "GGGT-1", "CCCA-1", "CCCG-1"}));
    EXPECT_EQ(found.annotations, (std::vector<Annotation>{{"type", {"B", "T"}, {1, 0, unassigned, unassigned}}}));
}

TEST_F(Input, FindsTheBarcodesInAnyColumnAndBelowACaption) {
    for (const char* table : {"type,barcode\nT,AAAC-1\nT,CCCG-1\n", "My cells\nbarcode,type\nAAAC-1,T\nCCCG-1,T\n",
                              ",Annotation\nbarcode,type\nAAAC-1,T\nCCCG-1,T\n"}) {
        const Survey found = survey(sampleFiles("", {.barcodes = table}));
        EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "CCCG-1"})) << table;
        EXPECT_EQ(found.annotations, (std::vector<Annotation>{{"type", {"T"}, {0, 0}}})) << table;
    }
    EXPECT_EQ(genesOf("id\tsymbol\nE1\tgene\nE2\tB\nE3\tC\n").symbols, (Texts{"gene", "B", "C"}));
}

TEST_F(Input, KeepsOtherFeaturesOutOfTheCounts) {
    const Survey found = survey(
        sampleFiles("", {.genes = "E1\tA\tGene Expression\nCD3\tCD3\tAntibody Capture\nE3\tC\tGene Expression\n"}));
    EXPECT_EQ(found.samples[0].format, "Cell Ranger v3 MatrixMarket");
    EXPECT_EQ(found.genes.symbols, (Texts{"A", "C"}));
    EXPECT_EQ(allRows(found), (Rows{{5, 1}, {0, 2}}));
    EXPECT_TRUE(hasNote(found, "1 Antibody Capture feature"));
    expectRefusal([&] { genesOf("a\ta\tPeaks\nb\tb\tPeaks\nc\tc\tPeaks\n"); }, {"matrix.mtx", "no gene expression"});
}

TEST_F(Input, JoinsDifferentGeneTablesOnSharedIds) {
    const Survey found = survey(sampleFiles("a/") + sampleFiles("b/", {.genes = "E3\tLYZ\nE9\tMS4A1\nE1\tCD3E\n"}));
    EXPECT_EQ(found.genes.ids, (Texts{"E1", "E3"}));
    EXPECT_EQ(allRows(found), (Rows{{5, 1}, {0, 2}, {1, 5}, {2, 0}}));
    EXPECT_TRUE(hasNote(found, "2 genes that all have, out of 4"));
    expectRefusal([&] { survey(sampleFiles("a/") + sampleFiles("b/", {.genes = "M1\nM2\nM3\n"})); },
                  {"b/matrix.mtx", "shares none", "\"M1\"", "\"E1\""});
}

TEST_F(Input, ReadsEachFoldersOwnGeneTableWhereSomeAreTheSame) {
    const std::string swapped = "E3\tLYZ\nE2\tMS4A1\nE1\tCD3E\n";
    const Survey found =
        survey(sampleFiles("a/") + sampleFiles("b/", {.matrix = otherMatrix}) + sampleFiles("c/", {.genes = swapped}));
    EXPECT_EQ(allRows(found), (Rows{{5, 0, 1}, {0, 300, 2}, {7, 0, 0}, {0, 8, 0}, {1, 0, 5}, {2, 300, 0}}));
    expectRefusal([&] { survey(sampleFiles("a/") + sampleFiles("b/", {.matrix = banner + "4 2 1\n1 1 7\n"})); },
                  {"b/genes.tsv lists 3 genes"});
}

TEST_F(Input, KeepsRepeatedBarcodesApart) {
    EXPECT_EQ(survey(sampleFiles("a/", {.barcodes = "AAAC\nAAAC\n"})).cellIds, (Texts{"AAAC_a", "AAAC_a_2"}));
}

TEST_F(Input, RefusesMissingAndMismatchedParts) {
    const Texts missing{"a_matrix.mtx", "a_barcodes.tsv", "a_features.tsv"};
    for (int part = 0; part < 3; ++part) {
        FileSet files = sampleFiles("a_");
        files.erase(files.begin() + part);
        expectRefusal([&] { survey(files + sampleFiles("b/")); }, {"has no", missing[part]});
    }
    expectRefusal([&] { survey(sampleFiles("", {.barcodes = "TTTT-1\n" + cleanBarcodes + "GGGG-1\n"})); },
                  {"2 columns", "barcodes.tsv lists 4 cells"});
    expectRefusal([&] { genesOf(cleanGenes + "E4\tX\n"); }, {"3 rows", "genes.tsv lists 4 genes"});
    expectRefusal([&] { survey(sampleFiles("") + sampleFiles("")); }, {"Two files are called matrix.mtx"});
}

TEST_F(Input, RefusesWrongAndDamagedFiles) {
    expectRefusal([&] { survey({{"photo.png", "\x89PNG"}}); }, {"no count matrix in photo.png"});
    expectRefusal([&] { surveyInput(std::vector<InputFile>{{"/no/such/file", "gone.mtx"}}, Task()); },
                  {"gone.mtx cannot be read"});
    const std::string tar = tarred(sampleFiles("", {.matrix = cleanMatrix + std::string(9000, '\n')}));
    for (const std::string& whole : {tar, gzipped(tar), zipped(sampleFiles(""))}) {
        expectRefusal([&] { read({{"bundle", whole.substr(0, whole.size() / 2)}}); }, {"bundle", "cut short"});
    }
    std::string nested = tar;
    for (int depth = 0; depth < 3; ++depth) nested = tarred({{"in.tar", nested}});
    expectRefusal([&] { survey({{"deep.tar", nested}}); }, {"deep.tar", "more than 3 layers"});
}

}  // namespace
}  // namespace cellproof
