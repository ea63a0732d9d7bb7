#include "features/types/marker_list.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/split.hpp"
#include "io/table_reader.hpp"
#include "model/gene_names.hpp"

namespace cellproof {
namespace {

/// R's `list(T = c("CD3D"))`, Python's `{"T": ["CD3D"]}` and JSON. What stands before `=` or `:` names a type.
MarkerList readMarkerCode(std::string_view text, const IsGene& isGene) {
    MarkerList list;
    std::string type, word;
    const auto takeGenes = [&] { list.add(type, std::exchange(word, ""), isGene); };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'' || letter == '`') {
            const std::size_t end = std::min(text.find(letter, at + 1), text.size());
            word = text.substr(at + 1, end - at - 1);
            at = end;
        } else if (letter == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else if (letter == '=' || letter == ':' || text.substr(at).starts_with("<-")) {
            type = trimmed(std::exchange(word, ""));
            at += letter == '<';
        } else if (letter == '(') {
            word.clear();  // It names a function.
        } else if (std::string_view(",;)[]{}\n").find(letter) != std::string_view::npos) {
            takeGenes();
        } else {
            word += letter;
        }
    }
    takeGenes();
    return list;
}

/// Where a type's name ends, and its genes begin. A bare colon comes last, since a name can hold an ontology id.
std::optional<std::pair<std::size_t, std::size_t>> markAfterType(const std::string& line) {
    for (const std::string_view mark : {": ", ":\t", ":*", "=", " - ", " – ", " — ", ":"}) {
        const std::size_t at = (line + " ").rfind(mark);
        if (at != std::string::npos && at > 0) return std::pair(at, std::min(at + mark.size(), line.size()));
    }
    return {};
}

/// "T cells: CD3D, CD3E". Lines without a name go on with the type before.
MarkerList readMarkerLines(std::string_view text, const IsGene& isGene) {
    MarkerList list;
    std::string type;
    for (const std::string& line : splitWords(text, "\n")) {
        if (isCommentLine(line)) continue;
        for (std::string part : std::ranges::count(line, ':') > 1 ? splitWords(line, ";") : Texts{line}) {
            tidySpaces(part);
            for (const std::string_view bullet : {"- ", "* ", "• "}) {
                if (part.starts_with(bullet)) part.erase(0, bullet.size());
            }
            const auto mark = markAfterType(part);
            if (mark) {
                type = part.substr(0, mark->first);
                std::erase_if(type, [](char letter) { return letter == '*' || letter == '"'; });
                tidySpaces(type);
            }
            std::erase(part.erase(0, mark ? mark->second : 0), '*');
            list.add(type, part, isGene);
        }
    }
    return list;
}

/// Higher for a reading with more genes among its markers, and fewer of them among its names.
double meritOfReading(const MarkerList& list, const IsGene& isGene) {
    constexpr double costOfOddWord = 0.25;  // A list can hold a few genes that nobody knows.
    // A wrong reading often puts all genes under one title.
    double merit = list.types.size() > 1 ? 0 : -costOfOddWord / 2;
    for (const auto& [name, genes] : list.types) {
        const auto known = static_cast<double>(std::ranges::count_if(genes, isGene));
        merit += known - costOfOddWord * (static_cast<double>(genes.size()) - known);
        // Other separators end up in the names of a wrong reading.
        if (isGene(name) || name.find_first_of("\"\t;") != std::string::npos) merit -= costOfOddWord;
    }
    return merit;
}

}  // namespace

std::optional<double> numberInField(std::string field) {
    std::ranges::replace(field, ',', '.');
    char* end = nullptr;
    const double number = std::strtod(field.c_str(), &end);
    return field.empty() || *end != 0 ? std::nullopt : std::optional(number);
}

void MarkerList::add(const std::string& type, std::string_view genes, const IsGene& isGene) {
    if (isMissingValue(type)) return;
    std::string spaced(genes);
    std::ranges::replace(spaced, '|', ' ');
    for (std::string& gene : splitGeneNames(spaced)) {
        if (!isGene(gene)) {
            if (isMissingValue(gene) || numberInField(gene) || gene.ends_with('-')) continue;
            if (gene.size() > 1 && gene.ends_with('+')) gene.pop_back();
        }
        auto own = std::ranges::find(types, type, &Type::name);
        if (own == types.end()) own = types.insert(own, {type});
        if (std::ranges::count(own->genes, gene) == 0) own->genes.push_back(gene);
    }
}

MarkerList readMarkerList(const std::string& text, const std::string& source, const IsGene& isGene) {
    const auto hasGene = [&](const MarkerList::Type& type) { return std::ranges::any_of(type.genes, isGene); };
    for (const char* sign : {"list(", "c(\"", "c('", "{", "[\"", "['"}) {
        if (text.find(sign) == std::string::npos) continue;
        if (MarkerList list = readMarkerCode(text, isGene); std::ranges::any_of(list.types, hasGene)) return list;
    }
    auto [readings, titled] = markerTableReadings(text, source, isGene);
    // Among genes alone, any reading would make names of some of them.
    const auto isNoName = [&](const MarkerList::Type& type) { return type.name.size() > 2 && isGene(type.name); };
    if (!titled) {
        std::erase_if(readings, [&](const MarkerList& list) { return std::ranges::all_of(list.types, isNoName); });
        readings.insert(readings.begin(), readMarkerLines(text, isGene));
    }
    MarkerList best;
    double bestMerit = titled ? -HUGE_VAL : 0;
    for (MarkerList& list : readings) {
        // Headings and titles stand before the first type with a gene.
        const auto first = std::ranges::find_if(list.types, hasGene);
        if (first == list.types.end()) continue;
        if (!titled) list.types.erase(list.types.begin(), first);
        if (const double merit = meritOfReading(list, isGene); merit > bestMerit) {
            bestMerit = merit;
            best = std::move(list);
        }
    }
    if (!best.types.empty()) return best;
    throw InputError(source +
                     " lists no cell type with known genes. Write a line for each type, such as “T cells: CD3D, CD3E”, "
                     "or give a table with the columns “cell type” and “gene”.");
}

}  // namespace cellproof
