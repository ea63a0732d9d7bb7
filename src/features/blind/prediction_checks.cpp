#include "features/blind/blind.hpp"
#include "study/plan_change.hpp"

namespace cellproof {
namespace {

/// A prediction follows its key's labels when they get another name.
void followRenamedKeys(PlanChange& change) {
    if (!change.changes("/keys")) return;
    const std::vector<PlannedKey> before = change.before.get<PlannedKeys>().keys();
    const std::vector<PlannedKey> after = change.after.get<PlannedKeys>().keys();
    const auto nameOf = [](const PlannedKey& key) { return key.name(); };
    const auto labelsOf = [](const PlannedKey& key) { return std::pair(key.column(), key.mapping()); };
    std::vector<Prediction> predictions = change.after.get<Predictions>().predictions();
    for (Prediction& prediction : predictions) {
        const PlannedKey* old = itemWith(before, nameOf, prediction.key());
        if (old == nullptr || itemWith(after, nameOf, old->name()) != nullptr) continue;
        if (const PlannedKey* heir = itemWith(after, labelsOf, labelsOf(*old))) prediction.key.value = heir->name();
    }
    change.after = change.after.with("/predictions", toJson(predictions));
}

/// Empty if nothing that is known before the key opens speaks against it.
std::string whyUntestable(const Prediction& prediction, const std::vector<model::Key>& keys) {
    if (keys.empty()) return "";
    const std::string name = prediction.key().value_or(keys.front().name);
    const model::Key* key = itemWith(keys, &model::Key::name, name);
    return key ? prediction.whyImpossible(key->labels) : "There is no key " + inQuotes(name) + ".";
}

void refuseImpossiblePredictions(PlanChange& change, const Study& study, const Predictions& planned) {
    if (!change.byHand) return;
    const Json& known = change.before.at("/predictions");
    for (const Prediction& prediction : planned.predictions()) {
        if (std::find(known.begin(), known.end(), toJson(prediction)) != known.end()) continue;
        if (const std::string reason = whyUntestable(prediction, study.seal().keys()); !reason.empty())
            throw InputError("This prediction could never be tested. " + reason);
    }
}

void listUntestablePredictions(model::Summary& summary, const Predictions& planned) {
    for (const Prediction& prediction : planned.predictions()) {
        if (std::string reason = whyUntestable(prediction, summary.keys); !reason.empty())
            summary.untestablePredictions[prediction.text()] = std::move(reason);
    }
}

}  // namespace

void addPredictionChecks(Catalogue& catalogue) {
    catalogue.part(500, followRenamedKeys);
    catalogue.part(510, refuseImpossiblePredictions);
    catalogue.part(500, listUntestablePredictions);
}

}  // namespace cellproof
