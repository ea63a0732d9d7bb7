#include "base/split.hpp"
#include "features/types/marker_list.hpp"
#include "io/bundles.hpp"
#include "io/given_tables.hpp"
#include "io/table_reader.hpp"
#include "io/utf8.hpp"
#include "io/workbook.hpp"
#include "study/feature.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

constexpr std::size_t largestMarkerText = 100'000'000;
constexpr std::size_t mostOwnTypes = 1000;

/// With line feeds, and without a byte order mark.
std::string markerTextOf(const StoredFile& file, const Task& task) {
    std::string text;
    LineReader lines(file, task);
    while (const auto line = lines.next()) {
        if (lines.line() == 1 && line->starts_with("sep=")) continue;  // Excel's hint.
        text.append(*line).push_back('\n');
        if (text.size() > largestMarkerText)
            throw InputError(file.name + " is too large for a list of markers. Keep the best genes of each type.");
    }
    if (!isUtf8Text(text)) throw InputError(file.name + " is not UTF-8 text. Save the list as \"CSV UTF-8\".");
    return text;
}

StoredFile givenMarkers(const Json& command, const Task& task) {
    if (!command.contains("file")) {
        return {.name = "The pasted text",
                .head = std::make_shared<const std::string>(command.at("text")),
                .headIsAll = true};
    }
    const auto file = fromJson<InputFile>(command.at("file"));
    std::vector<StoredFile> stored = listFiles({&file, 1}, task.quiet());
    if (stored.size() != 1) throw InputError(file.name + " is not one file. Give the list of markers by itself.");
    return std::move(stored[0]);
}

/// Sheets with the same titles are one list, with a sheet for each type. Empty if they differ.
std::string stackedSheets(const std::vector<TextSheet>& sheets) {
    if (sheets.size() < 2) return "";
    const std::string titles = sheets[0].text.substr(0, sheets[0].text.find('\n') + 1);
    std::string text = "cell type\t" + titles;
    for (const TextSheet& sheet : sheets) {
        if (titles.size() < 2 || !sheet.text.starts_with(titles)) return "";
        std::string start = lineOfFields({sheet.title, ""});
        start.pop_back();
        for (const std::string& line : splitWords(std::string_view(sheet.text).substr(titles.size()), "\n"))
            text += start + line + "\n";
    }
    return text;
}

/// Also of a gene that these data lack. Numbers are rows and clusters, and the shortest aliases are types, such as B.
bool namesGene(const std::string& word, const Source& source) {
    if (numberInField(word)) return false;
    if (source.index().find(word)) return true;
    return word.size() > 2 &&
           geneDictionary().match({{word}, {word}}, Species::human).entryOf[0] != GeneDictionary::unknown;
}

Json typesOfMarkerText(const std::string& text, const std::string& name, const Source& source) {
    // A saved panel also says which types are subtypes.
    const std::size_t start = text.find_first_not_of(" \t\n");
    if (start != std::string::npos && text[start] == '{' && text.find("\"types\"") != std::string::npos)
        return parseJson(text, name).value("types", Json());
    std::unordered_map<std::string, bool> known;
    const MarkerList list = readMarkerList(text, name, [&](const std::string& word) {
        const auto [entry, isNew] = known.try_emplace(word);
        if (isNew) entry->second = namesGene(word, source);
        return entry->second;
    });
    return toJson(list.types);
}

void useMarkers(Study& study, const Json& command, const Task& task) {
    if (!study.hasInput()) throw InputError("Open a count matrix first.");
    const StoredFile file = givenMarkers(command, task);
    const std::string stacked = isWorkbook(file) ? stackedSheets(sheetsOf(file, task)) : "";
    const auto typesOfTable = [&](const StoredFile& table) {
        return typesOfMarkerText(markerTextOf(table, task), table.name, study.source());
    };
    const Json types = stacked.empty() ? withFittingTable(tablesIn(file, task), typesOfTable)
                                       : typesOfMarkerText(stacked, file.name, study.source());
    if (types.empty() || types.size() > mostOwnTypes) {
        throw InputError(file.name + " lists " + countOf(std::ssize(types), "type") + ", and a panel takes 1 to " +
                         withCommas(mostOwnTypes) + ". Keep those that your tissue can have.");
    }
    try {
        study.setPlan(study.plan().with("/names/own_panel", types).with("/names/panel", "own"));
    } catch (const InputError& refusal) {
        throw InputError(file.name + " is not a marker panel. " + refusal.what());
    }
}

}  // namespace

void addMarkerLists(Catalogue& catalogue) {
    catalogue.command("use_markers", {useMarkers});
}

}  // namespace cellproof
