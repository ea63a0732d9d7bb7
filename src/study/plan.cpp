#include "study/plan.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/assets.hpp"
#include "study/settings.hpp"

namespace cellproof {
namespace {

void overlay(Json& plan, const Json& given, const std::string& place) {
    if (!given.is_object()) throw InputError((place.empty() ? "A plan" : place) + " must be a JSON object.");
    for (const auto& field : given.items()) {
        const std::string setting = place + "/" + field.key();
        if (!plan.contains(field.key())) throw InputError("There is no setting " + setting + ".");
        if (settingRules().contains(setting)) {
            plan[field.key()] = checkedSetting(setting, field.value(), settingRules().at(setting));
        } else {
            overlay(plan[field.key()], field.value(), setting);
        }
    }
}

}  // namespace

Plan::Plan(const Json& given) {
    static const Json defaults = asset("plans/standard");
    Json plan = defaults;
    overlay(plan, defaults, "");
    overlay(plan, given, "");
    json_ = std::make_shared<const Json>(std::move(plan));
    for (const Json& key : at("/keys")) requireOpenBatch(*this, {key.at("column").get<std::string>()});
}

Plan Plan::builtIn(const std::string& name) {
    if (std::ranges::count(builtInNames(), name) == 0) {
        throw InputError("There is no plan “" + name + "”. The built-in plans are " + listOf(builtInNames()) + ".");
    }
    return Plan(asset("plans/" + name));
}

std::vector<std::string> Plan::builtInNames() {
    return assetsIn("plans");
}

Plan Plan::with(const std::string& setting, const Json& value) const {
    Json changed = json();
    changed[Json::json_pointer(setting)] = value;
    return Plan(changed);
}

const Json& Plan::at(std::string_view setting) const {
    return json_->at(Json::json_pointer(std::string(setting)));
}

int Plan::integer(std::string_view setting) const {
    return at(setting).get<int>();
}

double Plan::number(std::string_view setting) const {
    return at(setting).get<double>();
}

std::string Plan::text(std::string_view setting) const {
    return at(setting).get<std::string>();
}

std::optional<int> Plan::optionalInteger(std::string_view setting) const {
    return at(setting).is_null() ? std::nullopt : std::optional(integer(setting));
}

bool Plan::reaches(std::string_view part) const {
    return at("/until").is_null() || part == "kmeans" || text("/until") == part;
}

Seed Plan::seed(std::string_view purpose) const {
    return Seed{static_cast<std::uint64_t>(integer("/seed"))}.stream(purpose);
}

void requireOpenBatch(const Plan& plan, const std::vector<std::string>& sealedColumns) {
    if (plan.at("/batches/column").is_null()) return;
    const std::string batch = plan.text("/batches/column");
    if (std::ranges::count(sealedColumns, batch) == 0) return;
    throw InputError("“" + batch +
                     "” cannot be the batch while it is the key or gives the key away: correcting would let the answer "
                     "shape the clusters. Choose another batch or another key, or go without one of them.");
}

}  // namespace cellproof
