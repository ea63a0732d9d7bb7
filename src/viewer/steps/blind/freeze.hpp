#pragma once

namespace cellproof::viewer {

struct App;

/// Freezing and opening the key, and saving or checking the record.
void freezePanel(App& app);

}  // namespace cellproof::viewer
