#include "viewer/record.hpp"

#include <cmath>

#include "model/json.hpp"

namespace cellproof::viewer {

Record& Record::texts(std::string_view field, const std::vector<std::string>& values) {
    return encoded(field, Json(values).dump());
}

Record& Record::text(std::string_view field, std::string_view value) {
    return encoded(field, Json(value).dump());
}

Record& Record::number(std::string_view field, double value) {
    const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
    return encoded(field, (whole ? Json(std::int64_t(value)) : Json(value)).dump());
}

Record& Record::encoded(std::string_view field, std::string_view json) {
    fields_.append(fields_.empty() ? "" : ",").append(Json(field).dump()).append(":").append(json);
    return *this;
}

}  // namespace cellproof::viewer
