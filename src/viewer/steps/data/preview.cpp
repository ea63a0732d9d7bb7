#include "viewer/steps/data/preview.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "figure/knee_plot.hpp"
#include "plots/groups.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int mostKneePlots = 12;

struct ReadingPlan {
    static constexpr auto place = "";
    Named<std::string> read;
    std::optional<int> cells;
};

void readWithChoices(const Engine& engine, const Named<std::string>& choices) {
    engine.sendAndRun(setCommand("/read").encoded("value", jsonText(toJson(choices))));
}

/// An empty `value` leaves the guess to the engine again.
void overruleGuess(const Engine& engine, const std::string& name, const std::string& value) {
    Named<std::string> choices = engine.planned<ReadingPlan>().read;
    choices.erase(name);
    if (!value.empty()) choices[name] = value;
    readWithChoices(engine, choices);
}

void editGuess(App& app, const model::Guess& guess, const std::string& explanation) {
    const ui::Setting setting{guess.title, explanation, !app.engine.surveying()};
    if (!guess.options.empty()) {
        if (const auto chosen = ui::choice(setting, guess.options, placeOf(guess.options, guess.value)))
            overruleGuess(app.engine, guess.name, guess.options[*chosen]);
    } else if (const auto text = ui::textSetting(setting, guess.value, "From the data"); text && *text != guess.value) {
        if (text->empty()) return overruleGuess(app.engine, guess.name, "");
        if (const auto number = typedNumber(app, guess.title, *text))
            overruleGuess(app.engine, guess.name, numberText(*number));
    }
}

void showGuesses(App& app, const std::vector<model::Guess>& guesses) {
    ui::Texts shown;
    for (const model::Guess& guess : guesses) {
        if (std::ranges::count(shown, guess.name) > 0) continue;
        shown.push_back(guess.name);
        ui::Texts values;
        for (const model::Guess& other : guesses) {
            if (other.name == guess.name) values.push_back(other.value);
        }
        const std::string spread = " The samples differ (" + listOf(values) + "); a choice holds for all.";
        editGuess(app, guess, guess.reason + (values.size() > 1 ? spread : ""));
    }
    if (!app.engine.planned<ReadingPlan>().read.empty() && ui::button("Undo my choices", !app.engine.surveying()))
        readWithChoices(app.engine, {});
}

void showKneePlots(const std::vector<model::Input::File>& files) {
    int unfiltered = 0;
    for (const model::Input::File& file : files) {
        if (!file.droplets || ++unfiltered > mostKneePlots) continue;
        KneePlot plot{.title = "Knee plot of " + file.name, .threshold = file.droplets->threshold, .cells = file.cells};
        for (const auto& [rank, total] : file.droplets->curve) plot.points.push_back({rank, total});
        ui::figure(kneeFigure(plot));
    }
    if (unfiltered > mostKneePlots) ui::hint("Not drawn: " + countOf(unfiltered - mostKneePlots, "more sample") + ".");
}

void listFilesAndSamples(const model::Input& input) {
    const std::vector<model::Input::File>& files = input.samples;
    const bool filesAreSamples =
        !input.design ||
        std::ranges::equal(input.design->samples, files, {}, &model::Input::Sample::name, &model::Input::File::name);
    ui::table(
        {{filesAreSamples ? "Sample" : "File"}, {"Format"}, {"Cells", Align::Right}, {"Genes", Align::Right}},
        files.size(),
        [&](int row, int column) {
            if (column < 2) return column == 0 ? files[row].name : files[row].format;
            return withCommas(column == 2 ? files[row].cells : files[row].genes);
        },
        "Files read");
    if (filesAreSamples) return;
    std::vector<model::Input::Sample> samples = input.design->samples;
    std::ranges::sort(samples, plots::naturallyBefore, &model::Input::Sample::name);
    ui::table(
        {{"Sample"}, {"Cells", Align::Right}}, samples.size(),
        [&](int row, int column) { return column == 0 ? samples[row].name : withCommas(samples[row].cells); },
        "Cells by sample");
}

std::string memoryInWords(int megabytes) {
    return megabytes < 1000 ? withCommas(megabytes) + " MB" : decimal(megabytes / 1024., 1) + " GB";
}

}  // namespace

bool askQuestion(App& app) {
    const std::optional<model::Guess>& question = app.engine.state().question;
    if (!question) return false;
    ui::note("The files can be read in more than one way. The study starts when you have chosen.", ui::Tone::Warning);
    ui::Texts options = question->options;
    options.insert(options.begin(), "Choose one");

    if (const auto chosen = ui::choice({question->title, question->reason}, options, 0); chosen > 0)
        app.engine.send(Command("answer").text("value", options[*chosen]));
    if (ui::button("Never mind")) app.engine.send(Command("dismiss_error"));
    return true;
}

void showWhatWasRead(App& app) {
    const model::Input& input = *app.engine.state().input;
    ui::heading("What was read");
    for (const std::string& note : input.notes) ui::note(note);
    showGuesses(app, input.guesses);
    planSetting(app, "/cells", Rerun::yes);
    listFilesAndSamples(input);
    showKneePlots(input.samples);
    showFindings(app, "cells");
}

void warnOfMemory(App& app) {
    const model::Input& input = *app.engine.state().input;
    const std::optional<int> sample = app.engine.planned<ReadingPlan>().cells;
    if (input.memory.cellsThatFit) {
        ui::note("The study needs about " + memoryInWords(input.memory.neededMb) + " of memory, and can have " +
                     memoryInWords(input.memory.limitMb) + ".",
                 ui::Tone::Danger);
    } else if (sample && *sample < input.cells) {
        ui::hint("The study takes a uniform sample of " + countOf(*sample, "cell") + ".");
    }
    offerSample(app);
}

void offerSample(App& app) {
    const model::State& state = app.engine.state();
    const std::optional<int> cells =
        state.cellsThatFit || !state.input ? state.cellsThatFit : state.input->memory.cellsThatFit;
    if (cells && ui::button("Use a sample of " + countOf(*cells, "cell"), !app.engine.busy()))
        app.engine.sendAndRun(setCommand("/cells").number("value", *cells));
}

}  // namespace cellproof::viewer
