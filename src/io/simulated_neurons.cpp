#include "io/simulated_neurons.hpp"

#include "io/simulation.hpp"

// The named genes are textbook markers of the mouse cortex. Levels are roughly counts per 1,000.

namespace cellproof {
namespace {

struct Subtype {
    const char* name;
    const char* family;
    const char* markers;
    int cells;
};

constexpr Subtype subtypes[] = {
    {"astrocyte", "glia", "Aqp4 Gja1 Slc1a3 Aldh1l1 Gfap Aldoc Gjb6 Slc1a2", 45},
    {"oligodendrocyte", "glia", "Plp1 Mbp Mog Mag Mobp Cnp Cldn11 Ermn", 35},
    {"layer_2_3", "excitatory", "Cux2 Calb1 Otof Rasgrf2 Lypd1 Stard8 Ddit4l", 110},
    {"layer_4", "excitatory", "Rorb Rspo1 Whrn Scnn1a Endou Cpne9 Tmem145", 60},
    {"layer_5", "excitatory", "Fezf2 Bcl11b Etv1 Pou3f1 Bcl6 Chrna6 Deptor", 35},
    {"layer_6", "excitatory", "Foxp2 Syt6 Tle4 Ntsr1 Rprm Sulf1 Crym", 14},
    {"lamp5", "inhibitory", "Lamp5 Ndnf Sv2c Reln Kit Cplx3 Id2", 16},
    {"pvalb", "inhibitory", "Pvalb Syt2 Kcnc1 Cox6a2 Tac1 Erbb4 Btbd11", 50},
    {"sst", "inhibitory", "Sst Chodl Npy Grin3a Crhbp Elfn1 Satb1", 30},
    {"vip", "inhibitory", "Vip Calb2 Tac2 Crh Htr3a Penk Npy2r", 12},
};

}  // namespace

Survey simulatedNeurons() {
    Simulation simulation{.seed = Seed{}.stream("neurons"),
                          .format = "Simulated brain cells",
                          .backgroundGenes = 1200,
                          .backgroundLevel = 0.4,
                          .weakMarkerLevel = 0.6,
                          .mitochondrial = {{4, "mt-Co1 mt-Co3"}, {2, "mt-Nd1 mt-Nd4 mt-Cytb"}},
                          .programmes = {
                              {"housekeeping", {{10, "Actb Gapdh Malat1 Calm1 Ubb Eef1a1"}}},
                              {"glia", {{3, "Apoe Qk Sox9 S100b Ptn Car2 Glul"}}, 30},
                              {"neuron", {{3, "Snap25 Syt1 Rbfox3 Syn1 Syp Stmn2 Eno2"}}, 30},
                              {"excitatory", {{2, "Slc17a7 Satb2 Neurod6 Camk2a Nrgn Tbr1 Neurod2"}}, 15},
                              {"inhibitory", {{2, "Gad1 Gad2 Slc32a1 Slc6a1 Dlx1 Dlx5 Arx"}}, 15},
                          }};
    for (const auto& [name, family, markers, cells] : subtypes) {
        simulation.programmes.push_back({name, {{1.5, markers}}, 6, 0.5});
        SimulatedType& type = simulation.types.emplace_back(name);
        type.activities = {{"housekeeping"}, {family}, {name, 0.4, 1.6}};
        if (std::string_view(family) != "glia") type.activities.push_back({"neuron"});
        simulation.samples.push_back({name, cells, 20000, 0.02, {{name, 1}}});
    }
    Survey survey = surveySimulation(simulation);
    survey.notes.emplace_back(
        "These cells are simulated, not measured. They imitate deeply sequenced cells of the mouse cortex from known "
        "marker genes, with a sample for each subtype; genes called SIM0001 and so on are invented.");
    return survey;
}

}  // namespace cellproof
