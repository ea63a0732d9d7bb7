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

}  // namespace cellproof
