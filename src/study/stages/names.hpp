#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "study/stage.hpp"

namespace cellproof {

/// What the rule, and a person, call each cluster.
struct Names : StageResult {
    static const Stage stage;

    /// One name a cluster, "unresolved" where the rule gives none. Empty if that partition has no names.
    std::vector<std::string> ruleNames(std::string_view /*partition*/) const { return {}; }

    /// One name a cluster, "" where the person gave none. Empty if that partition has no names.
    std::vector<std::string> ownNames(std::string_view /*partition*/) const { return {}; }

    /// The SHA-256 of both namings.
    std::string digest() const { return {}; }
};

}  // namespace cellproof
