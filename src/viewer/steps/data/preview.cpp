#include "viewer/steps/data/preview.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "figure/knee_plot.hpp"
#include "viewer/app.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int mostKneePlots = 12;

/// An empty `value` leaves the guess to the engine again.
void choose(const Engine& engine, const std::string& name, const std::string& value) {
    Record choices;
    for (const auto& [other, chosen] : engine.plan()["read"].members()) {
        if (other != name) choices.text(other, chosen.text());
    }
    if (!value.empty()) choices.text(name, value);
    engine.send(setCommand("/read").encoded("value", choices.json()));
}

void editGuess(App& app, const Json& guess, const std::string& explanation) {
    const std::string name = guess["name"].text(), title = guess["title"].text(), value = guess["value"].text();
    const ui::Setting setting{title, explanation, !app.engine.busy()};
    if (const ui::Texts options = guess["options"].texts(); !options.empty()) {
        if (const auto chosen = ui::choice(setting, options, placeOf(options, value)))
            choose(app.engine, name, options[*chosen]);
    } else if (const auto text = ui::textSetting(setting, value, "From the data"); text && *text != value) {
        if (text->empty()) return choose(app.engine, name, "");
        if (const auto number = typedNumber(app, title, *text)) choose(app.engine, name, numberText(*number));
    }
}

void showKneePlots(const Json& samples) {
    int unfiltered = 0;
    for (const Json& sample : samples.items()) {
        const Json droplets = sample["droplets"];
        if (!droplets.exists() || ++unfiltered > mostKneePlots) continue;
        KneePlot plot{.title = "Knee plot of " + sample["name"].text(),
                      .threshold = droplets["threshold"].integer(),
                      .cells = sample["cells"].integer()};
        for (const Json& point : droplets["curve"].items())
            plot.points.push_back({point[0].number(), point[1].number()});
        ui::figure(kneeFigure(std::move(plot)));
    }
    if (unfiltered > mostKneePlots) ui::hint("Not drawn: " + countOf(unfiltered - mostKneePlots, "more sample") + ".");
}

std::string sizeText(const Json& megabytes) {
    return megabytes.number() < 1000 ? withCommas(megabytes.integer()) + " MB"
                                     : decimal(megabytes.number() / 1024, 1) + " GB";
}

}  // namespace

bool askQuestion(App& app) {
    const std::optional<model::Guess>& question = app.engine.state().question;
    if (!question) return false;
    ui::note("The files can be read in more than one way.", ui::Tone::Warning);
    ui::Texts options = question->options;
    options.insert(options.begin(), "Choose one");

    if (const auto chosen = ui::choice({question->title, question->reason}, options, 0); chosen > 0)
        app.engine.send(Command("answer").text("value", options[*chosen]));
    if (ui::button("Never mind")) app.engine.send(Command("dismiss_error"));
    return true;
}

void showGuesses(App& app) {
    const std::vector<Json> guesses = app.engine.input()["guesses"].items();
    if (guesses.empty()) return;
    ui::heading("How the files are read");
    ui::Texts shown;
    for (const Json& guess : guesses) {
        const std::string name = guess["name"].text();
        if (std::ranges::count(shown, name) > 0) continue;
        shown.push_back(name);
        ui::Texts values;
        for (const Json& other : guesses) {
            if (other["name"].text() == name) values.push_back(other["value"].text());
        }
        const std::string spread = " The samples differ (" + listOf(values) + "); a choice holds for all.";
        editGuess(app, guess, guess["reason"].text() + (values.size() > 1 ? spread : ""));
    }
    showKneePlots(app.engine.input()["samples"]);
    if (app.engine.plan()["read"].members().empty()) return;
    if (ui::button("Undo my choices", !app.engine.busy())) app.engine.send(setCommand("/read").encoded("value", "{}"));
}

void showMemory(App& app) {
    const Json memory = app.engine.input()["memory"];
    const Json sample = app.engine.plan()["cells"];
    const std::string text =
        (sample.exists() ? "On a sample of " + countOf(sample.integer(), "cell") + ", the study" : "The study") +
        " needs about " + sizeText(memory["needed_mb"]) + " of memory, and can have " + sizeText(memory["limit_mb"]) +
        ".";
    if (memory["cells_that_fit"].exists())
        ui::note(text, ui::Tone::Danger);
    else
        ui::hint(text);
    offerSample(app);
}

void offerSample(App& app) {
    const model::State& state = app.engine.state();
    const std::optional<int> cells =
        state.cellsThatFit || !state.input ? state.cellsThatFit : state.input->memory.cellsThatFit;
    if (cells && ui::button("Use a sample of " + countOf(*cells, "cell"), !app.engine.busy()))
        app.engine.send(setCommand("/cells").number("value", *cells));
}

}  // namespace cellproof::viewer
