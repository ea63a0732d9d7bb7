#pragma once

#include "figure/canvas.hpp"
#include "model/presentation.hpp"

namespace cellproof::plots {

/// Gives `figure` the title that the user chose for a figure of its name, if any.
inline Figure withUsersTitle(Figure figure, const model::Presentation& presentation) {
    figure.name = figure.fileName();
    if (const std::string* title = memberOf(presentation.titles, figure.name)) {
        figure.title = *title;
        figure.italicTitle = false;
    }
    return figure;
}

}  // namespace cellproof::plots
