#pragma once

#include <map>
#include <string>
#include <typeindex>

#include "viewer/engine.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/map/map_view.hpp"

namespace cellproof::viewer {

/// What the user has chosen to look at. A name that no longer exists falls back to the first that does.
struct View {
    std::string step;
    std::string tab;
    std::string map;        // The query of the map that the user asked for, if any.
    std::string colouring;  // The query that colours the map.
    std::string problem;    // A refusal that is the viewer's own, shown like the engine's errors.

    bool selecting = false;  // The map's tool for selecting is in hand, and its panel is in place of the step's.

    /// A step's own part, made when it is first asked for.
    template <typename Part>
    Part& of() const {
        std::shared_ptr<void>& part = parts_[typeid(Part)];
        if (!part) part = std::make_shared<Part>();
        return *static_cast<Part*>(part.get());
    }

    void go(std::string_view toStep, std::string_view toTab = {}) {
        step = toStep;
        tab = toTab;
    }

private:
    mutable std::map<std::type_index, std::shared_ptr<void>> parts_;
};

/// All state. Panels are functions that draw it and keep none of their own.
struct App {
    Engine engine;
    View view;
    bool forgetView = false;  // After this frame, in which panels still hold its parts.
    MapView map;
    LessonState lesson;
    std::map<std::string, Message> page;  // What the page has published, by topic.

    /// What the page has published under `Topic::topic`, or an empty one.
    template <typename Topic>
    const Topic& published() const {
        const auto found = page.find(Topic::topic);
        const Topic* value = found == page.end() ? nullptr : found->second.template as<Topic>();
        return value ? *value : view.of<Topic>();
    }
};

/// Draws the whole window.
void drawApp(App& app);

}  // namespace cellproof::viewer
