#include "features/figures/usual_set.hpp"
#include "figure/pdf.hpp"
#include "figure/svg.hpp"
#include "io/zip_writer.hpp"
#include "plots/files.hpp"

namespace cellproof {
namespace {

bool hasFigures(const Study& study) {
    return study.complete() && study.partitions().current() != nullptr;
}

std::vector<NamedBytes> figureFiles(const Study& study) {
    std::vector<NamedBytes> files;
    std::set<std::string> stems;
    for (const auto& [figure, millimetres] : usualFigures(study)) {
        // Names that differ only in signs or capitals have one stem.
        const std::string first = "figures/" + plots::fileStem(figure.name);
        std::string stem = first;
        for (int repeat = 2; !stems.insert(stem).second; ++repeat) stem = first + "-" + std::to_string(repeat);
        files.push_back({stem + ".svg", printedSvg(figure, millimetres)});
        files.push_back({stem + ".pdf", printedPdf(figure, millimetres)});
        if (figure.numbers) files.push_back({stem + ".csv", figure.numbers()});
    }
    return files;
}

Answer zippedFigures(const Study& study) {
    return hasFigures(study) ? Answer(zipOf(figureFiles(study))) : NoAnswer::notYet;
}

/// For each file, a line with its size and name, and then its bytes.
Answer figuresInSequence(const Study& study) {
    if (!hasFigures(study)) return NoAnswer::notYet;
    const std::vector<NamedBytes> files = figureFiles(study);
    const auto headOf = [](const std::string& name, const auto& content) {
        return std::to_string(content.size()) + " " + name + "\n";
    };
    std::size_t size = 0;
    for (const auto& [name, content] : files) size += headOf(name, content).size() + content.size();
    std::vector<std::uint8_t> bytes;
    bytes.reserve(size);
    for (const auto& [name, content] : files) {
        appendAll(bytes, headOf(name, content));
        appendAll(bytes, content);
    }
    return bytes;
}

}  // namespace

void addFigures(Catalogue& catalogue) {
    catalogue.file({.place = 15,
                    .name = "figures.zip",
                    .offer = "The usual figures, as PDF and SVG with their numbers",
                    .ready = hasFigures},
                   zippedFigures);
    catalogue.query("figures", figuresInSequence);
}

}  // namespace cellproof
