#include "study/plan.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

void overlay(Json& plan, const Json& given, const std::string& place, const Json& rules) {
    if (!given.is_object()) throw InputError((place.empty() ? "A plan" : place) + " must be a JSON object.");
    for (const auto& field : given.items()) {
        const std::string setting = place + "/" + field.key();
        if (!plan.contains(field.key())) throw InputError("There is no setting " + setting + ".");
        if (rules.contains(setting)) {
            plan[field.key()] = checkedSetting(setting, field.value(), rules.at(setting));
        } else {
            overlay(plan[field.key()], field.value(), setting, rules);
        }
    }
}

}  // namespace

Plan::Plan(const Json& rules, const Json& given, const char* filling) : rules_(&rules) {
    Json plan;
    for (const auto& rule : rules.items())
        plan[Json::json_pointer(rule.key())] = rule.value().value(filling, rule.value().at("default"));
    overlay(plan, given, "", rules);
    json_ = std::make_shared<const Json>(std::move(plan));
}

Plan Plan::builtIn(const std::string& name) const {
    const Texts names = assetsIn("plans");
    if (std::ranges::count(names, name) == 0)
        throw InputError("There is no plan “" + name + "”. The built-in plans are " + listOf(names) + ".");
    return from(asset("plans/" + name));
}

Plan Plan::with(const std::string& setting, const Json& value) const {
    Json changed = json();
    changed[Json::json_pointer(setting)] = value;
    return from(changed);
}

bool Plan::isOwn(const std::string& setting) const {
    return at(setting) != rules_->at(setting).at("default") &&
           std::ranges::none_of(assetsIn("plans"),
                                [&](const auto& name) { return builtIn(name).at(setting) == at(setting); });
}

}  // namespace cellproof
