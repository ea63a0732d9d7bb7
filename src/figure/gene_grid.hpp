#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// The names around a plot of genes by groups. The genes run across if they fit, and otherwise down. Columns that
/// still do not fit continue in further blocks below, so that no name has to be cut or left out.
class GeneGrid {
public:
    /// The room for one gene or one group: as a column, at least and at most, and as a row.
    struct Room {
        float least = 12;
        float most = 24;
        float row = 16;
    };

    /// Where a gene's cells lie in one block.
    struct Strip {
        int gene = 0;
        int firstGroup = 0;
        int groups = 0;
        Box box;
        bool column = true;  // Otherwise the groups run across.

        Box cellOf(int group) const;
    };

    std::vector<std::string> genes;
    std::vector<std::string> groups;
    std::vector<Colour> colours;  // Of the groups.
    bool italic = true;           // False if the "genes" are measures.
    Room geneRoom;
    Room groupRoom;
    Spot axisRoom;  // Is left free on the right of a gene's row, or below its column.

    float heightAt(float width) const;
    /// Draws the names, and returns the places for the rest.
    std::vector<Strip> draw(Canvas& canvas, Box box) const;

private:
    struct Layout;
    Layout layoutAt(float width) const;
    Layout layoutAt(float width, bool genesAcross) const;
    void drawName(Canvas& canvas, bool ofGene, int place, Box box, bool isRow, bool turned) const;
};

}  // namespace cellproof
