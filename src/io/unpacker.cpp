#include "io/unpacker.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>
#include <vector>

#include "io/limits.hpp"
#include "io/utf8.hpp"

namespace cellproof {
namespace {

// In the browser a read costs 0.6 ms whatever its size.
constexpr std::int64_t readSize = 1 << 20;

std::string textOrEmpty(const char* text) {
    return text != nullptr ? text : "";
}

}  // namespace

class Unpacker::File {
public:
    File(const std::string& path, std::string name, Task task)
        : name_(std::move(name)), task_(std::move(task)), descriptor_(::open(path.c_str(), O_RDONLY)) {
        if (descriptor_ < 0) fail();
        size_ = ::lseek(descriptor_, 0, SEEK_END);
        buffer_.resize(std::clamp<std::int64_t>(size_, 1, readSize));
    }
    File(const File&) = delete;
    ~File() { ::close(descriptor_); }

    std::string_view read() {
        // Only bytes that were read count, because libarchive first looks at the end for a zip's index.
        task_.report(std::min(1.0, static_cast<double>(bytesRead_) / std::max<double>(size_, 1)));
        if (position_ == size_) return {};
        const ssize_t length = ::pread(descriptor_, buffer_.data(), buffer_.size(), position_);
        if (length < 0) fail();
        position_ += length;
        bytesRead_ += length;
        return {buffer_.data(), static_cast<std::size_t>(length)};
    }

    std::int64_t seek(std::int64_t offset, int from) {
        const std::int64_t origin = from == SEEK_SET ? 0 : from == SEEK_CUR ? position_ : size_;
        return position_ = std::max<std::int64_t>(0, std::min(origin + offset, size_));
    }

    /// Returns how far it went, which tells libarchive when a tar ends early.
    std::int64_t skip(std::int64_t length) {
        const std::int64_t before = position_;
        return seek(std::min(length, size_), SEEK_CUR) - before;
    }

private:
    [[noreturn]] void fail() const {
        const std::string cause = std::strerror(errno);
        throw InputError(name_ + " cannot be read (" + cause + "). Check that the file is there, and open it again.");
    }

    std::string name_;
    Task task_;
    int descriptor_;
    std::int64_t size_ = 0;
    std::int64_t position_ = 0;
    std::int64_t bytesRead_ = 0;
    std::vector<char> buffer_;
};

Unpacker::Unpacker(const std::string& path, std::string name, const Task& task, const Gunzip::Bookmark& start)
    : name_(std::move(name)),
      file_(std::make_unique<File>(path, name_, task)),
      source_([this] { return file_->read(); }),
      archive_(archive_read_new(), archive_read_free) {
    file_->seek(start.packedOffset, SEEK_SET);
    open(start);
}

Unpacker::Unpacker(Unpacker& outer, std::string name)
    : name_(std::move(name)),
      outermost_(outer.outermost_),
      layer_(outer.layer_ + 1),
      source_([&outer] { return outer.nextBytes(); }),
      archive_(archive_read_new(), archive_read_free) {
    open({});
}

Unpacker::~Unpacker() = default;

/// Looks at the first bytes, and leaves `source_` so that it gives them again.
std::string Unpacker::peekSignature() {
    std::string_view first = source_();
    std::shared_ptr<std::string> joined;
    if (first.size() < signatureLength) {
        joined = std::make_shared<std::string>(first);
        while (!first.empty() && joined->size() < signatureLength) *joined += first = source_();
        first = *joined;
    }
    source_ = [first, joined, rest = std::move(source_), given = false]() mutable {
        return std::exchange(given, true) ? rest() : first;
    };
    return std::string(first.substr(0, signatureLength));
}

/// Takes over `source_`, unless that is not compressed.
std::unique_ptr<Decoder> Unpacker::nextDecoder(const Gunzip::Bookmark& start) {
    if (start.state && !decoders_.empty()) return nullptr;
    const std::string signature = start.state ? std::string(Gunzip::magic) : peekSignature();
    if (!signature.starts_with(Gunzip::magic)) return libraryDecoder(signature, source_, name_);
    auto gunzip = std::make_unique<Gunzip>(std::move(source_), name_, start);
    resumable_ = gunzip.get();
    return gunzip;
}

void Unpacker::countUnpacked(std::size_t layer, std::size_t bytes) {
    Unpacker& root = *outermost_;
    if (root.unpackedInLayer_.size() <= layer) root.unpackedInLayer_.resize(layer + 1);
    const std::int64_t unpacked = root.unpackedInLayer_[layer] += static_cast<std::int64_t>(bytes);
    if (unpacked <= limits::freeExpansion) return;
    const std::int64_t packed =
        root.decoders_.empty() ? archive_filter_bytes(root.archive_.get(), 0) : root.decoders_[0]->packedOffset();
    if (unpacked > packed * limits::expansion.most) limits::refuse(limits::expansion, root.name_);
}

void Unpacker::open(const Gunzip::Bookmark& start) {
    while (std::unique_ptr<Decoder> decoder = nextDecoder(start)) {
        limits::check(limits::nesting, std::ssize(decoders_) + 1, name_);
        decoders_.push_back(std::move(decoder));
        source_ = [this, last = decoders_.back().get(), layer = layer_++] {
            const std::string_view bytes = last->next();
            countUnpacked(layer, bytes.size());
            return bytes;
        };
    }
    if (!file_ || decoders_.size() != 1) resumable_ = nullptr;
    useUtf8();
    archive* reader = archive_.get();
    if (file_ && decoders_.empty()) {
        archive_read_set_seek_callback(reader, [](archive*, void* self, la_int64_t offset, int from) {
            return static_cast<Unpacker*>(self)->file_->seek(offset, from);
        });
        archive_read_set_skip_callback(reader, [](archive*, void* self, la_int64_t length) {
            return static_cast<Unpacker*>(self)->file_->skip(length);
        });
    }
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    archive_read_set_callback_data(reader, this);
    archive_read_set_read_callback(reader, [](archive*, void* self, const void** bytes) {
        auto& unpacker = *static_cast<Unpacker*>(self);
        return static_cast<la_ssize_t>(feedArchive(unpacker.source_, bytes, unpacker.failure_));
    });
    if (archive_read_open1(reader) < ARCHIVE_WARN || failure_) fail();
}

void Unpacker::fail() const {
    if (failure_) std::rethrow_exception(failure_);
    if (archive_read_has_encrypted_entries(archive_.get()) > 0) {
        throw InputError(name_ + " is protected by a password. Unpack it, and open the files inside.");
    }
    std::string cause = textOrEmpty(archive_error_string(archive_.get()));
    cause.erase(cause.find_last_not_of(" \n") + 1);
    throw DamagedFile(name_, cause);
}

bool Unpacker::nextMember() {
    const int status = archive_read_next_header(archive_.get(), &member_);
    if (status == ARCHIVE_EOF && !failure_) {
        // The checksum comes after the end of a tar.
        while (!decoders_.empty() && !source_().empty()) {
        }
        return false;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    if (resumable_ != nullptr && isArchive()) resumable_->keepBookmarks();
    return true;
}

Gunzip::Bookmark Unpacker::bookmarkNextMember() {
    const bool isTar = (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (resumable_ == nullptr || !isTar) return {};
    if (archive_read_data_skip(archive_.get()) != ARCHIVE_OK) fail();
    return resumable_->bookmarkAt(archive_filter_bytes(archive_.get(), 0));
}

bool Unpacker::isArchive() const {
    const int format = archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK;
    return format == ARCHIVE_FORMAT_TAR || format == ARCHIVE_FORMAT_ZIP;
}

std::string Unpacker::memberName() const {
    return textOrEmpty(archive_entry_pathname(member_));
}

bool Unpacker::memberIsFile() const {
    return archive_entry_filetype(member_) == AE_IFREG;
}

std::string Unpacker::memberLink() const {
    return textOrEmpty(archive_entry_hardlink(member_));
}

std::optional<ByteRange> Unpacker::extentOfMember() {
    // libarchive tells a member's compression only in this name.
    const std::string format = textOrEmpty(archive_format_name(archive_.get()));
    ByteRange extent{.offset = archive_filter_bytes(archive_.get(), 0), .isDeflated = format.ends_with("(deflation)")};
    const bool isPlain =
        format.starts_with("ZIP") ? format.ends_with("(uncompressed)") : archive_entry_sparse_count(member_) == 0;
    if (!file_ || !decoders_.empty() || (!isPlain && !extent.isDeflated)) return {};
    for (std::string_view bytes; !(bytes = nextBytes()).empty();) extent.size += std::ssize(bytes);
    if (extent.isDeflated) extent.size = archive_filter_bytes(archive_.get(), 0) - extent.offset;
    return extent;
}

std::string_view Unpacker::nextBytes() {
    const void* bytes = nullptr;
    std::size_t length = 0;
    la_int64_t offset = 0;
    while (length == 0) {
        const int status = archive_read_data_block(archive_.get(), &bytes, &length, &offset);
        if (status == ARCHIVE_EOF && !failure_) return {};
        if (status != ARCHIVE_OK) fail();  // A zip's wrong checksum is only a warning.
    }
    countUnpacked(layer_, length);
    return {static_cast<const char*>(bytes), length};
}

}  // namespace cellproof
