#include "io/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "io/matrix_source.hpp"

namespace cellproof {
namespace {

// Standard deviations of logarithms.
constexpr double backgroundSpread = 1.1;  // Between genes.
constexpr double weakMarkerSpread = 0.6;
constexpr double depthSpread = 0.3;  // Between cells.
constexpr double mitochondrialSpread = 0.35;

struct GeneLevel {
    int gene = 0;
    double level = 0;
};

/// A simulation with its genes numbered.
struct Model {
    Simulation simulation;
    std::vector<std::string> symbols;
    std::vector<double> background;  // For each gene.
    std::vector<GeneLevel> mitochondrial;
    std::vector<std::vector<GeneLevel>> programmes;
};

template <typename Named>
int indexOfName(const std::vector<Named>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Named::name);
    if (found == items.end()) throw std::invalid_argument("the simulation does not define " + name);
    return static_cast<int>(found - items.begin());
}

void checkNames(const Simulation& simulation) {
    for (const auto& type : simulation.types) {
        for (const auto& activity : type.activities) indexOfName(simulation.programmes, activity.programme);
    }
    for (const auto& sample : simulation.samples) {
        for (const auto& part : sample.mixture) indexOfName(simulation.types, part.type);
    }
}

double logNormal(double median, double spread, Random& random) {
    return median * std::exp(spread * random.normal());
}

/// Negative binomial with variance mean + mean² / 4, by inversion. The whole-number shape avoids a call of `pow`.
int drawCount(double mean, Random& random) {
    constexpr double shape = 4;
    const double stop = shape / (shape + mean);
    double probability = stop * stop * stop * stop;
    double rest = random.uniform();
    int count = 0;
    while (rest >= probability && probability > 1e-30) {
        rest -= probability;
        probability *= (1 - stop) * (count + shape) / (count + 1);
        ++count;
    }
    return count;
}

std::string numbered(const std::string& prefix, int number) {
    const std::string digits = std::to_string(number);
    return prefix + std::string(std::max(0, 4 - static_cast<int>(digits.size())), '0') + digits;
}

/// Appends symbols that are new to `symbols`.
std::vector<GeneLevel> numberGenes(const std::vector<GeneGroup>& groups, std::vector<std::string>& symbols) {
    std::vector<GeneLevel> levels;
    for (const auto& group : groups) {
        for (const auto word : std::views::split(group.symbols, ' ')) {
            const std::string symbol(word.begin(), word.end());
            const int gene = static_cast<int>(std::ranges::find(symbols, symbol) - symbols.begin());
            if (gene == symbols.size()) symbols.push_back(symbol);
            levels.push_back({gene, group.level});
        }
    }
    return levels;
}

Model buildModel(const Simulation& simulation) {
    Model model{.simulation = simulation};
    std::ranges::sort(model.simulation.samples, {}, &SimulatedSample::name);
    model.mitochondrial = numberGenes(simulation.mitochondrial, model.symbols);
    model.background.resize(model.symbols.size());
    for (const auto& programme : simulation.programmes) {
        model.programmes.push_back(numberGenes(programme.genes, model.symbols));
    }
    // Ambient RNA puts a trace of every marker in every cell.
    model.background.resize(model.symbols.size(), simulation.backgroundLevel / 10);

    const int firstInvented = static_cast<int>(model.symbols.size());
    Random random(simulation.seed.stream("background"));
    for (int gene = 1; gene <= simulation.backgroundGenes; ++gene) {
        model.symbols.push_back(numbered("SIM", gene));
        model.background.push_back(logNormal(simulation.backgroundLevel, backgroundSpread, random));
    }
    for (int index = 0; index < simulation.programmes.size(); ++index) {
        const auto& programme = simulation.programmes[index];
        Random choice(simulation.seed.stream("programme").stream(programme.name));
        for (const int gene : choice.sample(simulation.backgroundGenes, programme.backgroundGenes)) {
            const double level = logNormal(simulation.weakMarkerLevel, weakMarkerSpread, choice);
            model.programmes[index].push_back({firstInvented + gene, level});
        }
    }
    return model;
}

const SimulatedType& drawType(const Simulation& simulation, const SimulatedSample& sample, Random& random) {
    const bool stray = random.uniform() < simulation.strayShare;
    const int samples = static_cast<int>(simulation.samples.size());
    const auto& mixture = (stray ? simulation.samples[random.below(samples)] : sample).mixture;
    double total = 0;
    for (const auto& part : mixture) total += part.share;
    double rest = random.uniform() * total;
    auto part = mixture.begin();
    for (; part + 1 != mixture.end() && rest >= part->share; ++part) rest -= part->share;
    return simulation.types[indexOfName(simulation.types, part->type)];
}

/// Draws a cell, and returns its expected count of each gene.
std::vector<double> drawMeans(const Model& model, const SimulatedSample& sample, Random& random) {
    const SimulatedType& type = drawType(model.simulation, sample, random);
    const double stage = random.uniform();
    std::vector<double> means = model.background;
    for (const auto& [name, early, late] : type.activities) {
        const int programme = indexOfName(model.simulation.programmes, name);
        const double typical = early + (late - early) * stage;
        const double activity = logNormal(typical, model.simulation.programmes[programme].spread, random);
        for (const auto& [gene, level] : model.programmes[programme]) means[gene] += activity * level;
    }

    const double depth = logNormal(sample.depth * type.size, depthSpread, random);
    const double share = std::min(1.0, logNormal(sample.mitochondrialShare, mitochondrialSpread, random));
    const double scale = depth * (1 - share) / std::accumulate(means.begin(), means.end(), 0.0);
    for (double& mean : means) mean *= scale;
    double mitochondrialTotal = 0;
    for (const auto& [gene, level] : model.mitochondrial) mitochondrialTotal += level;
    for (const auto& [gene, level] : model.mitochondrial) means[gene] += depth * share * level / mitochondrialTotal;
    return means;
}

class SimulatedSource : public MatrixSource {
public:
    SimulatedSource(std::shared_ptr<const Model> model, int sample) : model_(std::move(model)), sample_(sample) {}

    void read(CountSink& sink, const Task& task) const override {
        const SimulatedSample& sample = model_->simulation.samples[sample_];
        const Seed seed = model_->simulation.seed.stream("cells").stream(sample.name);
        for (const int cell : sink.wantedCells()) {
            Random random(seed.stream(cell));
            const std::vector<double> means = drawMeans(*model_, sample, random);
            for (int gene = 0; gene < means.size(); ++gene) {
                const int count = drawCount(means[gene], random);
                if (count > 0) sink.add(cell, gene, static_cast<float>(count));
            }
            task.report((cell + 1.0) / sample.cells);
        }
    }

private:
    std::shared_ptr<const Model> model_;
    int sample_;
};

/// A guess at the non-zeros, from the number that a few drawn cells are expected to have.
std::int64_t estimateEntries(const Model& model, const SimulatedSample& sample) {
    Random random(model.simulation.seed);
    constexpr int draws = 16;
    double detected = 0;
    for (int draw = 0; draw < draws; ++draw) {
        for (const double mean : drawMeans(model, sample, random)) detected += 1 - std::exp(-mean);
    }
    return std::llround(detected / draws * sample.cells);
}

}  // namespace

Survey surveySimulation(const Simulation& simulation) {
    checkNames(simulation);
    const auto model = std::make_shared<const Model>(buildModel(simulation));
    Survey survey;
    survey.genes = {.ids = model->symbols, .symbols = model->symbols};
    std::vector<std::string> sampleOfCell;
    for (const auto& sample : model->simulation.samples) {
        survey.samples.push_back({
            .name = sample.name,
            .format = simulation.format,
            .cells = sample.cells,
            .genes = survey.genes.count(),
            .entries = estimateEntries(*model, sample),
            .source = std::make_shared<SimulatedSource>(model, static_cast<int>(survey.samples.size())),
        });
        sampleOfCell.insert(sampleOfCell.end(), sample.cells, sample.name);
    }
    for (int cell = 1; cell <= sampleOfCell.size(); ++cell) survey.cellIds.push_back(numbered("simulated-", cell));
    survey.sampleOf = Annotation::fromTexts("sample", sampleOfCell);
    return survey;
}

}  // namespace cellproof
