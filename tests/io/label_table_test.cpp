#include <gtest/gtest.h>

#include <algorithm>

#include "scratch_folder.hpp"

namespace cellproof {
namespace {

class LabelTables : public testing::Test, protected ScratchFolder {
protected:
    /// Each cell's value in the likeliest column.
    Texts labels(const std::string& table) {
        names = addLabelTable(write("labels.csv", table), cells, Task());
        const Annotation& column = *std::ranges::find(cells.annotations, names[0], &Annotation::name);
        Texts texts;
        for (int cell = 0; cell < std::ssize(cells.cellIds); ++cell) texts.push_back(column.textOf(cell));
        return texts;
    }

    void expectRefused(const std::string& table, Texts words) {
        const Survey before = cells;
        words.emplace_back("labels.csv");
        expectRefusal([&] { labels(table); }, words);
        EXPECT_EQ(cells.annotations, before.annotations);
        EXPECT_EQ(cells.notes, before.notes);
    }

    Survey cells = survey(sampleFiles("a/"));
    Texts names;
};

TEST_F(LabelTables, GiveTheSameLabelsHoweverTheyWereSaved) {
    for (const std::string& table : Texts{
             "barcode,type\nAAAC-1,T cell\nCCCG-1,Bé\n",
             "barcode,type\nCCCG-1,Bé\nAAAC-1,T cell",
             gzipped("type\tbarcode\nT cell\tAAAC-1\nBé\tCCCG-1\n"),
             "\xEF\xBB\xBF# made, today\r\nMy labels;\r\n;\r\n;type\r\nAAAC-1;T cell\r\n\r\nCCCG-1;Bé\r\n;\r\n",
             "Labels, second try\rid,type\r AAAC-1 , T cell \rCCCG-1,Bé\r",
             "\"type\"\n\"AAAC-1\" \"T cell\"\n\"CCCG-1\" \"Bé\"\n",
             "\"\",\"cell\",\"type\"\n\"1\",\"AAAC-1\",\"T cell\"\n\"2\",\"CCCG-1\",\"Bé\"\n",
             "who,type\nTTTT-1,Bé\nAAAC-1,\"T\ncell\",\nCCCG-1,Bé,\nCCCG-1,Bé,\n",
         }) {
        EXPECT_EQ(labels(table), (Texts{"T cell", "Bé"})) << table;
        EXPECT_EQ(names, Texts{"type"}) << table;
    }
}

TEST_F(LabelTables, TakeTheTitlesBelowARowOfHeadings) {
    for (const char* top :
         {",Annotation,\nbarcode,type,phase\n", ",,Cycle\nwho,type,phase\n", ",a,b\n,type,phase\n",
          "barcode,Annotation,\n,type,phase\n", "barcode,type,phase\n,name,stage\n", ",type,phase\nbarcode,,\n",
          "Cell,Annotation,Annotation\nbarcode,type,phase\n", "NAME,type,phase\nTYPE,group,group\n"}) {
        labels(top + std::string("AAAC-1,T,G1\nCCCG-1,B,S\n"));
        EXPECT_EQ(names, (Texts{"type", "phase"})) << top;
    }
}

TEST_F(LabelTables, TakeASheetsTitlesBelowARowOfHeadings) {
    for (const char* top : {",Design,Person\nsample,group,donor\n", "Tube,Design,\nwho,group,donor\n",
                            "Sample,Design,Design\nsample_id,group,donor\n", "Run 7\nwho,group,donor\nlost,x,y\n",
                            "[Header]\nDate,today\n[Data]\nSample_ID,group,donor\n", "group,donor\nlost,x,y\n"}) {
        Survey found = survey(sampleFiles("a/"));
        addSampleSheet(write("sheet.csv", top + std::string("a,treated,D1\n")), found, Task());
        EXPECT_EQ(found.annotations,
                  (std::vector<Annotation>{{"group", {"treated"}, {0, 0}}, {"donor", {"D1"}, {0, 0}}}))
            << top;
    }
}

TEST_F(LabelTables, NeedNoHeader) {
    EXPECT_EQ(labels("AAAC-1,\"T, \"\"naive\"\"\"\nCCCG-1,B\n"), (Texts{"T, \"naive\"", "B"}));
    EXPECT_EQ(names, Texts{"label"});
}

TEST_F(LabelTables, PutTheLikeliestColumnFirstUnderUniqueNames) {
    labels("barcode;depth;sample;cell_type\nAAAC-1;1,5;x;T\nCCCG-1;2,5;y;B\n");
    EXPECT_EQ(names, (Texts{"cell_type", "depth", "sample_2"}));
    EXPECT_EQ(labels("barcode,cell_type\nAAAC-1,NK\n"), (Texts{"NK", ""}));
    EXPECT_EQ(names, Texts{"cell_type_2"});
}

TEST_F(LabelTables, MatchRespelledIdsAndSaySo) {
    EXPECT_EQ(labels("id,l\nCCCG.1,B\nAAAC.1,T\n"), (Texts{"T", "B"}));
    EXPECT_TRUE(hasNote(cells, "punctuation"));
    EXPECT_EQ(labels("id,l\nCCCG,B\nAAAC,T\n"), (Texts{"T", "B"}));
    EXPECT_TRUE(hasNote(cells, "that only the matrix has"));
    EXPECT_EQ(labels("id,l\nAAAC-2,NK\nCCCG-1,B\n"), (Texts{"", "B"}));

    cells = survey(sampleFiles("a/", {.barcodes = "c-1\nc.1\n"}));
    EXPECT_EQ(labels("id,l\nc.1,B\nc-1,T\n"), (Texts{"T", "B"}));
    cells = survey(sampleFiles("a/", {.barcodes = "AAAC\nCCCG\n"}));
    EXPECT_EQ(labels("id,l\nCCCG-1,B\nAAAC-1,T\n"), (Texts{"T", "B"}));
    expectRefused("id,l\nAAAC-1,T\nAAAC-2,B\n", {"line 3", "same cell as on line 2"});
}

TEST_F(LabelTables, KeepAggregatedCellsApart) {
    cells = survey(sampleFiles("a/", {.barcodes = "AAAC-1\nAAAC-2\n"}));
    EXPECT_EQ(labels("id,l\nAAAC-2,B\nAAAC-1,T\n"), (Texts{"T", "B"}));
    expectRefused("id,l\nAAAC,T\n", {"line 2", "more than one cell"});
}

TEST_F(LabelTables, NeedTheSampleWhereBarcodesRepeat) {
    cells = survey(sampleFiles("a/") + sampleFiles("b/"));
    expectRefused("id,l\nAAAC-1,T\n", {"line 2", "more than one cell", "a and b"});
    for (const char* table : {"id,sample,l\nAAAC-1,b,B\nAAAC-1,a,T\n", "id,tube,label\nAAAC-1,b,B\nAAAC-1,a,T\n",
                              "id,l\nAAAC-1_b,B\nAAAC-1_a,T\n", "id,l\nb_AAAC-1,B\na_AAAC-1,T\n"}) {
        EXPECT_EQ(labels(table), (Texts{"T", "", "B", ""})) << table;
    }
}

TEST_F(LabelTables, StateHowManyCellsMatch) {
    EXPECT_EQ(labels("id,l\nAAAC-1,T\nGGGG-1,B\n"), (Texts{"T", ""}));
    EXPECT_TRUE(hasNote(cells, "matches 1 of 2 cells. It has 1 row without a cell."));
    EXPECT_EQ(labels("id,l\nAAAC-1,NA\nCCCG-1,B\n"), (Texts{"", "B"}));
}

TEST_F(LabelTables, AreRefusedWithTheCause) {
    expectRefused("id,l\nGGGG-1,B\n", {"matches none", "GGGG-1", "AAAC-1"});
    expectRefused("", {"is empty"});
    expectRefused("T\nB\n", {"only one column"});
    expectRefused("id,l\nAAAC-1,\n", {"no label"});
    expectRefused("id,l\nAAAC-1,T\nAAAC-1,B\n", {"line 3", "rows differ"});
    expectRefused("id,l\nAAAC-1,T, naive\nCCCG-1,B\n", {"line 2", "3 fields under 2 titles"});
    expectRefused("id,l\nAAAC-1,T\nCCCG-1,\"B\n", {"line 3", "never closed"});
    expectRefused("id,l\nAAAC-1,B\xE9\n", {"line 2", "not UTF-8"});
}

TEST_F(LabelTables, AreFoundBesideTheMatrix) {
    const FileSet tables{{"labels.csv", "id,l\nCCCG-1,B\nAAAC-1,T\n"}, {"metrics.csv", "cells,reads\n2,308\n"}};
    const Survey found = survey({{"a.zip", zipped(sampleFiles("") + tables)}});
    EXPECT_EQ(found.annotations, (std::vector<Annotation>{{"l", {"B", "T"}, {1, 0}}}));
    EXPECT_TRUE(hasNote(found, "Not used as labels: a.zip/metrics.csv matches none"));
}

}  // namespace
}  // namespace cellproof
