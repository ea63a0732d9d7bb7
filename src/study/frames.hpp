#pragma once

#include <variant>

#include "base/csv.hpp"
#include "base/lists.hpp"
#include "model/json.hpp"

namespace cellproof {

/// A table of results, by column. The first column holds texts.
using Frame = Named<std::variant<Texts, std::vector<double>>>;

/// What features add as data frames to the `uns` of result.h5ad.
struct Frames {
    Named<Frame> named;
};

/// A row is a struct of texts and doubles, whose fields name the columns.
template <typename Row>
Frame frameOfRows(const std::vector<Row>& rows) {
    Frame frame;
    const Row blank{};
    boost::pfr::for_each_field_with_name(blank, [&](std::string_view name, const auto&, auto column) {
        frame[snakeCase(name)] =
            listFrom(rows, [](const Row& row) { return boost::pfr::get<decltype(column)::value>(row); });
    });
    return frame;
}

template <typename Row>
std::string csvOfRows(const std::vector<Row>& rows) {
    CsvWriter csv;
    for (const std::string_view name : boost::pfr::names_as_array<Row>()) csv.text(snakeCase(name));
    csv.endRow();
    for (const Row& row : rows) {
        boost::pfr::for_each_field(row, [&]<typename Field>(const Field& field) {
            if constexpr (std::same_as<Field, double>)
                csv.number(field);
            else
                csv.text(field);
        });
        csv.endRow();
    }
    return csv.content();
}

}  // namespace cellproof
