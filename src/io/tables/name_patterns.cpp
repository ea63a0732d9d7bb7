#include "io/tables/name_patterns.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "base/text.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

constexpr std::string_view digits = "0123456789";

bool isDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

bool isNumbered(std::string_view name, Words prefixes) {
    const std::size_t number = name.find_first_of(digits);
    return number != std::string_view::npos && isAmong(name.substr(0, number), prefixes);
}

bool hasBarcode(std::string_view name) {
    if (!barcodeIn(name).empty()) return true;
    const std::string_view start = name.substr(0, name.find_first_of("-._"));
    return start.size() >= (start == name ? 6 : 4) && start.find_first_not_of("ACGT") == std::string_view::npos;
}

bool endsInWell(std::string_view name) {
    const std::size_t cut = name.find_last_of("_.");
    if (cut == std::string_view::npos) return false;
    const std::string_view well = name.substr(cut + 1);
    return well.size() >= 2 && well.size() <= 3 && well[0] >= 'A' && well[0] <= 'P' && isDigits(well.substr(1));
}

/// "1-Mar", "Sep-02", "02. Sep", "2024-03-01" or "3/1/2024". The genes MARCH1, SEPT2 and DEC1 have no such break.
bool isDate(std::string_view name) {
    if (name.size() > 19 || name.find_first_of("-/. ") == std::string_view::npos) return false;
    const std::vector<std::string> words = wordsOf(name);
    if (words.empty()) {
        return name.size() >= 6 && std::ranges::any_of(std::string_view("-/."),
                                                       [&](char mark) { return std::ranges::count(name, mark) == 2; });
    }
    return words.size() == 1 && name.find_first_of(digits) != std::string_view::npos &&
           isAmong(words[0], {"feb", "mar", "mrz", "apr", "sep", "sept", "oct", "okt", "nov", "dec", "dez"});
}

/// A spreadsheet's number for a day between 2000 and 2036.
bool isDayNumber(const std::string& name) {
    return name.size() == 5 && isDigits(name) && name >= "36526" && name < "50000";
}

}  // namespace

bool isAmong(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    for (const char letter : lowerCase(text)) {
        const bool isLetter = letter >= 'a' && letter <= 'z';
        if (isLetter && !inWord) words.emplace_back();
        if (isLetter) words.back() += letter;
        inWord = isLetter;
    }
    return words;
}

bool hasWord(std::string_view text, Words words) {
    return std::ranges::any_of(wordsOf(text), [&](const std::string& word) { return isAmong(word, words); });
}

bool isEnsemblId(std::string_view name) {
    return name.starts_with("ENS") && name.find("G0") != std::string_view::npos;
}

std::string_view barcodeIn(std::string_view id) {
    constexpr std::size_t shortest = 8;
    std::size_t start = id.size();
    std::size_t end = id.size();
    for (std::size_t at = 0, run = 0; at < id.size(); ++at) {
        run = std::string_view("ACGT").find(id[at]) == std::string_view::npos ? 0 : run + 1;
        if (run < shortest) continue;
        start = std::min(start, at + 1 - run);
        end = at + 1;
    }
    return id.substr(start, end - start);
}

bool looksLikeCell(std::string_view name) {
    return hasBarcode(name) || endsInWell(name) || name.ends_with(".bam") ||
           isNumbered(plainTitle(name), {"cell", "srr", "err", "gsm"});
}

bool looksLikeGene(std::string_view name) {
    if (isEnsemblId(name)) return true;
    const std::string symbol = lowerCase(name);
    if (symbol.find(' ') != std::string::npos || looksLikeCell(name)) return false;
    const Words families{"cd",   "rpl",  "rps",  "mrpl", "mrps",  "znf",    "zfp",  "slc",   "linc", "loc",  "mir",
                         "gm",   "il",   "ccl",  "ccr",  "cxcl",  "cxcr",   "col",  "krt",   "tmem", "fam",  "ccdc",
                         "olfr", "cyp",  "atp",  "cox",  "eif",   "rab",    "sox",  "tlr",   "irf",  "stat", "abca",
                         "abcb", "abcc", "adam", "fbgn", "ercc-", "wbgene", "gene", "gene_", "gene-"};
    const Words known{"a1bg", "a1cf", "a2m",   "aaas",  "aacs", "actb", "b2m",    "gapdh", "gnly", "isg15", "lyz",
                      "ltb",  "nkg7", "ms4a1", "noc2l", "ppbp", "xkr4", "malat1", "ptprc", "xist", "tspan6"};
    const bool isClone = (isNumbered(symbol, {"ac", "al", "ap"}) && symbol.size() >= 8) ||
                         (isNumbered(symbol, {"rp"}) && symbol.find('-') != std::string::npos);
    return isNumbered(symbol, families) || isAmong(symbol, known) || isClone || symbol.starts_with("mt-") ||
           symbol.starts_with("hla-") || symbol.ends_with("rik") ||
           (isNumbered(symbol, {"c"}) && symbol.find("orf") != std::string::npos);
}

bool looksLikeMeasure(std::string_view title) {
    const Words words{"cluster",  "clusters", "leiden",   "louvain",    "res",      "label",      "labels",  "type",
                      "celltype", "class",    "ident",    "group",      "ncount",   "nfeature",   "numi",    "ngene",
                      "ngenes",   "genes",    "cells",    "umis",       "reads",    "counts",     "percent", "pct",
                      "fraction", "mito",     "umap",     "tsne",       "pc",       "pca",        "dim",     "factor",
                      "topic",    "score",    "prob",     "mean",       "median",   "avg",        "val",     "pval",
                      "pvalue",   "padj",     "logfc",    "dispersion", "variance", "number",     "num",     "age",
                      "sex",      "batch",    "donor",    "patient",    "lane",     "replicate",  "day",     "time",
                      "doublet",  "phase",    "barcodes", "condition",  "tissue",   "pseudotime", "row",     "size"};
    return !hasBarcode(title) && !endsInWell(title) && !title.ends_with(".bam") && hasWord(title, words);
}

bool mayBeMeasure(std::string_view title) {
    return looksLikeMeasure(title) || isAmong(plainTitle(title), {"x", "y"}) || isSurelyMeasure(title);
}

bool isSurelyMeasure(std::string_view title) {
    const std::vector<std::string> words = wordsOf(title);
    const bool isNumberedWord = words.size() == 1 && title.find_first_of(digits) == words[0].size();
    if (isNumberedWord || words.size() > 6 || title.find_first_of(":|(") != std::string_view::npos) return false;
    if (isAmong(plainTitle(title), {"type", "celltype", "class", "group"}) ||
        title.find("snn_res") != std::string_view::npos)
        return true;
    const auto isSure = [](const std::string& word) {
        if (isAmong(word, {"pc", "pca", "res", "dim", "val", "num", "age", "row", "factor", "type", "class", "group"}))
            return false;
        return looksLikeMeasure(word) ||
               isAmong(word, {"sample", "count", "ncounts", "umi", "total", "sum", "detected", "depth", "sizefactor",
                              "libsize", "library", "plate", "well", "timepoint", "treatment"});
    };
    return std::ranges::any_of(words, isSure) && !looksLikeCell(title);
}

bool isGeneTitle(std::string_view title) {
    const std::string plain = plainTitle(title);
    return isIdTitle(title) && std::ranges::any_of(Words{"gene", "feature", "symbol", "ensembl", "var"},
                                                   [&](std::string_view word) { return plain.starts_with(word); });
}

bool isCellTitle(std::string_view title) {
    const std::string plain = plainTitle(title);
    return isIdTitle(title) && std::ranges::any_of(Words{"cell", "barcode", "obs", "bc"},
                                                   [&](std::string_view word) { return plain.starts_with(word); });
}

bool isSummaryName(std::string_view name) {
    if (name.starts_with("__")) name.remove_prefix(2);
    return isAmong(name, {"no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique", "Total",
                          "TOTAL", "total", "Grand Total", "Sum"});
}

std::size_t columnOfCellIds(std::span<const std::vector<std::string>> columns, std::span<const std::string> titles) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::vector<std::string>& names = columns[column];
        const bool isTitled = column < titles.size() && isCellTitle(titles[column]);
        if (!isTitled && !looksLikeCell(names[0])) continue;
        if (column == 0) break;
        const std::unordered_set<std::string_view> first(columns[0].begin(), columns[0].end());
        const std::unordered_set<std::string_view> own(names.begin(), names.end());
        if (own.size() > first.size()) return column;
    }
    return 0;
}

std::vector<std::string> numberedCells(std::size_t count, const std::string& file, SampleContents& sample) {
    sample.notes.push_back(file + " does not name its cells, so they are numbered from cell_1.");
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count; ++number) names.push_back("cell_" + std::to_string(number));
    return names;
}

void flagDates(SampleContents& sample, const std::string& file) {
    const std::vector<std::string>& symbols = sample.features.symbols;
    // Among numeric ids, a number is no sign of a date.
    const bool numbersAreOdd = std::ranges::count_if(symbols, isDigits) * 2 < std::ssize(symbols);
    std::vector<std::string> dates;
    for (const std::string& symbol : symbols) {
        if (isDate(symbol) || (numbersAreOdd && isDayNumber(symbol))) dates.push_back(symbol);
    }
    if (dates.empty()) return;
    sample.notes.push_back(file + " has " + countOf(dates.size(), "gene name") +
                           " that a spreadsheet seems to have turned into dates: " + listOf(dates, 3) +
                           ". They are kept as they are, because one date can stand for several genes.");
}

}  // namespace cellproof
