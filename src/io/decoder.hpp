#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace cellproof {

/// Compressed or archived data that ends early or makes no sense.
class DamagedFile : public InputError {
public:
    DamagedFile(const std::string& name, const std::string& cause)
        : InputError(name + " is cut short or damaged" + (cause.empty() ? "" : " (" + cause + ")") +
                     ". Download or copy it again.") {}
};

/// Gives a stream's next bytes, valid until the next call. Empty at the end.
using ByteSource = std::function<std::string_view()>;

/// A read callback for libarchive. Exceptions must not cross its C frames, so they wait in `failure`.
std::int64_t feedArchive(const ByteSource& source, const void** bytes, std::exception_ptr& failure) noexcept;

/// Undoes one layer of compression.
class Decoder {
public:
    virtual ~Decoder() = default;

    /// As a ByteSource. Throws DamagedFile.
    virtual std::string_view next() = 0;

    /// How many of the source's bytes it has used.
    virtual std::int64_t packedOffset() const = 0;
};

/// How many of a stream's first bytes tell its compression.
inline constexpr std::size_t signatureLength = 10;

/// A decoder for a bzip2, xz or Zstandard stream that starts with `signature`. Null for any other, whose `source` is
/// left as it was.
std::unique_ptr<Decoder> libraryDecoder(std::string_view signature, ByteSource& source, const std::string& name);

}  // namespace cellproof
