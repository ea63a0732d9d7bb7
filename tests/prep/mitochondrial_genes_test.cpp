#include "prep/mitochondrial_genes.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <string>

namespace cellproof {
namespace {

const std::string lookalikes =
    "MT1A MT2A MT-2A Mt2 mt.L MTOR MTTP MTRNR2L8 MTND1P23 MTCO1P12 MTCH1 COX4I1 COX17 ATP6V0C NDUFA1 ND-23 TRNP1 TRNT1 "
    "CTC1 CTC-338M12.4 CHRM1 ENSMUSG00000064373 ENSG00000210181 ENSG00000095303|PTGS1 ";

std::string mitochondrialAmong(const std::string& names) {
    Genes genes;
    std::istringstream words(names);
    for (std::string name; words >> name;) genes.symbols.push_back(name);
    genes.ids = genes.symbols;
    std::string found;
    for (const int gene : findMitochondrialGenes(genes)) found += (found.empty() ? "" : " ") + genes.symbols[gene];
    return found;
}

TEST(MitochondrialGenes, AreFoundInEverySpelling) {
    for (const char* names : {
             "MT-ND1 mt-Nd1 Mt-cyb mt-co1 mt:CoI mt:lrRNA hg19_MT-CO1 mm10___mt-Cytb",
             "MT.CO1 MT_CO1 MTCO1 MTND4L MTCYB mt.Nd1 GRCh38.MT.ND2 MT.TP",
             "ENSG00000198804|MT-CO1 MT-ND1_ENSG00000198888.2 ENSG00000198763.MT.ND2 MT-ND3|4537 ND4__chrM",
             "COX1 COX2 COX3 ND1 ND4L ATP6 ATP8 CYTB",
             "MT-CO1 ND2 ND4L",
             "ND1 RNR1 RNR2 TRNF TRNL1",
             "nduo-1 nduo.5 ctc-1 ctb_1 atp-6 MTCE.7 WBGene00010959",
             "ENSG00000198888.2 ENSG00000210049 ENSMUSG00000065947 ENSRNOG00000034234 ENSDARG00000063905",
             "ENSSSCG00000018075 ENSMMUG00000065358 ENSGALG00000032142 FBgn0013674 ATMG01360 Q0045",
         }) {
        EXPECT_EQ(mitochondrialAmong(lookalikes + names), names);
    }
}

TEST(MitochondrialGenes, LeaveOutNuclearGenesOfTheSameName) {
    EXPECT_EQ(mitochondrialAmong(lookalikes + "COX1 COX2 CYTB COB RNR1"), "");
    EXPECT_EQ(mitochondrialAmong("COX1 COX2 MT-CO1 MT-CO2 ND2"), "MT-CO1 MT-CO2 ND2");
    EXPECT_EQ(mitochondrialAmong("COX1 COX3 ATP6 RNR1 RNR2"), "COX1 COX3 ATP6");
    EXPECT_EQ(findMitochondrialGenes({{"AT5G60920", "ATCG00020", "ATMG00220"}, {"COB", "PSBA", "COB"}}),
              std::vector{2});
    EXPECT_EQ(findMitochondrialGenes({{"ENSG00000073756", "4535"}, {"COX2", "ND1"}}), std::vector{1});
}

}  // namespace
}  // namespace cellproof
