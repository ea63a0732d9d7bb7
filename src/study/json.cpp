#include "study/json.hpp"

#include "base/error.hpp"

namespace cellproof {

Json parseJson(std::string_view text, const std::string& source) {
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        throw InputError(source + " is not valid JSON:" + message.substr(message.find(']') + 1) + ".");
    }
}

std::string jsonText(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace cellproof
