#include "matrix/gene_index.hpp"

#include <gtest/gtest.h>

namespace cellproof {

TEST(GeneIndex, PlainNamesLoseCaseGenomeAndVersion) {
    EXPECT_EQ(plainGeneName("CD3D"), "cd3d");
    EXPECT_EQ(plainGeneName("GRCh38_MT-CO1"), "mt-co1");
    EXPECT_EQ(plainGeneName("mm10___Cd3d"), "cd3d");
    EXPECT_EQ(plainGeneName("hg19-CD3D"), "cd3d");
    EXPECT_EQ(plainGeneName("hg19_ENSG00000167286.9"), "ensg00000167286");
}

TEST(GeneIndex, PlainNamesKeepWhatOnlyLooksLikeAGenomeOrVersion) {
    for (const char* name : {"", "hgf", "mmp9", "mm10", "mm10_", "rn7sl1", "dm1-", "ensa.1", "ac004556.1", "hla-a"}) {
        EXPECT_EQ(plainGeneName(name), name);
    }
}

TEST(GeneIndex, PrefersExactMatchesThenSymbolsThenEarlierGenes) {
    const GeneIndex index(Genes{.ids = {"LYZ", "ENSG00000000002.4", "c", "d", "e"},
                                .symbols = {"Cd4", "CD4", "LYZ", "LYZ", "GRCh38_NKG7"}});
    EXPECT_EQ(index.find("CD4"), 1);
    EXPECT_EQ(index.find("cd4"), 0);
    EXPECT_EQ(index.find("LYZ"), 2);
    EXPECT_EQ(index.find("Nkg7"), 4);
    EXPECT_EQ(index.find("ENSG00000000002"), 1);
    EXPECT_EQ(index.find("CD8A"), std::nullopt);
}

TEST(GeneIndex, FindsAGeneHoweverAToolSpellsIt) {
    for (const char* name :
         {"ENSG00000204287|HLA-DRA", "HLA-DRA|3122", "HLA-DRA_ENSG00000204287.14", "ENSG00000204287.14_HLA-DRA",
          "ENSG00000204287.HLA.DRA", "ENSG00000204287-HLA-DRA", "HLA-DRA (ENSG00000204287)", "HLA.DRA", "HLA_DRA",
          "HLA-DRA__chr6", "GRCh38.HLA.DRA", "HUMAN_HLA-DRA", "HLA-DRA|NM_019111.4|Reference_end"}) {
        const std::vector<std::string> names{"HLA-DRB1", "DRA", name};
        EXPECT_EQ(GeneIndex({names, names}).find("HLA-DRA"), 2) << name;
        EXPECT_EQ(GeneIndex({{"a", "b"}, {"HLA-DRB1", "HLA-DRA"}}).find(name), 1) << name;
    }
    const std::vector<std::string> names{"X0610007P14Rik", "ENSMUSG00000000001.1700001C02Rik", "A__chr1", "NKX21"};
    const GeneIndex index({names, names});
    EXPECT_EQ(index.find("0610007P14Rik"), 0);
    EXPECT_EQ(index.find("1700001C02Rik"), 1);
    EXPECT_EQ(index.find("ENSMUSG00000000001"), 1);
    EXPECT_EQ(index.find("B__chr1"), std::nullopt);
    EXPECT_EQ(index.find("NKX2-1"), std::nullopt);
}

TEST(GeneIndex, FindsMarkersAmongIdsAloneButPrefersASymbol) {
    const GeneIndex index({{"ENSG00000167286.9", "ENSG00000090382", "c"}, {"ENSG00000167286.9", "other", "Lyz"}});
    EXPECT_EQ(index.find("CD3D"), 0);
    EXPECT_EQ(index.find("LYZ"), 2);
}

}  // namespace cellproof
