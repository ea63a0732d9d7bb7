#include "features/conditions/conditions.hpp"

namespace cellproof {
namespace {

constexpr int mostConditionSamples = 1000;
constexpr int mostTreatedConditions = 20;
constexpr int mostCovariateLevels = 50;

/// Gives each sample its one level of the covariate.
void settleCovariate(Experiment& experiment, const Annotation& covariate, const Cells& kept,
                     std::span<const int> sampleOf) {
    const std::string name = inQuotes(covariate.name);
    experiment.covariate = covariate.name;
    std::vector<std::set<int>> levels(experiment.samples.size());
    for (int cell = 0; cell < std::ssize(sampleOf); ++cell) {
        if (sampleOf[cell] != unassigned) levels[sampleOf[cell]].insert(covariate.levelOf[kept.origin[cell]]);
    }
    std::set<int> all;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i].erase(unassigned);
        if (levels[i].size() != 1) {
            throw InputError("The replicate " + inQuotes(experiment.samples[i].name) + " has " +
                             (levels[i].empty() ? "no value" : "several values") + " of " + name +
                             ". A covariate needs one value for each replicate.");
        }
        all.insert(experiment.samples[i].covariate = *levels[i].begin());
    }
    if (all.size() > mostCovariateLevels) {
        throw InputError(name + " has " + countOf(all.size(), "value") + ", and a covariate may have " +
                         std::to_string(mostCovariateLevels) +
                         ". Each is a group, so put measurements into a few bands.");
    }
    const UsableSamples whole = usableSamples(experiment, listFrom(experiment.samples, &ConditionSample::cells));
    if (whole.confounded) throw InputError(whole.whyNoTest);
    if (!whole.comparable()) return;
    experiment.remarks.push_back(whole.design.covariates.empty()
                                     ? name + " changes nothing, as it is the same " +
                                           (experiment.paired ? "within each pair." : "in all samples.")
                                     : "The comparison allows for " + name + ", as " + countOf(all.size(), "group") +
                                           ".");
}

/// Decides from the sources that are in both conditions whether samples are paired.
void settlePairing(Experiment& experiment, const ConditionSettings& settings, const Annotation& source) {
    std::vector<int> conditions(source.levels.size());
    for (const ConditionSample& sample : experiment.samples) ++conditions[sample.source];
    const Texts inBoth =
        selectFrom(source.levels, placesWhere(conditions.size(), [&](int level) { return conditions[level] == 2; }));
    const std::string name = inQuotes(source.name);
    if (settings.donor()) {
        experiment.paired = !inBoth.empty();
        if (experiment.paired) return;
        experiment.remarks.push_back("No donor in " + name +
                                     " is in both conditions, so nothing is paired. Each donor is one replicate, and a "
                                     "difference between the two sets of donors cannot be told from the treatment.");
    } else if (source.levels.size() == 1) {
        experiment.remarks.push_back("All cells have the same " + name +
                                     ". If another column names the replicates or the donors, choose it.");
    } else if (!inBoth.empty()) {
        throw InputError("The condition varies within " + name + " (" + listOf(inBoth, 3) +
                         "), so its two parts are not independent replicates. Choose " + name +
                         " as the donor to pair them, or a replicate column with one condition in each value.");
    }
}

}  // namespace

ComparedLevels comparedLevels(const ConditionSettings& settings) {
    const Annotation& condition = *settings.column.column;
    const std::string has = inQuotes(condition.name) + " has " + listOf(condition.levels, 12) + ".";
    const auto levelAt = [&](const std::optional<std::string>& name) {
        if (!name) return unassigned;
        const auto found = std::ranges::find(condition.levels, *name);
        if (found == condition.levels.end()) {
            throw InputError("There is no condition " + inQuotes(*name) + ". " + has);
        }
        return static_cast<int>(found - condition.levels.begin());
    };
    const std::size_t levels = condition.levels.size();
    if (levels < 2) throw InputError(inQuotes(condition.name) + " has fewer than two values. Choose another column.");
    int control = levelAt(settings.control());
    const int treated = levelAt(settings.treated());
    if (control == unassigned) {
        control =
            levels == 2 && treated != unassigned ? 1 - treated : controlAmong(condition.levels).value_or(unassigned);
    }
    if (control == unassigned) throw InputError("Choose the control, under Conditions or with --control. " + has);
    if (control == treated) throw InputError("Control and treated must differ. " + has);
    if (treated != unassigned) return {control, {treated}};
    if (levels - 1 > mostTreatedConditions) {
        throw InputError("At most " + countOf(mostTreatedConditions, "condition") +
                         " are compared with the control at once. Choose one, under Conditions or with --treated. " +
                         has);
    }
    return {control, placesWhere(levels, [&](int level) { return level != control; })};
}

Experiment experimentOf(const ConditionSettings& settings, const Cells& kept, int control, int treated,
                        std::vector<int>& sampleOf) {
    const Annotation &condition = *settings.column.column, &source = *settings.source();
    Experiment experiment{condition.levels[control], condition.levels[treated]};

    const std::vector<int>& origin = kept.origin;
    std::map<std::pair<bool, int>, std::vector<int>> members;
    int unlabelled = 0;
    for (int cell = 0; cell < origin.size(); ++cell) {
        const int level = condition.levelOf[origin[cell]], from = source.levelOf[origin[cell]];
        if (level == unassigned || from == unassigned) {
            ++unlabelled;
        } else if (level == control || level == treated) {
            members[{level == treated, from}].push_back(cell);
        }
    }
    if (members.size() > mostConditionSamples) {
        throw InputError(inQuotes(source.name) + " gives " + countOf(members.size(), "replicate") + ", and at most " +
                         withCommas(mostConditionSamples) + " are compared. Choose a column that names samples.");
    }
    sampleOf.assign(origin.size(), unassigned);
    for (const auto& [key, cells] : members) {
        for (const int cell : cells) sampleOf[cell] = static_cast<int>(experiment.samples.size());
        experiment.samples.push_back(
            {source.levels[key.second], key.first, key.second, static_cast<int>(cells.size())});
    }
    for (const bool side : {false, true}) {
        if (std::ranges::count(experiment.samples, side, &ConditionSample::treated) > 0) continue;
        throw InputError("No kept cell of " + inQuotes(side ? experiment.treated : experiment.control) + " has a " +
                         inQuotes(source.name) + ". Check that column and the cell filters.");
    }
    if (unlabelled > 0) {
        experiment.remarks.push_back("Left out for lack of a " + inQuotes(condition.name) + " or a " +
                                     inQuotes(source.name) + ": " + countOf(unlabelled, "cell") + ".");
    }
    settlePairing(experiment, settings, source);
    if (settings.covariate()) settleCovariate(experiment, *settings.covariate.column, kept, sampleOf);
    return experiment;
}

UsableSamples usableSamples(const Experiment& experiment, std::span<const int> cells) {
    const std::vector<ConditionSample>& samples = experiment.samples;
    std::map<int, int> fullHalves;
    for (int i = 0; i < samples.size(); ++i) fullHalves[samples[i].source] += cells[i] >= fewestSampleCells;

    UsableSamples usable{.design = {.paired = experiment.paired}};
    std::vector<std::string> reasons;
    for (int i = 0; i < samples.size(); ++i) {
        const std::string opening =
            samples[i].name + " (" + (samples[i].treated ? experiment.treated : experiment.control) + ", ";
        if (cells[i] < fewestSampleCells) {
            reasons.push_back(opening + "only " + countOf(cells[i], "cell") + ")");
        } else if (experiment.paired && fullHalves[samples[i].source] < 2) {
            reasons.push_back(opening + "no partner)");
        } else {
            usable.used.push_back(i);
            ++(samples[i].treated ? usable.design.treated : usable.design.controls);
        }
    }
    const std::string enough = std::to_string(fewestSampleCells) + " cells";
    if (!reasons.empty()) usable.leftOut = "Left out: " + listOf(reasons) + ". A sample needs " + enough + ".";
    const bool replicated = usable.design.replicated();
    if (usable.comparable() && !experiment.covariate.empty()) {
        const std::string name = inQuotes(experiment.covariate);
        usable.confounded =
            !addCovariate(usable.design, listFrom(usable.used, [&](int i) { return samples[i].covariate; }));
        if (usable.confounded) {
            usable.whyNoTest =
                name +
                " is confounded with the condition: in the usable samples, nothing tells its effect from that of " +
                inQuotes(experiment.treated) + ". Without the covariate, a change may be due to either.";
            return usable;
        }
        if (replicated && !usable.design.replicated())
            usable.whyNoTest =
                "No p-values: " + name + " has so many groups that no replicate is left to show how samples vary.";
    }
    if (replicated) return usable;
    const std::string has = experiment.paired ? countOf(usable.design.controls, "pair")
                                              : std::to_string(usable.design.controls) + " control and " +
                                                    countOf(usable.design.treated, "treated sample");
    usable.whyNoTest = usable.comparable()
                           ? "No p-values: " + has +
                                 " cannot show how samples vary. That takes two in each condition, and cells of one "
                                 "sample are not replicates."
                           : "Nothing to compare: this has " + has + " with at least " + enough + ".";
    return usable;
}

}  // namespace cellproof
