#pragma once

namespace cellproof::viewer {

struct App;

struct FindingsView {
    int opened = -1;  // The place in the summary of the finding whose reasons are shown.
};

void findingsPanel(App& app);

}  // namespace cellproof::viewer
