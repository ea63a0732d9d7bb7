#pragma once

#include <functional>
#include <string>

struct SDL_Window;

namespace cellproof::viewer {

/// The page's canvas, with SDL, WebGL2 and ImGui set up on it. There is one, and it lasts as long as the page.
class Window {
public:
    Window(std::string regularFont, std::string semiboldFont);

    bool hasGraphics() const { return hasGraphics_; }

    /// Draws one frame. Returns whether input is still waiting for another.
    bool frame(const std::function<void()>& draw);

private:
    void matchDensity();

    std::string regularFont_;
    std::string semiboldFont_;
    SDL_Window* window_ = nullptr;
    bool hasGraphics_ = false;
    float density_ = 0;
};

}  // namespace cellproof::viewer
