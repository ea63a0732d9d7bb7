#include "io/simulated_blood.hpp"

#include "io/simulation.hpp"

// The named genes are textbook markers, at levels chosen to be plausible: roughly counts per 1,000.

namespace cellproof {
namespace {

std::vector<GeneProgramme> programmes() {
    return {
        {"housekeeping",
         {{25, "MALAT1 B2M TMSB4X"},
          {7, "ACTB EEF1A1 TMSB10 HLA-A HLA-B HLA-C TPT1 PTMA"},
          {2.5, "FTL FTH1 PFN1 CFL1 GAPDH UBC JUNB EIF1 CD52"},
          {0.5, "PTPRC CD37 CORO1A LAPTM5 VIM"}}},
        {"ribosome",
         {{14, "RPL10 RPL13 RPL13A RPL21 RPL32 RPS2 RPS6 RPS12 RPS14 RPS18 RPS19 RPS27"},
          {8, "RPL3 RPL7 RPL11 RPL15 RPL19 RPL28 RPL34 RPLP1 RPLP2 RPS3 RPS3A RPS4X RPS15 RPS15A RPS23 RPS27A"}}},
        {"T", {{2, "CD3D CD3E IL32 LTB LDHB"}, {0.7, "CD3G CD2 CD7 LCK CD27"}, {1, "IL7R"}}, 40},
        {"CD4", {{0.35, "CD4 CD40LG MAL TRAT1"}}, 15},
        {"CD8", {{1.2, "CD8A"}, {1.8, "CD8B"}, {0.4, "CTSW S100B"}}, 20},
        {"naive", {{0.8, "CCR7 SELL NOSIP"}, {0.5, "LEF1 TCF7 PIK3IP1"}}, 25},
        {"memory", {{4, "S100A4"}, {1.5, "IL7R IL32 LTB S100A6 VIM"}, {0.7, "AQP3 ANXA1 S100A11 ITGB1 KLRB1"}}, 30},
        {"regulatory", {{0.5, "FOXP3 IL2RA CTLA4 TIGIT IKZF2"}, {2, "IL32"}}, 8},
        {"effector", {{8, "CCL5"}, {3, "GZMK"}, {0.8, "GZMH KLRG1 LYAR DUSP2"}}, 15},
        {"cytotoxic", {{14, "NKG7"}, {3, "GZMA CST7 CTSW"}, {1.5, "PRF1 KLRD1 HOPX CCL4"}}, 35},
        {"NK", {{25, "GNLY"}, {3, "TYROBP FCER1G"}, {1.2, "KLRF1 KLRB1 CD7 CD247 CLIC3"}, {0.3, "NCAM1"}}, 45},
        {"CD56 dim", {{4, "GZMB"}, {2, "FGFBP2 FCGR3A SPON2 CCL5"}}, 12},
        {"CD56 bright", {{2, "XCL1 XCL2 GZMK"}, {0.8, "KLRC1 NCAM1 SELL"}}, 12},
        {"antigen presenting",
         {{22, "CD74"}, {10, "HLA-DRA"}, {4, "HLA-DRB1 HLA-DPA1 HLA-DPB1"}, {1.2, "HLA-DRB5 HLA-DQA1 HLA-DQB1"}},
         10},
        {"B", {{3, "CD79A CD79B CD37 LTB"}, {1.5, "MS4A1"}, {0.5, "CD19 BANK1 VPREB3"}}, 60},
        {"naive B", {{2, "TCL1A"}, {0.7, "FCER2 IL4R SELL"}}, 10},
        {"memory B", {{0.6, "CD27 TNFRSF13B AIM2"}}, 10},
        {"myeloid",
         {{25, "FTL FTH1"},
          {12, "LYZ"},
          {7, "CST3 TYROBP S100A4 S100A6"},
          {3, "AIF1 LST1 FCER1G LGALS1 CTSS"},
          {0.4, "CD4"}},
         160},
        {"classical", {{16, "S100A8 S100A9 LYZ"}, {3.5, "FCN1"}, {1.8, "CD14 LGALS2 S100A12 VCAN"}}, 70},
        {"non-classical", {{3, "FCGR3A LST1"}, {1.5, "MS4A7 CDKN1C"}}, 20},
        {"dendritic", {{3, "FCER1A"}, {1.5, "CLEC10A CD1C"}}, 25},
        {"progenitor", {{0.8, "CD34 SOX4 PRSS57 CYTL1 EGFL7"}, {2, "SPINK2 GAPDH"}}, 110},
        {"stem", {{1.2, "AVP CRHBP HOPX"}}, 20},
        {"erythroid", {{0.8, "GATA1 GATA2 KLF1"}, {2, "HBD"}}, 30},
        {"granulocytic", {{2.5, "MPO"}, {1, "AZU1 ELANE CTSG"}}, 30},
        {"dividing", {{0.7, "STMN1 TUBA1B HMGB2"}, {0.15, "MKI67 TOP2A PCNA TYMS"}}, 10, 0.7},
    };
}

/// The programmes that all cells run, with `ribosome` as the activity of that one, and then `own`.
std::vector<ProgrammeActivity> cellWith(double ribosome, std::vector<ProgrammeActivity> own) {
    own.push_back({"housekeeping"});
    own.push_back({"ribosome", ribosome});
    return own;
}

std::vector<SimulatedType> types() {
    return {
        {"naive CD4", 0.95, cellWith(1.2, {{"T"}, {"CD4"}, {"naive", 1.2, 0.7}, {"memory", 0, 0.25}})},
        {"memory CD4", 1.05, cellWith(1, {{"T"}, {"CD4"}, {"naive", 0.6, 0.1}, {"memory", 0.35, 1.2}})},
        {"regulatory", 1,
         cellWith(0.9, {{"T"}, {"CD4"}, {"naive", 0.7, 0.1}, {"memory", 0.2, 1}, {"regulatory", 0.5, 1.2}})},
        {"naive CD8", 0.95, cellWith(1.2, {{"T"}, {"CD8"}, {"naive", 1.2, 0.7}, {"memory", 0, 0.2}})},
        {"effector CD8", 1.05,
         cellWith(0.9,
                  {{"T"}, {"CD8"}, {"naive", 0.4, 0}, {"memory", 0.5}, {"effector", 0.3, 1.3}, {"cytotoxic", 0, 0.7}})},
        {"dim NK", 1, cellWith(0.5, {{"NK"}, {"cytotoxic", 0.9, 1.4}, {"CD56 dim", 0.5, 1.3}})},
        {"bright NK", 1, cellWith(0.7, {{"NK"}, {"cytotoxic", 0.7}, {"CD56 bright", 1.2, 0.4}, {"CD56 dim", 0, 0.5}})},
        {"B", 1, cellWith(1, {{"B"}, {"antigen presenting"}, {"naive B", 1.3, 0}, {"memory B", 0, 1}})},
        {"monocyte", 1,
         cellWith(0.4,
                  {{"myeloid"}, {"classical", 1.4, 0.6}, {"non-classical", 0, 0.4}, {"antigen presenting", 0.2, 0.7}})},
        {"dendritic", 1.6,
         cellWith(0.6, {{"myeloid", 0.7}, {"classical", 0.2}, {"dendritic"}, {"antigen presenting", 1.5}})},
        {"erythroid progenitor", 1.3,
         cellWith(1.3, {{"progenitor"}, {"stem", 1, 0}, {"erythroid", 0, 1.4}, {"dividing", 0.2, 1}})},
        {"myeloid progenitor", 1.3,
         cellWith(1.3, {{"progenitor"}, {"stem", 1, 0}, {"granulocytic", 0, 1.4}, {"dividing", 0.2, 1}})},
    };
}

// Depths follow the published medians. The helper and cytotoxic tubes were sorted on CD4 or CD8 alone, so they
// contain the cells of the narrower tubes.
std::vector<SimulatedSample> tubes() {
    return {
        {"b_cells", 320, 1240, 0.022, {{"B", 1}}},
        {"cd14_monocytes", 180, 780, 0.030, {{"monocyte", 0.94}, {"dendritic", 0.06}}},
        {"cd34",
         290,
         3400,
         0.019,
         {{"erythroid progenitor", 0.33},
          {"myeloid progenitor", 0.37},
          {"monocyte", 0.13},
          {"dendritic", 0.05},
          {"B", 0.12}}},
        {"cd4_t_helper", 340, 1330, 0.017, {{"naive CD4", 0.6}, {"memory CD4", 0.32}, {"regulatory", 0.08}}},
        {"cd56_nk", 270, 1590, 0.018, {{"dim NK", 0.86}, {"bright NK", 0.12}, {"effector CD8", 0.02}}},
        {"cytotoxic_t", 310, 1630, 0.020, {{"naive CD8", 0.55}, {"effector CD8", 0.45}}},
        {"memory_t", 310, 1500, 0.016, {{"memory CD4", 0.88}, {"regulatory", 0.07}, {"naive CD4", 0.05}}},
        {"naive_cytotoxic", 350, 1440, 0.015, {{"naive CD8", 0.97}, {"effector CD8", 0.03}}},
        {"naive_t", 320, 1190, 0.013, {{"naive CD4", 0.97}, {"memory CD4", 0.03}}},
        {"regulatory_t", 310, 1220, 0.019, {{"regulatory", 0.7}, {"memory CD4", 0.15}, {"naive CD4", 0.15}}},
    };
}

}  // namespace

Survey simulatedBlood() {
    Survey survey = surveySimulation({
        .seed = Seed{}.stream("blood"),
        .format = "Simulated blood cells",
        .backgroundGenes = 1800,
        .backgroundLevel = 0.1,
        .weakMarkerLevel = 0.45,
        .mitochondrial = {{4, "MT-CO1 MT-CO2 MT-CO3"},
                          {2, "MT-ND1 MT-ND2 MT-ND4 MT-CYB MT-ATP6"},
                          {0.4, "MT-ND3 MT-ND4L MT-ND5 MT-ND6 MT-ATP8"}},
        .programmes = programmes(),
        .types = types(),
        .samples = tubes(),
        .strayShare = 0.015,
    });
    survey.notes.push_back(
        "These cells are simulated, not measured. They imitate the ten sorted tubes of Zheng et al. 2017 from known "
        "marker genes; genes called SIM0001 and so on are invented.");
    return survey;
}

}  // namespace cellproof
