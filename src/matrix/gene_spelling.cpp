#include "matrix/gene_spelling.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr std::string_view decimalDigits = "0123456789", joiners = "_-.:() ";
constexpr auto assemblyFamilies =
    std::to_array<std::string_view>({"grch", "grcm", "grcz", "grcr", "hg", "mm", "rn", "dm", "danrer", "wbcel"});
constexpr auto speciesPrefixes = std::to_array<std::string_view>({"human", "mouse"});  // Drop-seq's mixed references.

struct KnownId {
    std::string_view id;
    std::string_view symbol;
};

constexpr auto knownIds = std::to_array<KnownId>({
#include "matrix/known_gene_ids.inc"
});

bool isDigitAt(std::string_view text, std::size_t place) {
    return place < text.size() && text[place] >= '0' && text[place] <= '9';
}

bool isWordAt(std::string_view text, std::size_t place) {
    return isDigitAt(text, place) || (place < text.size() && text[place] >= 'a' && text[place] <= 'z');
}

std::size_t endOfDigits(std::string_view text, std::size_t from) {
    return std::min(text.size(), text.find_first_not_of(decimalDigits, from));
}

/// Cell Ranger joins the assembly to the name with underscores, which Seurat turns into hyphens, and R those into dots.
std::string_view withoutGenome(std::string_view name) {
    std::size_t end = 0;
    for (const std::string_view family : assemblyFamilies) {
        if (name.starts_with(family) && isDigitAt(name, family.size())) end = endOfDigits(name, family.size());
    }
    for (const std::string_view species : speciesPrefixes) {
        if (name.starts_with(species)) end = species.size();
    }
    const std::size_t start = name.find_first_not_of("_-.", end);
    const bool numbersACopy = start < name.size() && endOfDigits(name, start) == name.size();
    return end > 0 && start > end && start < name.size() && !numbersACopy ? name.substr(start) : name;
}

/// Where an id of Ensembl, WormBase or FlyBase lies in a name.
struct IdPlace {
    std::size_t start = 0;
    std::size_t end = 0;
    std::size_t versionEnd = 0;
};

IdPlace findStableId(std::string_view name) {
    constexpr std::size_t fewestDigits = 7;
    for (std::size_t start = 0; start < name.size(); ++start) {
        if (start > 0 && isWordAt(name, start - 1)) continue;
        const std::string_view rest = name.substr(start);
        if (!rest.starts_with("ens") && !rest.starts_with("wbgene") && !rest.starts_with("fbgn")) continue;
        std::size_t digits = start;
        while (isWordAt(name, digits) && !isDigitAt(name, digits)) ++digits;
        const std::size_t end = endOfDigits(name, digits);
        if (end < digits + fewestDigits || isWordAt(name, end)) continue;
        const std::size_t versionEnd = isDigitAt(name, end + 1) && name[end] == '.' ? endOfDigits(name, end + 1) : end;
        return {start, end, isWordAt(name, versionEnd) ? end : versionEnd};
    }
    return {};
}

std::string_view withoutJoiners(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(joiners)));
    return text.substr(0, text.find_last_not_of(joiners) + 1);
}

}  // namespace

std::string plainGeneName(std::string_view name) {
    const std::string lower = lowerCase(name);
    const std::string_view plain = withoutGenome(lower);
    const IdPlace id = findStableId(plain);
    return std::string(id.start == 0 && id.versionEnd == plain.size() ? plain.substr(0, id.end) : plain);
}

std::vector<std::string> partsOfGeneName(std::string_view name) {
    const std::string plain = plainGeneName(name);
    std::vector<std::string> parts;
    const auto add = [&](std::string_view part) {
        if (!part.empty()) parts.emplace_back(withoutGenome(part));
    };
    for (std::string_view rest = plain; !rest.empty();) {
        std::string_view field = rest.substr(0, rest.find('|'));
        rest.remove_prefix(std::min(rest.size(), field.size() + 1));
        if (const std::size_t chromosome = field.find("__chr"); chromosome != std::string_view::npos) {
            add(field.substr(chromosome + 2));
            field = field.substr(0, chromosome);
        }
        const IdPlace id = findStableId(field);
        if (id.end == 0) {
            add(field);
            continue;
        }
        add(field.substr(id.start, id.end - id.start));
        add(withoutJoiners(field.substr(0, id.start)));
        add(withoutJoiners(field.substr(id.versionEnd)));
    }
    return parts;
}

std::string withDots(std::string plainName) {
    for (std::size_t place = 0; place < plainName.size(); ++place) {
        const bool isAscii = static_cast<unsigned char>(plainName[place]) < 0x80;
        if (isAscii && !isWordAt(plainName, place)) plainName[place] = '.';
    }
    return isDigitAt(plainName, 0) ? "x" + plainName : plainName;
}

std::string_view knownSymbolOf(std::string_view plainId) {
    const auto found = std::ranges::lower_bound(knownIds, plainId, {}, &KnownId::id);
    return found != knownIds.end() && found->id == plainId ? found->symbol : "";
}

}  // namespace cellproof
