#include <unordered_map>

#include "export/work/work.hpp"
#include "study/cell_set.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

/// By place in `Loaded`. Each hash has the 53 bits that a double holds.
struct CellIdentities {
    std::vector<double> ids;
    std::vector<double> barcodes;

    void transfer(auto fields) {
        fields.numbers("ids", ids, anySize);
        fields.numbers("barcodes", barcodes, static_cast<int>(ids.size()));
    }
};

CellIdentities identify(const Study& study) {
    const Survey& survey = Unsealed::input(study).survey;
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

void moveCellSets(Json& part, const Loaded& loaded, const std::string& digest, const std::vector<int>& placeNow) {
    if (part.is_structured()) {
        for (Json& inner : part) moveCellSets(inner, loaded, digest, placeNow);
    } else if (const auto members =
                   part.is_string() ? decodeLoadedCells(part, digest, placeNow.size()) : std::nullopt) {
        std::vector<int> places;
        for (std::size_t cell = 0; cell < placeNow.size(); ++cell) {
            if ((*members)[cell] && placeNow[cell] != unassigned) places.push_back(placeNow[cell]);
        }
        part = encodeLoadedCells(loaded, places);
    }
}

/// Version 1 has no ids. This gives the files read in the way that gives `digest`, if overruling one guess does that.
std::optional<Study> earlierReading(const Study& study, const std::string& digest, const Task& task) {
    const Input& input = Unsealed::input(study);
    for (const Guess& guess : input.survey.guesses) {
        for (const std::string& option : guess.options) {
            if (option == guess.value || input.choices.contains(guess.name)) continue;
            Choices choices = input.choices;
            choices[guess.name] = option;
            Study earlier(study.catalogue());
            earlier.setPlan(study.plan());
            try {
                earlier.setInput({.survey = surveyInput(input.files, task, choices), .choices = choices});
                earlier.finish(readingStage(study), task);
            } catch (const InputError&) {
                continue;
            }
            if (earlier.get<Loaded>().digest == digest) return earlier;
        }
    }
    return {};
}

}  // namespace

Json identitiesOfCells(const Study& study) {
    Json record;
    identify(study).transfer(FieldWriter(study, record));
    return record;
}

void carryOverWork(Study& study, const Json& saved, const std::string& change, const Task& task) {
    const std::string digest = saved.at("counts");
    const CellIdentities now = identify(study);
    CellIdentities earlier;
    std::string note = "Cellproof reads these files differently than when this work was saved. ";
    if (digest == study.get<Loaded>().digest) {
        earlier = now;
        note += change;
    } else if (saved.at("stages").contains("read")) {
        earlier.transfer(FieldReader(study, saved.at("stages").at("read"), "read"));
    } else if (const std::optional<Study> reading = earlierReading(study, digest, task)) {
        earlier = identify(*reading);
        for (const Guess& guess : Unsealed::input(study).survey.guesses) {
            const Choices& then = Unsealed::input(*reading).choices;
            if (then.contains(guess.name) && then.at(guess.name) != guess.value)
                note += guess.title + ": now " + guess.value + ", then " + then.at(guess.name) + ". ";
        }
    }
    note += "They now give " + countOf(std::ssize(now.ids), "cell") + " and " +
            countOf(study.source().genes().count(), "gene") + ", so the clusters are found afresh. ";
    const std::vector<int> placeNow = findAgain(earlier, now);
    const auto found = std::ssize(placeNow) - std::ranges::count(placeNow, unassigned);
    if (found > 0) {
        note += "Your names, edits and selections stay with their cells: " + withCommas(found) + " of the earlier " +
                withCommas(std::ssize(placeNow)) + " were found again.";
        Json plan = study.plan().json();
        moveCellSets(plan, study.get<Loaded>(), digest, placeNow);
        study.setPlan(study.plan().from(plan));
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
