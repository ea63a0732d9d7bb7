#include "study/saved/changed_counts.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/random.hpp"
#include "base/text.hpp"
#include "study/cell_set.hpp"
#include "study/saved/fields.hpp"
#include "study/saved/version_1.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {
namespace {

/// By place in `Loaded`. Each hash has the 53 bits that a double holds.
struct CellIdentities {
    std::vector<double> ids;
    std::vector<double> barcodes;

    void transfer(Fields fields) {
        fields.numbers("ids", ids, Fields::anySize);
        fields.numbers("barcodes", barcodes, static_cast<int>(ids.size()));
    }
};

CellIdentities identify(const Study& study) {
    const Survey& survey = study.survey();
    const auto hashOf = [](const std::string& text) { return static_cast<double>(Seed{}.stream(text).value >> 11); };
    CellIdentities identities;
    for (const int cell : study.get<Loaded>().origin) {
        identities.ids.push_back(hashOf(survey.cellIds[cell]));
        identities.barcodes.push_back(survey.barcodes.empty() ? identities.ids.back() : hashOf(survey.barcodes[cell]));
    }
    return identities;
}

/// For each earlier cell, its place now. An id changes when a repeated sample is left out, and the barcode then tells.
std::vector<int> findAgain(const CellIdentities& earlier, const CellIdentities& now) {
    std::unordered_map<double, int> byId, byBarcode;
    for (int place = 0; place < std::ssize(now.ids); ++place) {
        byId.emplace(now.ids[place], place);
        if (!byBarcode.emplace(now.barcodes[place], place).second) byBarcode[now.barcodes[place]] = unassigned;
    }
    std::vector<int> places;
    for (std::size_t cell = 0; cell < earlier.ids.size(); ++cell) {
        const auto exact = byId.find(earlier.ids[cell]), alike = byBarcode.find(earlier.barcodes[cell]);
        places.push_back(exact != byId.end() ? exact->second : alike != byBarcode.end() ? alike->second : unassigned);
    }
    return places;
}

Plan withMovedCells(const Study& study, const std::string& digest, const std::vector<int>& placeNow) {
    Json plan = study.plan().json();
    for (const char* list : {"/names/own", "/groups/edits", "/selections"}) {
        for (Json& item : plan[Json::json_pointer(list)]) {
            if (item["cells"].is_null()) continue;
            const auto members = decodeLoadedCells(item["cells"], digest, placeNow.size());
            if (!members) continue;
            std::vector<int> places;
            for (std::size_t cell = 0; cell < placeNow.size(); ++cell) {
                if ((*members)[cell] && placeNow[cell] != unassigned) places.push_back(placeNow[cell]);
            }
            item["cells"] = encodeLoadedCells(study.get<Loaded>(), places);
        }
    }
    return Plan(plan);
}

/// The same values, which were taken as normalised and are now known to be counts.
bool lacksNormalisation(const Study& study, const Json& stages) {
    if (!stages.contains("genes") || study.survey().values != ValueKind::counts) return false;
    std::vector<double> factors;
    Fields::reading(stages.at("genes"), "genes").numbers("cell_factor", factors, Fields::anySize);
    const auto [least, most] = std::ranges::minmax(study.get<Loaded>().measures.total);
    return least < most && std::ranges::all_of(factors, [](double factor) { return factor == 1; });
}

}  // namespace

Json identitiesOfCells(const Study& study) {
    Json record;
    identify(study).transfer(Fields::writing(record));
    return record;
}

bool countsHaveChanged(const Study& study, const Json& saved) {
    return saved.at("counts") != study.get<Loaded>().digest || lacksNormalisation(study, saved.at("stages"));
}

void carryOverWork(Study& study, const Json& saved, const Task& task) {
    const std::string digest = saved.at("counts");
    const CellIdentities now = identify(study);
    CellIdentities earlier;
    std::string note = "Cellproof reads these files differently than when this work was saved. ";
    if (digest == study.get<Loaded>().digest) {
        earlier = now;
        note += "Their values are now taken as counts, and corrected for depth. ";
    } else if (saved.at("stages").contains("read")) {
        earlier.transfer(Fields::reading(saved.at("stages").at("read"), "read"));
    } else if (const std::optional<Study> reading = earlierReading(study, digest, task)) {
        earlier = identify(*reading);
        for (const Guess& guess : study.survey().guesses) {
            const Choices& then = reading->input().choices;
            if (then.contains(guess.name) && then.at(guess.name) != guess.value)
                note += guess.title + ": now " + guess.value + ", then " + then.at(guess.name) + ". ";
        }
    }
    note += "They now give " + countOf(std::ssize(now.ids), "cell") + " and " +
            countOf(study.survey().genes.count(), "gene") + ", so the clusters are found afresh. ";
    const std::vector<int> placeNow = findAgain(earlier, now);
    const auto found = std::ssize(placeNow) - std::ranges::count(placeNow, unassigned);
    if (found > 0) {
        note += "Your names, edits and selections stay with their cells: " + withCommas(found) + " of the earlier " +
                withCommas(std::ssize(placeNow)) + " were found again.";
        study.setPlan(withMovedCells(study, digest, placeNow));
    } else {
        note += "Your names, edits and selections are still in the plan, but their cells could not be found again.";
    }
    if (const Json& freeze = saved.at("freeze"); !freeze.is_null()) {
        note += " The freeze " + freeze.at("hash").get<std::string>() + " is of the earlier reading" +
                (study.keyOpen() ? ", so the study is now exploratory." : ": freeze the study again.");
        study.exposure.keyWasShown |= study.keyOpen();
        if (!study.keyOpen()) study.restoreFreeze({}, false);
    }
    study.addNote(std::move(note));
}

}  // namespace cellproof
