#include <gtest/gtest.h>

#include <algorithm>

#include "base/random.hpp"
#include "io/guess.hpp"
#include "scratch_folder.hpp"

namespace cellproof {
namespace {

const std::string cleanTable = "gene,AAAC-1,CCCG-1\nCD3E,5,0\nMS4A1,0,300\nLYZ,1,2\n";
const std::string turnedMatrix = banner + "2 3 4\n1 1 5\n1 3 1\n2 2 300\n2 3 2\n";
const Texts cleanSymbols{"CD3E", "MS4A1", "LYZ"};

class CountTables : public testing::Test, protected ScratchFolder {
protected:
    void expectRefused(const std::string& name, const std::string& bytes, const Texts& words) {
        expectRefusal([&] { read({{name, bytes}}); }, words);
    }
};

TEST_F(CountTables, GiveTheCleanResultHoweverTheyAreSaved) {
    for (const std::string& table : Texts{
             cleanTable,
             gzipped(cleanTable),
             ",CD3E,MS4A1,LYZ\nAAAC-1,5.0,0.0,1.0\nCCCG-1,0.0,3e2,2.0\n",
             "\"AAAC-1\" \"CCCG-1\"\n\"CD3E\" 5 0\n\"MS4A1\" 0 300\n\"LYZ\" 1 2\n",
             "\"\";\"AAAC-1\";\"CCCG-1\"\n\"CD3E\";5,0;0\n\"MS4A1\";0;300,00\n\"LYZ\";1;2\n",
             "\xEF\xBB\xBFMy counts,,,\r\n,,,\r\ngene,AAAC-1,CCCG-1,\r\nCD3E,5,0,\r\nMS4A1,0,300,\r\nLYZ,1,2,\r\n,,,",
             ",gene,AAAC-1,CCCG-1,Total\n1,CD3E,5,0,5\n2,MS4A1,0,300,300\n3,LYZ,1,2,3\n",
             "id\tsymbol\tAAAC-1\tCCCG-1\nENSG01\tCD3E\t5\t0\nENSG02\tMS4A1\t0\t300\nENSG03\tLYZ\t1\t2\n",
             "gene\tcell\tcount\nCD3E\tAAAC-1\t5\nMS4A1\tCCCG-1\t300\nLYZ\tAAAC-1\t1\nLYZ\tCCCG-1\t2\n",
             "note,cell,gene,count\nok,AAAC-1,CD3E,5\n,CCCG-1,MS4A1,300\nok,AAAC-1,LYZ,1\nok,CCCG-1,LYZ,2\n",
             "gene\tAAAC-1\tCCCG-1\nCD3E\t5.000E+00\t0\nMS4A1\t0\t3.000E+02\nLYZ\t1\t2\n",
             "type,T,T\ncell,AAAC-1,CCCG-1\nsymbol,,\nCD3E,5,0\nMS4A1,0,300\nLYZ,1,2\n",
             "Genes,,Day 2\n" + cleanTable,
             "AAAC-1,CD3E,5\nCCCG-1,MS4A1,300\nAAAC-1,LYZ,1\nCCCG-1,LYZ,2\n",
         }) {
        SCOPED_TRACE(table);
        const Survey found = survey({{"a.txt", table}});
        EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "CCCG-1"}));
        EXPECT_EQ(found.genes.symbols, cleanSymbols);
        EXPECT_EQ(allRows(found), cleanRows);
    }
}

TEST_F(CountTables, ReadRunsOfZerosEitherWayRound) {
    constexpr int size = 61;
    Random random({1});
    Rows rows(size, Rows::value_type(size));
    for (auto& row : rows) {
        for (auto& value : row) value = random.below(8) == 0 ? static_cast<float>(random.below(200)) : 0;
    }
    for (const bool turned : {false, true}) {
        for (const std::string ending : {"", ".0"}) {
            std::string table;
            for (int j = 0; j < size; ++j) table += (turned ? ",cell" : ",ENSG0") + std::to_string(j);
            for (int i = 0; i < size; ++i) {
                table += (turned ? "\nENSG0" : "\ncell") + std::to_string(i);
                for (int j = 0; j < size; ++j) {
                    table += "," + std::to_string(static_cast<int>(turned ? rows[j][i] : rows[i][j])) + ending;
                }
            }
            EXPECT_EQ(read({{"a.csv", table}}), rows);
        }
    }
}

TEST_F(CountTables, AskWhereTheFileIsAmbiguous) {
    const FileSet unnamed{{"counts.csv", ",a,b\nx,1,2\ny,3,4\n"}};
    EXPECT_THROW(survey(unnamed), Question);
    EXPECT_EQ(allRows(survey(unnamed, {{"orientation", "genes_in_rows"}})), (Rows{{1, 3}, {2, 4}}));
    EXPECT_EQ(allRows(survey(unnamed, {{"orientation", "cells_in_rows"}})), (Rows{{1, 2}, {3, 4}}));

    const FileSet grouped{{"a.csv", "gene;AAAC-1;CCCG-1\nCD3E;1.250;1\nLYZ;3;4\n"}};
    EXPECT_THROW(survey(grouped), Question);
    EXPECT_EQ(allRows(survey(grouped, {{"decimal", "comma"}}))[0][0], 1250);
    EXPECT_EQ(allRows(survey(grouped, {{"decimal", "point"}}))[0][0], 1.25);
    EXPECT_EQ(read({{"a.csv", "gene;AAAC-1;CCCG-1\nCD3E;1.250;0,5\nLYZ;3;4\n"}}), (Rows{{1250, 3}, {0.5, 4}}));

    const FileSet square{
        {"a.mtx", banner + "2 2 2\n1 2 7\n2 1 1\n"}, {"a_barcodes.tsv", cleanBarcodes}, {"a_genes.tsv", "A\nB\n"}};
    EXPECT_THROW(survey(square), Question);
    EXPECT_EQ(allRows(survey(square, {{"orientation", "cells_in_rows"}})), (Rows{{0, 7}, {1, 0}}));
}

TEST_F(CountTables, RefuseBadValuesWithTheirLine) {
    expectRefused("a.csv", cleanTable + "CD4,NA,1\n", {"line 5", "missing"});
    expectRefused("a.csv", cleanTable + "CD4,x,1\n", {"line 5", "not a count"});
    expectRefused("a.csv", cleanTable + "CD4,1", {"line 5", "fewer"});
    expectRefused("a.csv", cleanTable + "CD4,1,234,1\n", {"line 5", "more than"});
    expectRefused("a.csv", cleanTable + "\"CD\n4\",1,1\n", {"line 5", "line break"});
    expectRefused("a.txt", "AAAC CCCG GGGT TTTA\ntype B B T T\nCD3E 0 0 1 2\nLYZ 1 1 0 0\nCD4 0 0 1 1\n",
                  {"line 2", "one row of titles"});
    expectRefused("a.csv", cleanTable + "CD4,-1,1\n", {"negative"});
}

TEST_F(CountTables, SayWhatATableLacks) {
    expectRefused("a.csv", "x,y,z\nCD3E,AAAC-1,5\nLYZ,AAAC-1,1\n", {"gene, cell and count"});
    expectRefused("a.csv", "", {"a.csv is empty"});
    expectRefused("a.csv", "gene,AAAC-1,CCCG-1\n", {"a.csv has no rows"});
    expectRefused("a.csv", "gene,AAAC-1,CCCG-1\n,5,0\n,0,300\n", {"does not name its genes"});
}

TEST_F(CountTables, GiveJustTheCellsOfAUniformSample) {
    constexpr int cells = 30;
    std::string wide = "gene";
    std::string tall = "cell,CD3E,LYZ\n";
    std::string entries = "gene,cell,count\n";
    std::string first = "\nCD3E";
    std::string second = "\nLYZ";
    FileSet cellFiles;
    for (int cell = 0; cell < cells; ++cell) {
        const std::string name = "cell" + std::to_string(100 + cell);
        const std::string a = std::to_string(cell + 1);
        const std::string b = std::to_string(cell % 3);
        wide += "," + name;
        first += "," + a;
        second += "," + b;
        tall += name + "," + a + "," + b + "\n";
        entries += "CD3E," + name + "," + a + "\nLYZ," + name + "," + b + "\n";
        cellFiles.emplace_back(name + ".txt", "CD3E\t" + a + "\nLYZ\t" + b + "\n__no_feature\t9\n");
    }
    const std::vector<int> drawn = Random(Seed{1}).sample(cells, 7);
    Rows expected;
    for (const int cell : drawn) expected.push_back({static_cast<float>(cell + 1), static_cast<float>(cell % 3)});
    for (const FileSet& files : {FileSet{{"wide.csv", wide + first + second}}, FileSet{{"tall.csv", tall}},
                                 FileSet{{"long.csv", entries}}, cellFiles}) {
        EXPECT_EQ(rowsOf(readCounts(survey(files), drawn, Task())), expected) << files[0].first;
    }
}

TEST_F(CountTables, AreNotConfusedWithTheTablesBesideThem) {
    const FileSet others{{"clusters.csv", "Barcode,Cluster\nAAAC-1,1\nCCCG-1,2\n"},
                         {"bare.tsv", "AAAC-1\t1\nCCCG-1\t2\n"},
                         {"meta.csv", ",nCount_RNA,nFeature_RNA\nAAAC-1,6,2\nCCCG-1,302,2\n"},
                         {"types.csv", "cell,type,n\nAAAC-1,CD4,6\nCCCG-1,CD8,302\n"},
                         {"cell_counts.csv", "sample,CD4,CD8\na,10,20\nb,30,40\n"},
                         {"metrics_summary.csv", "Estimated Number of Cells,Mean Reads\n\"2,700\",\"68,881\"\n"},
                         {"markers.csv", "gene,p_val,pct.1\nCD3E,0,1\nLYZ,0,1\n"}};
    for (const FileSet& counts : {sampleFiles(""), FileSet{{"a.csv", cleanTable}}}) {
        const Survey found = survey(counts + others);
        EXPECT_EQ(allRows(found), cleanRows);
        EXPECT_EQ(std::ranges::count(found.annotations, "Cluster", &Annotation::name), 1);
    }
    for (const auto& [name, bytes] : others) expectRefused(name, bytes, {"no count matrix"});
}

TEST_F(CountTables, AreLeftOutBesideAMatrix) {
    const FileSet tables{{"averages.csv", "gene,B,T\nCD3E,1,9\nMS4A1,8,0\nLYZ,1,1\n"}, {"copy.csv", cleanTable}};
    const Survey found = survey(sampleFiles("") + tables);
    EXPECT_EQ(allRows(found), cleanRows);
    EXPECT_TRUE(found.annotations.empty());
    EXPECT_TRUE(hasNote(found, "averages.csv and copy.csv. To read a table as counts, open it alone"));
    EXPECT_EQ(survey(tables).samples.size(), 2);
}

TEST_F(CountTables, KeepGenesThatAreNamedLikeTitles) {
    const Texts genes{"IDS", "Vars", "PC", "CD3E", "SNN", "Y_RNA", "tRNA.Val.AAC", "PCA3"};
    std::string wide = "cell";
    std::string tall = "gene,AAAC-1,CCCG-1\n";
    for (const std::string& gene : genes) {
        wide += "," + gene;
        tall += gene + ",1,0\n";
    }
    std::string ones;
    for (int gene = 0; gene < 50; ++gene, ones += ",1") wide += ",G" + std::to_string(gene);
    const Texts found = survey({{"a.csv", wide + "\nAAAC-1,1,1,1,1,1,1,1,1" + ones}}).genes.symbols;
    ASSERT_EQ(found.size(), genes.size() + 50);
    EXPECT_EQ(Texts(found.begin(), found.end() - 50), genes);
    EXPECT_EQ(survey({{"a.csv", tall}}).genes.symbols, genes);
    EXPECT_EQ(survey(sampleFiles("", {.genes = "IDS\nA\nB\n"})).genes.symbols, (Texts{"IDS", "A", "B"}));
}

TEST_F(CountTables, TakeMeasuresOfCellsAsAnnotations) {
    for (const std::string& table : Texts{
             "cell,CD3E,MS4A1,LYZ,cluster,n_counts,PC_1\nAAAC-1,5,0,1,0,6,-1.5\nCCCG-1,0,300,2,1.10,302,2\n",
             ",percent.mt,cluster,CD3E,MS4A1,LYZ\nAAAC-1,0.5,0,5,0,1\nCCCG-1,NA,1.10,0,300,2\n",
             "cluster,type,cell,CD3E,MS4A1,LYZ\n0,T,AAAC-1,5,0,1\n1.10,T,CCCG-1,0,300,2\n",
             cleanTable + "cluster,0,1.10\nnCount_RNA,6,302\n",
         }) {
        SCOPED_TRACE(table);
        const Survey found = survey({{"counts.csv", table}});
        EXPECT_EQ(found.genes.symbols, cleanSymbols);
        EXPECT_EQ(allRows(found), cleanRows);
        EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "CCCG-1"}));
        EXPECT_EQ(std::ranges::count(found.annotations, Annotation{"cluster", {"0", "1.10"}, {0, 1}}), 1);
        EXPECT_TRUE(hasNote(found, "taken as annotations"));
    }
    const Survey found =
        survey({{"a.csv", "gene,AAAC-1,CCCG-1,GGGT-1,TTTA-1,ACGT-1,n_cells\nCD3E,1,0,1,0,2,3\nLYZ,0,0,0,1,0,1\n"}});
    EXPECT_EQ(found.cellIds.size(), 5);
}

TEST_F(CountTables, DoNotTakeLabelsForIds) {
    const Survey found = survey({{"counts.csv", "CD3E,LYZ,kind\n1,0,T\n2,0,T\n0,3,B\n0,4,B\n"}});
    EXPECT_EQ(found.cellIds, (Texts{"cell_1", "cell_2", "cell_3", "cell_4"}));
    EXPECT_EQ(found.annotations, (std::vector<Annotation>{{"kind", {"B", "T"}, {1, 1, 0, 0}}}));
}

TEST_F(CountTables, TakeTheTitlesBelowARowOfHeadings) {
    const Survey found =
        survey({{"a.csv", ",ctrl,ctrl,ctrl,stim,stim\ngene,c1,c2,c3,c4,c5\nCD3E,1,0,1,0,2\nLYZ,0,0,0,1,0\n"}});
    EXPECT_EQ(found.cellIds, (Texts{"c1", "c2", "c3", "c4", "c5"}));
}

TEST_F(CountTables, TellTextCalledXlsFromWorkbooks) {
    Survey found = survey({{"a.xls.gz", gzipped(cleanTable)}, {"design.xls", "id\tdonor\na\tD1\n"}});
    EXPECT_EQ(allRows(found), cleanRows);
    EXPECT_EQ(found.annotations.at(0).name, "donor");
    EXPECT_EQ(addLabelTable(write("l.xls", "id\ttype\nAAAC-1\tT\n"), found, Task()), Texts{"type"});
    for (const auto& book :
         FileSet{{"b.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"}, {"b.xlsx", zipped({{"xl/workbook.xml", "<x/>"}})}}) {
        expectRefused(book.first, book.second, {book.first + " is an Excel workbook"});
        expectRefusal([&] { addLabelTable(write(book.first, book.second), found, Task()); },
                      {book.first == "b.xls" ? "Excel workbook" : "is empty"});
    }
}

TEST_F(CountTables, AddUpTheSplicingStatesOfAlevin) {
    const Survey found =
        survey({{"s/af_quant/alevin/quants_mat.mtx", banner + "2 6 5\n1 1 5\n1 3 2\n1 5 1\n2 2 4\n2 6 3\n"},
                {"s/af_quant/alevin/quants_mat_rows.txt", cleanBarcodes},
                {"s/af_quant/alevin/quants_mat_cols.txt", "E1\nHLA-A\nE1-U\nHLA-A-U\nE1-A\nHLA-A-A\n"},
                {"s/af_quant/gene_id_to_name.tsv", "E1\tCD3E\n"}});
    EXPECT_EQ(found.sampleOf.levels, Texts{"s"});
    EXPECT_EQ(found.genes, (Genes{{"E1", "HLA-A"}, {"CD3E", "HLA-A"}}));
    EXPECT_EQ(allRows(found), (Rows{{8, 0}, {0, 7}}));
    EXPECT_EQ(read(sampleFiles("", {.genes = "HLA-A\nMT-A\nH2-S\n"})), cleanRows);
}

TEST_F(CountTables, FlagDatesAndKeepThem) {
    const Survey found = survey({{"a.csv", cleanTable + "1-Mar,1,0\n1-Mar,0,2\nSEPT2,1,1\n"}});
    EXPECT_EQ(found.genes.symbols, (Texts{"CD3E", "MS4A1", "LYZ", "1-Mar", "1-Mar", "SEPT2"}));
    EXPECT_TRUE(hasNote(found, "2 gene names that a spreadsheet"));
    EXPECT_TRUE(hasNote(survey(sampleFiles("", {.genes = "E1\t2-Sep\nE2\tA\nE3\tB\n"})), "into dates: 2-Sep"));
}

TEST_F(CountTables, JoinHtseqFilesAndDropFeatureCountsPositions) {
    const std::string summary = "__no_feature\t900\n__ambiguous\t7\n";
    const FileSet first{{"a.txt", "x\t5\ny\t0\nz\t1\n" + summary}};
    const Survey found = survey(first + FileSet{{"b.txt", "x\t0\ny\t300\nz\t2\n" + summary}});
    EXPECT_EQ(found.cellIds, (Texts{"a", "b"}));
    EXPECT_EQ(allRows(found), cleanRows);
    expectRefusal([&] { survey(first + FileSet{{"b.txt", "x\t0\n" + summary}}); }, {"b.txt", "same genes"});
    EXPECT_EQ(read({{"a.txt",
                     "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\tb.bam\n"
                     "x\t1;1\t1;9\t5;20\t+;+\t17\t5\t0\ny\t1\t30\t39\t-\t10\t0\t300\nz\t2\t1\t8\t+\t8\t1\t2\n"}}),
              cleanRows);
}

TEST_F(CountTables, ReadRhapsodyWithoutAntibodies) {
    const std::string table = "####\n## BD\nCell_Index,CD19|CD19|AHS1|pAbO,CD3E,MS4A1,LYZ\n71,9,5,0,1\n45,9,0,300,2\n";
    const Survey found = survey({{"S_RSEC_MolsPerCell.csv", table},
                                 {"S_DBEC_MolsPerCell.csv", table},
                                 {"S_Sample_Tag_Calls.csv", "## BD\nCell_Index,Sample_Tag\n45,Tag2\n71,Tag1\n"}});
    EXPECT_EQ(allRows(found), cleanRows);
    ASSERT_EQ(found.annotations.size(), 1);
    EXPECT_EQ(found.annotations[0].textOf(0), "Tag1");
}

TEST_F(CountTables, TakeAPipelinesMatricesAsLayersOfOneSample) {
    const std::string other = banner + "2 3 2\n1 1 9\n2 2 8\n";
    const FileSet kallisto{{"cells_x_genes.total.mtx", turnedMatrix},
                           {"cells_x_genes.nascent.mtx", other},
                           {"cells_x_genes.barcodes.txt", cleanBarcodes},
                           {"cells_x_genes.genes.txt", "E1\nE2\nE3\n"},
                           {"cells_x_genes.genes.names.txt", "CD3E\nMS4A1\nLYZ\n"}};
    EXPECT_EQ(read(kallisto), cleanRows);
    EXPECT_EQ(survey(kallisto).genes.symbols, cleanSymbols);
    EXPECT_EQ(allRows(survey(kallisto, {{"layer", "cells_x_genes.nascent"}}))[0][0], 9);

    const FileSet starsolo = sampleFiles("a_Solo.out/Gene/filtered/") +
                             sampleFiles("a_Solo.out/Gene/raw/", {.matrix = other}) +
                             sampleFiles("a_Solo.out/GeneFull/filtered/", {.matrix = other});
    EXPECT_EQ(read(starsolo), cleanRows);
    EXPECT_EQ(survey(starsolo).sampleOf.levels, Texts{"a"});
    EXPECT_EQ(allRows(survey(starsolo, {{"layer", "GeneFull/filtered"}}))[0][0], 9);
}

TEST_F(CountTables, ReadParseSamplesOnce) {
    FileSet files;
    for (const std::string folder : {"a/DGE_filtered/", "a/DGE_unfiltered/", "all-sample/DGE_filtered/"}) {
        files =
            files + FileSet{{folder + "count_matrix.mtx", turnedMatrix},
                            {folder + "all_genes.csv", "gene_id,gene_name,genome\nE1,CD3E,h\nE2,MS4A1,h\nE3,LYZ,h\n"},
                            {folder + "cell_metadata.csv", "bc_wells,species\n01_01_01,h\n01_01_02,h\n"}};
    }
    const Survey found = survey(files);
    EXPECT_EQ(found.cellIds, (Texts{"01_01_01", "01_01_02"}));
    EXPECT_EQ(found.genes.symbols, cleanSymbols);
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST_F(CountTables, NameForeignFiles) {
    expectRefused("a.rds", gzipped("X\n"), {"a.rds", "cut short"});
    expectRefused("a.RData", "gene,cell\n", {"a.RData", "saveRDS"});
    expectRefused("a.qs", "x", {"package qs", "saveRDS"});
    expectRefused("a.h5Seurat", "x", {"a.h5Seurat", "HDF5"});
    expectRefused("a.cloupe", "x", {"Loupe", "filtered_feature_bc_matrix"});
    expectRefused("a.fastq.gz", gzipped("@r\nACGT\n+\nIIII\n"), {"FASTQ", "Cell Ranger"});
    expectRefused("a.bam", gzipped("BAM\1"), {"BAM", "Cell Ranger"});
    expectRefused("a.xlsx", zipped({{"xl/workbook.xml", "<x/>"}}), {"a.xlsx is an Excel workbook", "CSV UTF-8"});
    expectRefused("a.txt", std::string("\xFF\xFEg\0\n\0", 6), {"UTF-16", "CSV UTF-8"});
}

}  // namespace
}  // namespace cellproof
