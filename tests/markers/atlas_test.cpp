#include <gtest/gtest.h>

#include <numeric>

#include "markers/atlas_naming.hpp"
#include "support/examples.hpp"

namespace cellproof {
namespace {

const GeneDictionary& smallDictionary() {
    static const GeneDictionary dictionary(
        "INS 254647\tIns1 35804 Ins2 215\tIDDM\n"
        "JCHAIN 132465\tJchain 67149\tIGJ\n"
        "HLA-DRA 204287\tH2-Ea 36322\t\n"
        "\tLy6g 22582\t\n"
        "GNLY 115523\t\t\n");
    return dictionary;
}

GeneDictionary::Match matchOf(const std::vector<std::string>& names, std::optional<Species> given = {}) {
    return smallDictionary().match({names, names}, given);
}

TEST(GeneDictionary, FindsSymbolsIdsAndOlderNames) {
    const auto human = matchOf({"ENSG00000254647.7", "IGJ", "HLA.DRA", "GRCh38_GNLY", "nothing"});
    EXPECT_EQ(human.species, Species::human);
    EXPECT_EQ(human.entryOf, (std::vector{0, 1, 2, 4, -1}));
    EXPECT_EQ(matchOf({"JCHAIN", "IGJ"}).entryOf, (std::vector{1, -1}));
    EXPECT_EQ(matchOf({"ENSMUSG00000000215", "ENSMUSG00000035804"}).entryOf, (std::vector{0, 0}));
}

TEST(GeneDictionary, TellsTheSpeciesInAnyCase) {
    EXPECT_EQ(matchOf({"INS1", "JCHAIN", "LY6G"}).species, Species::mouse);
    EXPECT_EQ(matchOf({"ins", "jchain", "gnly"}).species, Species::human);
    EXPECT_EQ(matchOf({"Jchain"}).species, Species::mouse);
    EXPECT_EQ(matchOf({"Jchain"}, Species::human).species, Species::human);
    EXPECT_EQ(matchOf({"a", "b", "c", "d", "e", "f", "g", "INS"}).species, std::nullopt);
}

constexpr int atlasGenes = 400;
enum SmallType { blood = 1, tCells, bCells, islet, alpha };

/// Genes 0 to 19 are markers, four for each type. Of the others, a type raises every fifth.
float perMillion(int gene, std::initializer_list<int> lineage) {
    const bool own = std::ranges::count(lineage, (gene < 20 ? gene / 4 : gene % 5) + 1) > 0;
    return gene < 20 ? (own ? 600.F : 0.F) : static_cast<float>((20 + gene * 37 % 400) * (own ? 5 : 1));
}

const Atlas& smallAtlas() {
    static const Atlas atlas = [] {
        std::string table;
        int first = 0;
        for (const char* start :
             {"Blood\t0\t\t0", "T\t1\t\t0", "B\t1\t\t0", "Islet\t0\tpancreas\t1", "Alpha\t4\tpancreas\t1"}) {
            table += std::string("type\t") + start + "\t1\t0\t";
            for (int gene = first; gene < first + 4; ++gene) table += std::to_string(gene) + " 200 100 600 ";
            table += "\t\n";
            first += 4;
        }
        table += "profile\t2\t0\nprofile\t3\t0\nprofile\t5\t0\n";
        for (int gene = 0; gene < atlasGenes; ++gene) {
            table += "gene\t" + std::to_string(gene) + "\t" + std::to_string(int(1.6 * perMillion(gene, {}))) + "\t0\t";
            for (const float value : {perMillion(gene, {blood, tCells}), perMillion(gene, {blood, bCells}),
                                      perMillion(gene, {islet, alpha})})
                table += static_cast<char>('A' + std::lround(3 * std::log2(1 + value / 10)));
            table += "\n";
        }
        return Atlas::read(table);
    }();
    return atlas;
}

struct Sample {
    Rows rows;
    std::vector<int> clusterOf;

    Sample& add(int cluster, int cells, std::initializer_list<int> lineage, double depth = 0.01) {
        Random random(Seed{rows.size()});
        for (int cell = 0; cell < cells; ++cell) {
            clusterOf.push_back(cluster);
            rows.emplace_back();
            for (int gene = 0; gene < atlasGenes; ++gene)
                rows.back().push_back(static_cast<float>(
                    std::floor(2 * random.uniform() * depth * perMillion(gene, lineage) + random.uniform())));
        }
        return *this;
    }

    std::vector<ClusterProfile> profiles(const AtlasView& view, int threads = 1) const {
        std::vector<double> totals;
        for (const auto& row : rows) totals.push_back(std::accumulate(row.begin(), row.end(), 0.0));
        return view.profilesOf(countsFrom(rows), totals, numberBySize(clusterOf), Task(threads));
    }
};

AtlasView viewOf(std::optional<Seed> shuffle = {}) {
    std::vector<int> entries(atlasGenes);
    std::iota(entries.begin(), entries.end(), 0);
    Random random(shuffle.value_or(Seed{}));
    for (int gene = 1; shuffle && gene < atlasGenes; ++gene)
        std::swap(entries[gene], entries[int(random.uniform() * gene)]);
    return {smallAtlas(), entries, Species::human};
}

std::vector<int> typesOf(const Sample& sample, const AtlasView& view = viewOf()) {
    const AtlasNaming naming(view, sample.profiles(view));
    std::vector<int> types;
    for (int cluster = 0; cluster < std::ssize(naming.clusters()); ++cluster)
        types.push_back(naming.name(cluster).type);
    return types;
}

TEST(AtlasView, CorrelatesAsANaiveVersionDoesAtAnyThreadCount) {
    const AtlasView view = viewOf();
    const Sample sample = Sample().add(0, 30, {blood, tCells}).add(1, 20, {islet});
    const ClusterProfile cluster = sample.profiles(view)[0];
    const auto pearson = [](const auto& a, const auto& b) {
        double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
        for (int gene = 0; gene < atlasGenes; ++gene) {
            x += a(gene), y += b(gene), xx += a(gene) * a(gene), yy += b(gene) * b(gene), xy += a(gene) * b(gene);
        }
        return (xy - x * y / atlasGenes) / std::sqrt((xx - x * x / atlasGenes) * (yy - y * y / atlasGenes));
    };
    const auto levelIn = [](int profile) {
        return [=](int gene) { return double(smallAtlas().genes[gene].level(profile)); };
    };
    const auto own = [&](int gene) { return double(cluster.level[gene]); };
    const auto common = [&](int gene) { return levelIn(0)(gene) + levelIn(1)(gene) + levelIn(2)(gene); };
    for (int profile = 0; profile < 3; ++profile) {
        const double a = pearson(own, common), b = pearson(levelIn(profile), common);
        const double partial = (pearson(own, levelIn(profile)) - a * b) / std::sqrt((1 - a * a) * (1 - b * b));
        EXPECT_NEAR(cluster.likeness[profile], partial, 1e-4);
    }
    EXPECT_NEAR(cluster.plausibility, pearson(own, levelIn(0)), 1e-4);
    EXPECT_EQ(sample.profiles(view, 3)[0].likeness, cluster.likeness);
}

TEST(AtlasNaming, NamesTypesAloneOrTogetherAtAnyDepth) {
    for (const double depth : {0.002, 0.01, 1.0}) {
        EXPECT_EQ(typesOf(Sample().add(0, 40, {blood, bCells}, depth)), std::vector<int>{bCells});
        const Sample all = Sample()
                               .add(0, 50, {blood, tCells}, depth)
                               .add(1, 40, {blood, bCells}, depth)
                               .add(2, 30, {islet, alpha}, depth);
        EXPECT_EQ(typesOf(all), (std::vector<int>{tCells, bCells, alpha}));
    }
}

TEST(AtlasNaming, StopsWhereTheEvidenceDoes) {
    EXPECT_EQ(typesOf(Sample().add(0, 40, {blood})), std::vector<int>{blood});
    EXPECT_EQ(typesOf(Sample().add(0, 40, {blood, tCells}).add(0, 40, {blood, bCells})), std::vector<int>{blood});
    EXPECT_EQ(typesOf(Sample().add(0, 40, {})), std::vector{Atlas::root});
    EXPECT_EQ(typesOf(Sample().add(0, 90, {blood, tCells}).add(0, 10, {blood, bCells})), std::vector<int>{tCells});
}

TEST(AtlasNaming, NamesNothingUnderShuffledGenes) {
    const Sample sample = Sample().add(0, 40, {blood, tCells}).add(1, 30, {islet, alpha});
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        EXPECT_EQ(typesOf(sample, viewOf(Seed{seed})), (std::vector{Atlas::root, Atlas::root}));
}

TEST(AtlasNaming, GuessesATissueOnlyFromItsOwnTypesAndObeysAGivenOne) {
    const AtlasView view = viewOf();
    const Sample islets = Sample().add(0, 40, {islet, alpha});
    EXPECT_EQ(AtlasNaming(view, islets.profiles(view)).tissues(), std::vector<std::string>{"pancreas"});
    EXPECT_TRUE(AtlasNaming(view, Sample().add(0, 40, {blood, tCells}).profiles(view)).tissues().empty());
    const auto scoreIn = [&](const std::string& tissue) {
        return AtlasNaming(view, islets.profiles(view), {{tissue}}).name(0).steps[0].score;
    };
    EXPECT_LT(scoreIn("lung"), scoreIn("pancreas") - 0.5);
}

}  // namespace
}  // namespace cellproof
