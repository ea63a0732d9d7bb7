#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "study/json.hpp"

namespace cellproof {

/// Every setting of a study, checked against `settingRules`. A setting is named by a JSON pointer.
class Plan {
public:
    /// Settings that `given` lacks are those of `standard`. Throws InputError for an unknown or wrong one.
    explicit Plan(const Json& given = Json::object());

    /// A file of assets/plans/.
    static Plan builtIn(const std::string& name);
    static std::vector<std::string> builtInNames();

    /// The same plan with one setting, or a part of one, changed.
    Plan with(const std::string& setting, const Json& value) const;

    const Json& json() const { return *json_; }
    const Json& at(std::string_view setting) const;
    int integer(std::string_view setting) const;
    double number(std::string_view setting) const;
    std::string text(std::string_view setting) const;
    std::optional<int> optionalInteger(std::string_view setting) const;

    /// Whether `/until` lets the study go on to this part: "kmeans", "leiden" or "end".
    bool reaches(std::string_view part) const;

    /// The random stream for one purpose.
    Seed seed(std::string_view purpose) const;

private:
    std::shared_ptr<const Json> json_;
};

/// Throws InputError if the plan's batch is one of these columns, which are keys or give one away.
void requireOpenBatch(const Plan& plan, const std::vector<std::string>& sealedColumns);

}  // namespace cellproof
