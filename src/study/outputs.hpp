#pragma once

#include <functional>
#include <set>

#include "base/annotation.hpp"
#include "base/html.hpp"
#include "matrix/genes.hpp"
#include "model/summary.hpp"
#include "study/results.hpp"

namespace cellproof {

// What features add their parts to, besides the summary and the freeze record. `Catalogue::part` orders the parts.

/// The methods paragraph, with the values that were used.
struct MethodsText {
    const model::Summary& summary;
    std::string paragraph;
    Texts references;

    void say(const std::string& sentence) { paragraph += (paragraph.empty() ? "" : " ") + sentence + "."; }
    /// Returns the authors, for the sentence.
    std::string cite(const std::string& authors, const std::string& place) {
        references.push_back(authors + ". " + place);
        return authors;
    }
};

/// analysis.py. Values enter it only as literals, so no text of a user's can become code.
struct Script {
    const model::Summary& summary;
    std::string content;

    /// Adds lines of `code`, in which each `$` stands for the next value. An object has numbers as its keys.
    void add(std::string_view code, std::span<const Json> values = {});
    void add(std::string_view code, std::initializer_list<Json> values) { add(code, std::span(values)); }

private:
    void literal(const Json& value);
};

/// For `np.repeat`.
struct Runs {
    std::vector<int> values;
    std::vector<int> lengths;
};

Runs runsOf(std::span<const int> values);

/// The first `width` coordinates of each point, row by row. Up to a width of 4, those that the points lack are 0.
std::vector<float> flatRows(const Points& points, int width);

/// For the script's `genes`: the symbol at each place.
Json genesByPlace(const Genes& all, std::span<const int> genes);

struct Report {
    static constexpr float figureWidth = 760;
    const model::Summary& summary;
    Html body;
};

/// What cells.csv and result.h5ad say about the kept cells and the genes.
struct Tables {
    struct Numbers {
        std::string name;
        std::vector<double> values;
    };
    /// It looks into the study's results, because millions of cells leave no room for copies.
    struct Column {
        std::string name;
        std::function<double(int cell)> of;
    };
    template <typename Number>
    static std::function<double(int)> from(const std::vector<Number>& values) {
        return [&values](int cell) { return values[cell]; };
    }
    struct Positions {
        std::string name;
        const Points* points = nullptr;
        int axesLeftOff = 0;
    };
    std::vector<Annotation> groups;  // Go into both files.
    std::vector<Column> placements;  // So do these. NaN is no value.
    std::vector<Column> measures;
    std::vector<Positions> spaces;
    std::vector<std::pair<std::string, std::vector<int>>> geneFlags;
    Named<std::vector<Numbers>> unstructured;
    Texts repeatedColumns;  // Those of the input that partitions repeat, and that a sealed result so keeps.
};

/// What a shared page needs of the study, as queries and genes.
struct PageContents {
    const model::Summary& summary;
    Texts always;
    Texts byKey;                    // Those that differ once the key is open.
    std::vector<int> firstGenes;    // Before any other colouring.
    std::vector<int> furtherGenes;  // As room allows.
    Texts disclosed;                // Sentences for the author, on what else the page tells.
};

/// The columns whose values the results name.
struct UsedColumns {
    std::set<std::string> names;
    std::set<std::string> listed;  // Those of which the script has each cell's value.
};

/// Lets a feature say why its saved record no longer holds, although the counts are the same.
struct SavedCheck {
    int version = 0;
    Json& stages;  // A record that is erased is computed again.
    std::string change;
};

}  // namespace cellproof
