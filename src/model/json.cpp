#include "model/json.hpp"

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

std::string snakeCase(std::string_view name) {
    std::string text;
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        if (capital) text += '_';
        text += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

}  // namespace cellproof
