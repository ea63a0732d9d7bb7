#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "model/answers.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// Between the components and the screen, at one scale on both axes so that distances look true.
class Board {
public:
    Board(Box box, const std::vector<float>& positions, int cells) : box_(box) {
        Box extent{positions[0], positions[1], positions[0], positions[1]};
        for (int cell = 1; cell < cells; ++cell) {
            const float x = positions[2 * cell], y = positions[2 * cell + 1];
            extent = {std::min(extent.left, x), std::min(extent.top, y), std::max(extent.right, x),
                      std::max(extent.bottom, y)};
        }
        middle_ = extent.centre();
        scale_ = .9f * std::min(box.width() / (extent.width() + 1e-6f), box.height() / (extent.height() + 1e-6f));
    }

    Spot onScreen(Spot point) const {
        return {box_.centre().x + (point.x - middle_.x) * scale_, box_.centre().y - (point.y - middle_.y) * scale_};
    }

    Spot underPointer() const {
        const float x = std::clamp(ImGui::GetMousePos().x, box_.left, box_.right);
        const float y = std::clamp(ImGui::GetMousePos().y, box_.top, box_.bottom);
        return {middle_.x + (x - box_.centre().x) / scale_, middle_.y - (y - box_.centre().y) / scale_};
    }

private:
    Box box_;
    Spot middle_;
    float scale_;
};

void drawStartingCentres(KMeansGame& game, const std::vector<float>& positions, int clusters) {
    game.centres.clear();
    game.rounds = 0;
    game.running = false;
    for (const int cell : Random(Seed{}.stream(++game.draws)).sample(positions.size() / 2, clusters)) {
        game.centres.push_back({positions[2 * cell], positions[2 * cell + 1]});
    }
}

std::string lloydQuery(const std::vector<Spot>& centres) {
    std::string list;
    for (const auto [x, y] : centres) list += (list.empty() ? "[" : ",[") + numberText(x) + "," + numberText(y) + "]";
    return "lloyd/[" + list + "]";
}

std::vector<Spot> movedCentres(const model::LloydRound& round) {
    std::vector<Spot> centres;
    for (std::size_t at = 0; at < round.moved.size(); at += 2)
        centres.push_back({round.moved[at], round.moved[at + 1]});
    return centres;
}

void drawBoard(KMeansGame& game, const std::vector<float>& positions) {
    const Box box = ui::nextBox(0, std::max(120.f, ImGui::GetContentRegionAvail().y));
    const std::vector<int>& clusters = game.clusters;
    const Board board(box, positions, static_cast<int>(clusters.size()));
    ui::outline(box, ui::theme().rule, 0);
    for (int cell = 0; cell < std::ssize(clusters); ++cell) {
        const auto [x, y] = board.onScreen({positions[2 * cell], positions[2 * cell + 1]});
        ui::fill({x - 1.5f, y - 1.5f, x + 1.5f, y + 1.5f}, categoryColour(clusters[cell]));
    }
    for (int centre = 0; centre < std::ssize(game.centres); ++centre) {
        const Spot spot = board.onScreen(game.centres[centre]);
        ui::control("Centre " + std::to_string(centre + 1), {spot.x - 12, spot.y - 12, spot.x + 12, spot.y + 12});
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
            game.centres[centre] = board.underPointer();
            game.rounds = 0;
            game.running = false;
        }
        ui::drawDot(spot, 11, ui::theme().text);
        ui::drawDot(spot, 9, ui::theme().paper);
        ui::drawDot(spot, 7, categoryColour(centre));
    }
}

}  // namespace

void kmeansGame(App& app, int clusters) {
    KMeansGame& game = app.lesson.game;
    const Values positions = app.engine.query("map/pca").values;
    if (!positions) return ui::hint("Placing the cells on their first two principal components…");
    if (std::ssize(game.centres) != clusters) {
        // Inertias with another number of centres cannot be compared.
        game = {};
        drawStartingCentres(game, *positions, clusters);
    }
    const std::string query = lloydQuery(game.centres);
    const auto* round = app.engine.ask<model::LloydRound>(query);
    if (round != nullptr) {
        game.clusters = round->clusters;
        game.inertia = round->inertia;
    }
    if (game.clusters.empty() || 2 * game.clusters.size() > positions->size()) return;

    const bool ended = round != nullptr && lloydQuery(movedCentres(*round)) == query;
    if (ended && std::ranges::count(game.endings, game.inertia) == 0) game.endings.push_back(game.inertia);
    ui::Texts endings;
    for (const double ending : game.endings) endings.push_back(withCommas(std::llround(ending)));

    const bool pressed = ui::button("Move the centres", !ended);
    ui::sameLine();
    game.running = (ui::button("Move to the end", !ended) || game.running) && !ended;
    if ((pressed || game.running) && round != nullptr) {
        game.centres = movedCentres(*round);
        ++game.rounds;
        // Its answer brings the next frame.
        app.engine.query(lloydQuery(game.centres));
    }
    ui::sameLine();
    if (ui::button("Start elsewhere")) drawStartingCentres(game, *positions, clusters);
    ui::hint("Inertia " + withCommas(std::llround(game.inertia)) + " after " + countOf(game.rounds, "move") + ". " +
             (ended ? "Nothing moves any more." : "Drag a centre to choose your own start.") +
             (endings.empty() ? "" : " Endings so far: " + listOf(endings) + "."));
    drawBoard(game, *positions);
}

}  // namespace cellproof::viewer
