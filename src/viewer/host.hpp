#pragma once

#include <functional>
#include <string>

#include "figure/geometry.hpp"
#include "viewer/record.hpp"

/// What the viewer asks of the page around it. `Host` in web/page/viewer.ts is the other side.
namespace cellproof::viewer::host {

void send(const std::string& command);
void query(const std::string& name, int ticket);

/// Asks for a service that the page gave to `Page.provide`. What it publishes arrives in `App::page`.
void call(const std::string& service, const Record& request = {});

/// Opens the browser's file dialog for "files", "folder" or "labels".
inline void pick(const std::string& kind) {
    call("pick", Record().text("kind", kind));
}

/// Downloads the files at the addresses in `url`, with spaces between them, and opens them. The page shows the
/// progress, and reports a failure through `view.problem`.
inline void openUrl(const std::string& url) {
    call("open_url", Record().text("url", url));
}

/// Lets the user choose a small text file. `chosen` is not called if they cancel.
void pickText(std::function<void(const std::string& name, const std::string& text)> chosen);

/// Downloads a text.
inline void saveText(const std::string& name, const std::string& text) {
    call("save_text", Record().text("name", name).text("text", text));
}
/// Downloads the engine's answer to the query `file/NAME`, or result.h5ad or result.rds, with the study's name in
/// front.
void saveFile(const std::string& name);

/// Lays a real text input over `box`. The result comes back through `ui::finishTextEntry`.
void editText(const std::string& label, const std::string& text, Box box);

void showTheme(bool dark);

struct Glyph {
    int width = 1;
    std::vector<unsigned char> coverage;  // Row by row.
};

/// A character in the system's font. All sizes are in the screen's own pixels.
Glyph drawGlyph(unsigned code, bool bold, float size, int baseline, int height);

/// Whether the page may use threads.
bool isolated();

}  // namespace cellproof::viewer::host
