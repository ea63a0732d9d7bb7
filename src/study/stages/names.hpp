#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "study/stage.hpp"
#include "study/stages/panels.hpp"

namespace cellproof {

inline constexpr std::string_view unresolvedName = "unresolved";

/// What the rule, and a person, call each cluster.
///
/// The summary gets `panel`, the id of the panel in use or null, and `partitions.NAME.names[]`.
///
/// | Query | Answer |
/// |---|---|
/// | `names/PARTITION` | JSON: `groups`, and `clusters[]` of `{rule, own, reason, evidence[]}` |
/// | `panel` | JSON: `title`, `types[]` and `missing_genes[]` of the panel in use, and `built_in[]` of `{id, title}` |
struct Names : StageResult {
    static const Stage stage;

    /// Holds only what is shown, so that a stored study keeps its names whatever becomes of the rule.
    struct OfPartition {
        std::string groups;  // A short digest of the partition, which ties own names to it.
        // By cluster:
        std::vector<std::string> rule;
        std::vector<std::string> own;
        std::vector<std::string> reasons;
        Json evidence = Json::array();
    };

    Panel panel;  // Without an id if none fits.
    std::vector<OfPartition> named;
    std::map<std::string, int, std::less<>> placeOf;  // In `named`, by the partition's name.

    /// One name a cluster, "unresolved" where the rule gives none. Empty if that partition has no names.
    std::vector<std::string> ruleNames(std::string_view partition) const;

    /// One name a cluster, "" where the person gave none. Empty if that partition has no names.
    std::vector<std::string> ownNames(std::string_view partition) const;

    /// The person's name where there is one, and otherwise the rule's.
    std::vector<std::string> shownNames(std::string_view partition) const;

    /// The SHA-256 of both namings.
    std::string digest() const;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
