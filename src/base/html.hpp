#pragma once

#include <string>
#include <vector>

namespace cellproof {

struct HtmlColumn {
    std::string title;
    bool numeric = false;
};
using HtmlRows = std::vector<std::vector<std::string>>;

/// Builds a piece of HTML. Every text that it is given is escaped.
class Html {
public:
    /// `tag` may have attributes, and is never a user's text.
    void element(std::string_view tag, std::string_view text);
    void wrap(std::string_view tag, const Html& inner);

    /// Adds nothing if there are no rows. The first column heads the rows.
    void table(std::string_view caption, const std::vector<HtmlColumn>& columns, const HtmlRows& rows);

    /// Screen readers get `alternative` in place of the drawing.
    void figure(std::string_view svg, std::string_view alternative, std::string_view caption);

    /// Adds nothing if `inner` is empty.
    void section(std::string_view title, const Html& inner);

    const std::string& content() const { return content_; }

private:
    void enclose(std::string_view tag, std::string_view markup);

    std::string content_;
};

}  // namespace cellproof
