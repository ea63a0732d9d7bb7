#include "base/html.hpp"

namespace cellproof {
namespace {

std::string escapedForHtml(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        switch (letter) {
            case '&':
                escaped += "&amp;";
                break;
            case '<':
                escaped += "&lt;";
                break;
            case '>':
                escaped += "&gt;";
                break;
            case '"':
                escaped += "&quot;";
                break;
            default:
                escaped += letter;
        }
    }
    return escaped;
}

}  // namespace

void Html::enclose(std::string_view tag, std::string_view markup) {
    content_.append("<").append(tag).append(">").append(markup);
    content_.append("</").append(tag.substr(0, tag.find(' '))).append(">");
}

void Html::element(std::string_view tag, std::string_view text) {
    enclose(tag, escapedForHtml(text));
}

void Html::wrap(std::string_view tag, const Html& inner) {
    if (inner.content_.empty()) return;
    enclose(tag, inner.content_);
    content_ += '\n';
}

void Html::table(std::string_view caption, const std::vector<HtmlColumn>& columns, const HtmlRows& rows) {
    if (rows.empty()) return;
    const auto aligned = [&](const std::string& tag, std::size_t column) {
        return columns.at(column).numeric ? tag + R"( class="number")" : tag;
    };
    Html titles, head, body, table;
    for (std::size_t column = 0; column < columns.size(); ++column)
        titles.element(aligned(R"(th scope="col")", column), columns[column].title);
    head.wrap("tr", titles);
    for (const auto& row : rows) {
        Html cells;
        for (std::size_t column = 0; column < row.size(); ++column)
            cells.element(aligned(column == 0 ? R"(th scope="row")" : "td", column), row[column]);
        body.wrap("tr", cells);
    }
    table.element("caption", caption);
    table.wrap("thead", head);
    table.wrap("tbody", body);
    wrap("table", table);
}

void Html::figure(std::string_view svg, std::string_view alternative, std::string_view caption) {
    Html figure;
    figure.enclose(R"(div role="img" aria-label=")" + escapedForHtml(alternative) + '"', svg.substr(svg.find("<svg")));
    figure.element("figcaption", caption);
    wrap("figure", figure);
}

void Html::section(std::string_view title, const Html& inner) {
    if (inner.content_.empty()) return;
    Html section;
    section.element("h2", title);
    section.content_ += inner.content_;
    wrap("section", section);
}

}  // namespace cellproof
