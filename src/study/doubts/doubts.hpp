#pragma once

#include <string>
#include <vector>

#include "study/json.hpp"

/// Each doubt about a clustering, answered from the summary. Any part of that may be missing.
namespace cellproof::doubts {

struct Finding {
    std::string title;
    std::string text;
};
using Findings = std::vector<Finding>;

Findings depthOrTube(const Json& summary);
Findings countOrSorting(const Json& summary);
Findings randomStart(const Json& summary);
Findings strangeGroups(const Json& summary);

/// The value at this path of fields, or null.
template <typename... Rest>
const Json& field(const Json& value, const std::string& name, const Rest&... rest) {
    static const Json missing;
    const Json& found = value.contains(name) ? value.at(name) : missing;
    if constexpr (sizeof...(rest) == 0) {
        return found;
    } else {
        return field(found, rest...);
    }
}

/// For the recommended partition, the title of its source.
inline std::string titleOf(const Json& summary, const std::string& partition) {
    const Json& own = summary.at("partitions").at(partition);
    const Json& source = field(summary, "partitions", own.value("same_as", ""));
    return (source.is_null() ? own : source).at("title");
}

/// Null if that comparison was not made.
inline Json verdictOn(const Json& scoresOfKey, const std::string& partition, const std::string& against) {
    for (const Json& verdict : scoresOfKey.at("verdicts")) {
        if (verdict.at("partition") == partition && verdict.at("against") == against) return verdict;
    }
    return {};
}

}  // namespace cellproof::doubts
