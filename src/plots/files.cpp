#include "plots/files.hpp"

#include <cctype>

#include "base/text.hpp"
#include "figure/print_text.hpp"
#include "plots/titles.hpp"

namespace cellproof::plots {

std::string fileStem(std::string_view name) {
    // In bytes. File systems take 255, and a download has two stems.
    constexpr std::size_t longest = 100;
    std::string stem;
    while (!name.empty() && stem.size() < longest) {
        const std::string_view before = name;
        const char32_t code = takeCharacter(name);
        const bool letter = code < 0x80 ? std::isalnum(static_cast<int>(code)) != 0 || code == '+' || code == '_'
                                        : code >= 0xC0 && (code < 0x2000 || code > 0x3004) && code != 0xFEFF;
        if (letter)
            stem += before.substr(0, before.size() - name.size());
        else if (!stem.empty() && !stem.ends_with('-'))
            stem += '-';
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "untitled" : lowerCase(stem);
}

std::string downloadStem(const model::State& state, std::string_view name) {
    std::string study = state.presentation.name;
    if (study.empty() && state.input) study = state.input->name.substr(0, state.input->name.find('.'));
    if (state.summary.simulated && lowerCase(study).find("simulated") == std::string::npos) study += " simulated";
    return (study.empty() ? "" : fileStem(study) + "-") + (state.summary.exploratory ? "exploratory-" : "") +
           fileStem(name);
}

Figure forFile(Figure figure, const model::Summary& summary, const model::Presentation& presentation) {
    const auto warn = [&](const std::string& sentence) {
        figure.caption += (figure.caption.empty() || figure.caption.ends_with(' ') ? "" : " ") + sentence;
    };
    if (summary.simulated) warn("Simulated cells.");
    if (summary.exploratory) warn("Exploratory: changed after the key was opened.");
    return withUsersTitle(std::move(figure), presentation);
}

}  // namespace cellproof::plots
