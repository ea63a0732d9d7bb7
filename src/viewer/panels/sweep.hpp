#pragma once

namespace cellproof::viewer {

struct App;

struct SweepView {
    int method = 0;  // k-means or Leiden.
    int figure = 0;  // The scores or the cluster tree.
};

void sweepPanel(App& app);

}  // namespace cellproof::viewer
