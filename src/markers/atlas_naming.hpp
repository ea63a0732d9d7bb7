#pragma once

#include "markers/atlas_view.hpp"

namespace cellproof {

/// The choice among one type's subtypes. A score runs from about −0.5, for none of the evidence, to 0.5, for all.
struct AtlasStep {
    enum class Outcome { won, tooWeak, tooClose, noMarkers };

    int leader = 0;
    float score = 0;
    std::optional<int> runnerUp;
    float runnerUpScore = 0;
    Outcome outcome = Outcome::won;

    /// The lead, or the score's own distance from failing if that is less.
    float firmness() const;
};

struct AtlasName {
    int type = Atlas::root;        // Unresolved, if it is the root.
    std::vector<AtlasStep> steps;  // From the root. Only the last can have failed. None if it is like no cell.

    /// From 0 to 1, by the least firm step that was won. It is no probability.
    float confidence() const;
    /// The lineage as far as its steps are this firm, and its types do not grade into each other.
    std::vector<int> firmLineage(const Atlas& atlas, float firmness) const;
};

/// Names all clusters of one partition, which tell each other the tissue and the level of stray RNA.
/// docs/methods.md states the rule.
class AtlasNaming {
public:
    /// Of a type's evidence.
    static constexpr float neededShare = 0.4F;
    static constexpr float leastLead = 0.1F;

    /// Without `tissues`, it guesses them.
    AtlasNaming(const AtlasView& view, std::vector<ClusterProfile> clusters,
                std::optional<std::vector<std::string>> tissues = {});

    const std::vector<ClusterProfile>& clusters() const { return clusters_; }
    /// The best supported first.
    const std::vector<std::string>& tissues() const { return tissues_; }
    AtlasName name(int cluster) const;
    /// How far the cluster has a gene that the data list, from 0 to 1.
    float presence(int cluster, const Atlas::Marker& marker) const;

private:
    struct Fit {
        float own = 0;         // By its own markers and profiles.
        float against = 0;     // The part of that which is lost to genes that it should lack.
        float markers = 0;     // The weight of its markers that are present, less that which is called for.
        bool grouping = true;  // It has no markers, and stands for its subtypes.
        bool listed = false;   // The data have one of its markers.
    };

    std::vector<Fit> fitsOf(int cluster) const;
    std::vector<float> scoresOf(int cluster, bool anyTissue) const;
    bool markersAgree(int cluster, int type, std::span<const float> scores) const;
    std::vector<std::string> guessTissues() const;

    const AtlasView& view_;
    const Atlas& atlas_;
    std::vector<ClusterProfile> clusters_;
    std::vector<float> strayLevel_;
    std::vector<std::vector<Fit>> fits_;  // By cluster, then by type.
    std::vector<std::string> tissues_;
};

}  // namespace cellproof
