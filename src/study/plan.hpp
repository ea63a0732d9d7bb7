#pragma once

#include <memory>

#include "base/random.hpp"
#include "study/setting.hpp"

namespace cellproof {

/// Every setting of a study, checked against its rule. A setting is named by a JSON pointer.
class Plan {
public:
    /// The defaults. `rules` has each setting's rule by its pointer, and outlives the plan.
    explicit Plan(const Json& rules) : Plan(rules, Json::object(), "default") {}

    // Other plans under the same rules. Each throws InputError for an unknown or wrong setting.

    /// Settings that `given` lacks have their defaults.
    Plan from(const Json& given) const { return {*rules_, given, "default"}; }
    /// Settings that a stored plan lacks are newer than it, and get the value that it meant.
    Plan fromStored(const Json& stored) const { return {*rules_, stored, "older"}; }
    /// A file of assets/plans/.
    Plan builtIn(const std::string& name) const;
    /// With one setting, or a part of one, changed.
    Plan with(const std::string& setting, const Json& value) const;

    const Json& rules() const { return *rules_; }
    const Json& json() const { return *json_; }
    const Json& at(const std::string& setting) const { return json_->at(Json::json_pointer(setting)); }

    template <SettingsStruct T>
    T get() const {
        return fromJson<T>(at(T::place));
    }

    /// Whether a person chose the setting, rather than taking that of a built-in plan.
    bool isOwn(const std::string& setting) const;
    /// Whether this plan has its own value of the setting that `rule` yields to.
    bool overrules(const Json& rule) const { return rule.contains("yields_to") && isOwn(rule.at("yields_to")); }

private:
    Plan(const Json& rules, const Json& given, const char* filling);

    const Json* rules_;
    std::shared_ptr<const Json> json_;
};

// The settings that the kernel itself reads.

struct PlanName {
    static constexpr auto place = "";
    Setting<std::string> name{"standard", "Name", "What the plan is called in results."};
    Setting<std::string> description{
        "For your own experiment: a cell filter that adapts to the data, and as many groups as the counts support.",
        "Description", "What the plan is for."};
};

struct Seeds {
    static constexpr auto place = "";
    Setting<int> seed{
        7, "Seed", "Fixes every random choice, so that anyone can repeat the run.", {.min = 0, .max = 2147483647}};

    /// The random stream for one purpose.
    Seed of(std::string_view purpose) const { return Seed{static_cast<std::uint64_t>(seed())}.stream(purpose); }
};

struct SampleSize {
    static constexpr auto place = "";
    Setting<std::optional<int>> cells{{},
                                      "Cells",
                                      "The size of a uniform sample, taken while reading.",
                                      {.min = 3, .max = 100000000, .empty = "All", .personal = true}};
};

struct ReadingChoices {
    static constexpr auto place = "";
    Setting<Mapping> read{
        {},
        "Reading choices",
        "What you chose in place of the guesses about the files: orientation, object, assay, layer, genome, "
        "decimal, values, log-base, min-counts, repeats and unlisted-genes.",
        {.personal = true, .quotesLabels = true}};
};

struct SampleColumn {
    static constexpr auto place = "/design";
    Setting<std::optional<std::string>> sample{
        {},
        "Sample",
        "The column that says which sample each cell is from. Quality limits and doublets are judged within samples.",
        {.empty = "Each file", .personal = true, .guessed = ColumnRole::sample}};
};

struct PlannedKey {
    Setting<std::string> name, column;
    Setting<std::optional<Mapping>> mapping{Rule{.empty = "None"}};
};

struct PlannedKeys {
    static constexpr auto place = "";
    Setting<std::vector<PlannedKey>> keys{{},
                                          "Keys",
                                          "Labels that the clustering never sees, and is scored against.",
                                          {.personal = true, .quotesLabels = true}};
};

}  // namespace cellproof
