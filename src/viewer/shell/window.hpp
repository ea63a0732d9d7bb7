#pragma once

#include <functional>
#include <string>

#include "viewer/widgets/gestures.hpp"
#include "viewer/widgets/keyboard.hpp"
#include "viewer/widgets/presses.hpp"

struct SDL_Window;

namespace cellproof::viewer {

/// Counts the WebGL contexts from 1. Textures, buffers and programs of an earlier one are gone.
int graphicsGeneration();

/// The page's canvas, with SDL, WebGL2 and ImGui set up on it. There is one, and it lasts as long as the page.
class Window {
public:
    Window(std::string regularFont, std::string semiboldFont);

    bool hasGraphics() const { return hasGraphics_; }

    /// Takes in input and lays out one frame, unless the context is lost. Returns whether input is waiting for another.
    bool frame(const std::function<void()>& draw, const std::function<ui::Pending()>& pending);
    /// Puts the last frame on the canvas.
    static void paint();

private:
    void readInput();
    void matchDevice();

    std::string regularFont_;
    std::string semiboldFont_;
    SDL_Window* window_ = nullptr;
    bool hasGraphics_ = false;
    float density_ = 0;
    int generation_ = 0;
    ui::Gestures gestures_;
    ui::Keyboard keyboard_;
};

}  // namespace cellproof::viewer
