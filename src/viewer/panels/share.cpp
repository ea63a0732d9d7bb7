#include "viewer/panels/share.hpp"

#include "viewer/panels/panels.hpp"

namespace cellproof::viewer {

void sharePanel(App& app) {
    exportPanel(app);
}

}  // namespace cellproof::viewer
