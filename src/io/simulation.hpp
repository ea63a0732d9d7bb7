#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "io/input.hpp"

// Simulated tissue: genes act in programmes, a cell type is a blend of programmes, and a sample is a mixture
// of cell types. A level is a relative abundance; a cell's levels are scaled to its depth.

namespace cellproof {

struct GeneGroup {
    double level = 0;     // Of each gene, at activity 1.
    std::string symbols;  // Separated by spaces.
};

/// Genes that rise and fall together. A gene may be in several programmes.
struct GeneProgramme {
    std::string name;
    std::vector<GeneGroup> genes;
    int backgroundGenes = 0;  // It also raises this many background genes, as the long tail of weak markers.
    double spread = 0.25;     // The standard deviation of its log activity between cells of one type.
};

/// Each cell has a uniformly drawn stage, over which the activity runs from `early` to `late`.
struct ProgrammeActivity {
    std::string programme;
    double early = 1;
    double late = early;
};

struct SimulatedType {
    std::string name;
    double size = 1;  // Multiplies the sample's depth.
    std::vector<ProgrammeActivity> activities;
};

struct TypeShare {
    std::string type;
    double share = 0;  // Relative to the others of its mixture.
};

struct SimulatedSample {
    std::string name;
    int cells = 0;
    double depth = 0;               // The median total count of a cell of size 1.
    double mitochondrialShare = 0;  // Of a cell's counts, at the median.
    std::vector<TypeShare> mixture;
};

struct Simulation {
    Seed seed;
    std::string format;                    // What the user is shown in place of a file format.
    int backgroundGenes = 0;               // Invented genes, called SIM0001 and so on.
    double backgroundLevel = 0;            // Their median level in every cell.
    double weakMarkerLevel = 0;            // The median level that a programme adds to one of them.
    std::vector<GeneGroup> mitochondrial;  // Their levels count only against each other.
    std::vector<GeneProgramme> programmes;
    std::vector<SimulatedType> types;
    std::vector<SimulatedSample> samples;
    double strayShare = 0;  // The share of each sample's cells that come from any sample's mixture.
};

/// A survey whose sources draw negative binomial counts on demand. Each cell has its own random stream, so its
/// counts do not depend on which other cells are read. Throws std::invalid_argument for an undefined name.
Survey surveySimulation(const Simulation& simulation);

}  // namespace cellproof
