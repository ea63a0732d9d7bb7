#include "features/selections/selections.hpp"

namespace cellproof {
namespace {

using Corner = std::array<double, 2>;

std::vector<int> cellsWhere(const Study& study, const auto& passes) {
    return placesWhere(study.get<Cells>().count(), passes);
}

/// By winding number, so that a lasso that overshoots its start keeps what it has circled twice.
bool encircles(const std::vector<Corner>& outline, double x, double y) {
    int turns = 0;
    Corner from = outline.back();
    for (const Corner& to : outline) {
        if ((from[1] <= y) != (to[1] <= y) && x < from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])) {
            turns += to[1] > from[1] ? 1 : -1;
        }
        from = to;
    }
    return turns != 0;
}

PickedCells pickByLasso(const Study& study, const Json& rule) {
    const auto outline = rule.at("outline").get<std::vector<Corner>>();
    if (outline.size() < 3) throw InputError("A lasso needs at least three points. Drag a loop around the cells.");
    const std::vector<float> positions = numbersOf(study, rule.at("map").get<std::string>(), 2);
    return {
        cellsWhere(study, [&](int cell) { return encircles(outline, positions[2 * cell], positions[2 * cell + 1]); }),
        "Lasso", "a lasso on the map"};
}

PickedCells pickByClusters(const Study& study, const Json& rule) {
    const std::string name = rule.at("partition");
    const Partitions all = study.partitions();
    const NamedPartition* named = all.named(name);
    if (named == nullptr) throw InputError("There is no partition “" + name + "”. Run the study first.");
    const auto clusters = rule.at("clusters").get<std::set<int>>();
    std::vector<std::string> numbers;
    for (const int cluster : clusters) {
        numbers.push_back(std::to_string(cluster));
        if (cluster < 0 || cluster >= named->partition->clusters()) {
            throw InputError("“" + named->title + "” has no cluster " + numbers.back() + ".");
        }
    }
    const std::string noun = clusters.size() == 1 ? "Cluster " : "Clusters ";
    return {cellsWhere(study, [&](int cell) { return clusters.contains(named->partition->clusterOf[cell]); }),
            noun + listOf(numbers, 3),
            lowerCase(noun) + listOf(numbers, numbers.size()) + " of “" + named->title + "”"};
}

PickedCells pickByAnnotation(const Study& study, const Json& rule) {
    const std::string name = rule.at("column");
    if (const std::string why = study.seal().whyMissing(name); !why.empty()) throw InputError(why);
    if (study.seal().shown(name) == nullptr) {
        throw InputError("Cells cannot be selected by “" + name + "” until the key is open: it gives the key away.");
    }
    const Annotation& column = *study.seal().shown(name);
    const Texts values = rule.at("values");
    std::set<int> levels;
    for (const std::string& value : values) {
        const auto level = std::ranges::find(column.levels, value);
        if (level == column.levels.end()) throw InputError("“" + column.name + "” has no value “" + value + "”.");
        levels.insert(static_cast<int>(level - column.levels.begin()));
    }
    const std::vector<int>& origin = study.get<Cells>().origin;
    return {cellsWhere(study, [&](int cell) { return levels.contains(column.levelOf[origin[cell]]); }),
            listOf(values, 3), column.name + " " + listOf(values)};
}

PickedCells pickByGate(const Study& study, const Json& rule) {
    const std::string query = rule.at("measure");
    const std::vector<float> values = numbersOf(study, query);
    const Json from = rule.value("from", Json()), to = rule.value("to", Json());
    // In single precision, like the values, so that a bound that equals one includes it.
    const float low = from.is_null() ? -INFINITY : from.get<float>();
    const float high = to.is_null() ? INFINITY : to.get<float>();
    const std::size_t slash = query.find('/');
    const std::string name = query.substr(slash + 1);
    return {cellsWhere(study, [&](int cell) { return values[cell] >= low && values[cell] <= high; }), name + " gate",
            query.substr(0, slash) + " " + name + (from.is_null() ? "" : " from " + jsonText(from)) +
                (to.is_null() ? "" : " up to " + jsonText(to))};
}

PickedCells pickBySelection(const Study& study, const Json& rule) {
    const std::string name = rule.at("selection");
    return {study.settings<Selections>().named(name).keptCells(study), name, "“" + name + "”"};
}

}  // namespace

PickedCells pickCells(const Study& study, const Json& rule) {
    static const std::map<std::string, PickedCells (*)(const Study&, const Json&)> pickers{
        {"lasso", pickByLasso},
        {"clusters", pickByClusters},
        {"annotation", pickByAnnotation},
        {"gate", pickByGate},
        {"selection", pickBySelection}};
    if (study.find<Cells>() == nullptr) throw InputError("There are no cells to select yet. Run the study first.");
    const auto picker = pickers.find(rule.at("by"));
    if (picker == pickers.end()) throw InputError("Cells cannot be selected by " + jsonText(rule.at("by")) + ".");
    return picker->second(study, rule);
}

}  // namespace cellproof
