#include "viewer/shell/window.hpp"

#include <GLES3/gl3.h>
#include <SDL.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include "viewer/shell/long_draw_lists.hpp"
#include "viewer/widgets/screen.hpp"
#include "viewer/widgets/theme.hpp"

namespace cellproof::viewer {
namespace {

int contextsSoFar = 1;

bool contextIsLost() {
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

bool onContextRestored(int /*type*/, const void* /*reserved*/, void* /*data*/) {
    ++contextsSoFar;
    // Clicks on a blank canvas were not meant for what lies under it.
    SDL_FlushEvent(SDL_MOUSEBUTTONDOWN);
    SDL_FlushEvent(SDL_FINGERDOWN);
    SDL_FlushEvent(SDL_KEYDOWN);
    return false;
}

}  // namespace

int graphicsGeneration() {
    return contextsSoFar;
}

Window::Window(std::string regularFont, std::string semiboldFont)
    : regularFont_(std::move(regularFont)), semiboldFont_(std::move(semiboldFont)) {
    // By default SDL takes every key of the page, those meant for the text input too.
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_ = SDL_CreateWindow("Cellproof", 0, 0, 1280, 720,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_GLContext context = window_ ? SDL_GL_CreateContext(window_) : nullptr;
    hasGraphics_ = context != nullptr;
    if (!hasGraphics_) return;

    emscripten_set_webglcontextrestored_callback("#canvas", nullptr, false, onContextRestored);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    ImGui_ImplSDL2_InitForOpenGL(window_, context);
    ImGui_ImplOpenGL3_Init("#version 300 es");
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;  // By way of `renderInPieces`.
}

void Window::readInput() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const auto spot = [&] {
            const ImVec2 size = ImGui::GetIO().DisplaySize;
            return Spot{event.tfinger.x * size.x, event.tfinger.y * size.y};
        };
        if (event.type == SDL_FINGERDOWN) gestures_.press(event.tfinger.fingerId, spot());
        if (event.type == SDL_FINGERMOTION) gestures_.move(event.tfinger.fingerId, spot());
        if (event.type == SDL_FINGERUP) gestures_.release(event.tfinger.fingerId, spot());
        if (const bool down = event.type == SDL_MOUSEBUTTONDOWN;
            (down || event.type == SDL_MOUSEBUTTONUP) && event.button.button == SDL_BUTTON_LEFT) {
            const Spot pointer{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
            down ? ui::presses().pointerDown(pointer) : ui::presses().pointerUp(pointer);
        }
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
}

void Window::matchDevice() {
    const float density = emscripten_get_device_pixel_ratio();
    if (density == density_ && generation_ == graphicsGeneration() && !ui::glyphsAreMissing()) return;
    generation_ = graphicsGeneration();
    density_ = density;
    ui::loadFonts(regularFont_, semiboldFont_, density);
    // The backend makes them again, with the new atlas, at the start of the frame.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

bool Window::frame(const std::function<void()>& draw, const std::function<ui::Pending()>& pending) {
    if (contextIsLost()) return false;
    readInput();
    matchDevice();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    ui::screen() = {};
    ui::presses().beginFrame(pending());
    draw();
    keyboard_.finishFrame();
    ImGui::Render();
    return ui::presses().finishFrame(pending()) || ui::glyphsAreMissing() ||
           !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void Window::paint() {
    if (contextIsLost()) return;
    const ImVec4 paper = ImGui::ColorConvertU32ToFloat4(ui::packed(ui::theme().paper));
    glClearColor(paper.x, paper.y, paper.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    renderInPieces(*ImGui::GetDrawData());
}

}  // namespace cellproof::viewer
