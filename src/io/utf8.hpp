#pragma once

#include <clocale>
#include <cstdlib>
#include <string>

namespace cellproof {

/// Makes the C library, and with it libarchive, take text as UTF-8.
inline void useUtf8() {
    [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
}

/// Up to the first zero. What is no character gives a text that is not UTF-8.
inline std::string utf8Of(const std::wstring& wide) {
    useUtf8();
    std::string bytes(wide.size() * MB_CUR_MAX, 0);
    const std::size_t length = std::wcstombs(bytes.data(), wide.c_str(), bytes.size());
    return length <= bytes.size() ? bytes.substr(0, length) : "\xFF";
}

inline bool isUtf8Text(const std::string& bytes) {
    useUtf8();
    return bytes.find('\0') == std::string::npos &&
           std::mbstowcs(nullptr, bytes.c_str(), 0) != static_cast<std::size_t>(-1);
}

}  // namespace cellproof
