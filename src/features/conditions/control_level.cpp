#include <cctype>

#include "base/split.hpp"
#include "features/conditions/conditions.hpp"

namespace cellproof {
namespace {

using NameWords = std::set<std::string>;

/// "Ctrl_2" gives "ctrl" and "2", and "D00" gives "d" and "0". A last "-" is a word, as in "LPS-".
NameWords wordsOfName(const std::string& name) {
    std::string spaced;
    char last = ' ';
    for (const char letter : lowerCase(name)) {
        const bool digit = std::isdigit(static_cast<unsigned char>(letter)) != 0 || (letter == '.' && last == '9');
        const char kind = digit ? '9' : std::isalpha(static_cast<unsigned char>(letter)) != 0 ? 'a' : ' ';
        if (std::exchange(last, kind) != kind) spaced += ' ';
        if (kind != ' ') spaced += letter;
    }
    NameWords words;
    for (const std::string& word : splitWords(spaced, " "))
        words.insert(word.find_first_not_of("0.") == std::string::npos ? "0" : word);
    // "Cre+/-" is a genotype.
    if (name.ends_with('-') && !name.ends_with("/-")) words.insert("minus");
    return words;
}

bool marksControl(const std::string& word) {
    static const std::vector<std::string> words = splitWords(
        "0 adjacent basal baseline before benign con cont ctl ctr false hc minus mock naive neg negative no non none "
        "not nt pbs pre preop pretreatment pretx resting saline sham ut veh wild wildtype wt",
        " ");
    static const std::vector<std::string> starts =
        splitWords("control ctrl dmso health normal placebo scramble vehicle", " ");
    const auto negates = [&](const char* prefix) {
        const auto stems = {"treat", "stim",  "infect", "inflam", "injur",
                            "expos", "induc", "affect", "diseas", "lesion"};
        return std::ranges::any_of(stems,
                                   [&](const char* stem) { return word.starts_with(std::string(prefix) + stem); });
    };
    return std::ranges::count(words, word) > 0 || negates("un") || negates("non") ||
           std::ranges::any_of(starts, [&](const std::string& start) { return word.starts_with(start); });
}

}  // namespace

std::optional<int> controlAmong(std::span<const std::string> conditions) {
    const std::vector<NameWords> names = listFrom(conditions, wordsOfName);
    // A word that all have tells nothing, as the "WT" of "WT PBS" and "WT LPS".
    const auto decides = [&](const std::string& word) {
        return marksControl(word) && !std::ranges::all_of(names, [&](const auto& name) { return name.contains(word); });
    };
    const auto marked =
        placesWhere(names.size(), [&](int place) { return std::ranges::any_of(names[place], decides); });
    return marked.size() == 1 ? std::optional(marked.front()) : std::nullopt;
}

}  // namespace cellproof
