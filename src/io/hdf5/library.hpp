#pragma once

#include <hdf5.h>

#include <mutex>
#include <string>
#include <utility>

#include "io/fault.hpp"

namespace cellproof::hdf5 {

/// The library is not thread-safe, so hold this while any Handle lives. The first call sets the library up: it prints
/// no errors, reads LZF, loads no plug-ins and follows no links to other files.
[[nodiscard]] std::unique_lock<std::mutex> lockLibrary();

/// Passes on the result of a library call, unless it is negative.
template <typename Result>
Result check(Result result, const std::string& subject) {
    if (result < 0) throw Fault(subject + " is damaged");
    return result;
}

/// Owns an identifier of any kind.
class Handle {
public:
    Handle(hid_t id, const std::string& subject) : id_(check(id, subject)) {}
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
    ~Handle() {
        if (id_ >= 0) H5Idec_ref(id_);
    }

    hid_t operator*() const { return id_; }

private:
    hid_t id_;
};

}  // namespace cellproof::hdf5
