#pragma once

#include <gtest/gtest.h>

#include <set>

#include "figure/sheet.hpp"
#include "model/json.hpp"

namespace cellproof::plots {

/// Keeps the place of each text as it would be printed.
class PrintedTexts : public Sheet {
public:
    std::vector<std::pair<std::string, Box>> texts;

private:
    void openPath(Paint /*paint*/) override {}
    void closePath(Paint /*paint*/) override {}
    void addCorner(Spot /*spot*/, bool /*first*/) override {}
    void addBox(Box /*box*/) override {}
    void addDot(Spot /*centre*/) override {}
    void addText(Spot at, std::string_view text, Lettering lettering) override {
        const float width = textWidth(text, lettering.bold), before = width * static_cast<int>(lettering.align) / 2;
        texts.emplace_back(text, lettering.upright ? Box{at.x - 8.6f, at.y + before - width, at.x + 2, at.y + before}
                                                   : Box{at.x - before, at.y - 8.6f, at.x - before + width, at.y + 2});
    }
};

inline void expectWholeAndApart(const Figure& figure, float width, const Texts& wanted) {
    SCOPED_TRACE(figure.title + " at " + std::to_string(width));
    PrintedTexts sheet;
    const float height = sheet.print(figure, width);
    std::set<std::string> found;
    for (std::size_t i = 0; i < sheet.texts.size(); ++i) {
        const auto& [text, box] = sheet.texts[i];
        found.insert(text);
        ASSERT_TRUE(box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height) << text;
        for (std::size_t j = 0; j < i; ++j)
            ASSERT_FALSE(box.meets(sheet.texts[j].second)) << text << " on " << sheet.texts[j].first;
    }
    for (const std::string& text : wanted) ASSERT_TRUE(found.contains(text)) << text;
}

}  // namespace cellproof::plots
