#include "features/types/types.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

/// "B cells", "b cell" and "B_cell" are one name.
std::string plainTypeName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::ranges::replace_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == '.'; }, ' ');
    if (plain.ends_with('s')) plain.pop_back();
    return plain;
}

std::map<std::string, std::string> idsByPlainName() {
    // The panels' own names.
    std::map<std::string, std::string> ids{{"cd14 monocyte", "CL:0001054"},
                                           {"fcgr3a monocyte", "CL:0000875"},
                                           {"cd34+ progenitor", "CL:0008001"},
                                           {"progenitor", "CL:0011026"},
                                           {"platelet", "CL:0000233"}};
    for (const Json& type : asset("cell_types")) {
        for (const int field : {0, 2}) ids.emplace(plainTypeName(type.at(field).get<std::string>()), type.at(1));
    }
    return ids;
}

}  // namespace

std::string cellTypeId(const std::string& name) {
    static const std::map<std::string, std::string> ids = idsByPlainName();
    if (name.starts_with("CL:") && name.size() == 10 && name.find_first_not_of("0123456789", 3) == std::string::npos)
        return name;
    const auto found = ids.find(plainTypeName(name));
    return found == ids.end() ? "" : found->second;
}

}  // namespace cellproof
