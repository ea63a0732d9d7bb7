#include "viewer/shell/steps.hpp"
#include "viewer/steps/blind/key.hpp"

namespace cellproof::viewer {

Step blindStep() {
    const auto hasKey = [](const Engine& engine) { return engine.state().key != "none"; };
    return {"Blind test",
            {{.name = "Key",
              .panel = keyPanel,
              .obstacle = needsInput,
              .shown = hasKey,
              .shared = true,
              .formerly = {"Key"}}}};
}

}  // namespace cellproof::viewer
