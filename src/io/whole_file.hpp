#pragma once

#include <cstdio>
#include <functional>

#include "io/fault.hpp"
#include "io/input.hpp"

namespace cellproof {

/// Lets `write` fill a draft, which becomes the file only when it is whole. A Fault becomes an InputError.
inline void writeWholeFile(const InputFile& file, const std::function<void(const std::string& path)>& write) {
    struct Draft {
        std::string path;
        ~Draft() { std::remove(path.c_str()); }
    } const draft{file.path + ".part"};
    try {
        write(draft.path);
        if (std::rename(draft.path.c_str(), file.path.c_str()) != 0) throw Fault("it cannot be renamed");
    } catch (const Fault&) {
        throw InputError(file.name +
                         " could not be written. Check that there is room, and that the folder takes files.");
    }
}

}  // namespace cellproof
