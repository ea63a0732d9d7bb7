#include "io/decoder.hpp"

#include <archive.h>

#include <exception>
#include <utility>

namespace cellproof {
namespace {

using EnableFilter = int (*)(archive*);

EnableFilter filterFor(std::string_view signature) {
    using namespace std::string_view_literals;
    // "BZh" alone could start a text. The mark of a first block or of the stream's end follows the block size.
    const bool hasBlockMark = signature.ends_with("1AY&SY") || signature.ends_with("\x17\x72\x45\x38\x50\x90");
    if (signature.starts_with("BZh") && hasBlockMark) return archive_read_support_filter_bzip2;
    if (signature.starts_with("\xFD\x37zXZ\0"sv)) return archive_read_support_filter_xz;
    // pzstd starts with a frame that is to be skipped.
    if (signature.starts_with("\x28\xB5\x2F\xFD") || signature.starts_with("\x50\x2A\x4D\x18")) {
        return archive_read_support_filter_zstd;
    }
    return nullptr;
}

/// A reader of its own, because one that also reads a tar stops at the last member, before the checksum.
class FilterDecoder final : public Decoder {
public:
    FilterDecoder(EnableFilter enableFilter, ByteSource source, std::string name)
        : source_(std::move(source)), name_(std::move(name)), reader_(archive_read_new(), archive_read_free) {
        archive* reader = reader_.get();
        enableFilter(reader);
        archive_read_support_format_raw(reader);
        archive_read_support_format_empty(reader);
        const auto read = [](archive*, void* self, const void** bytes) {
            auto& decoder = *static_cast<FilterDecoder*>(self);
            return static_cast<la_ssize_t>(feedArchive(decoder.source_, bytes, decoder.failure_));
        };
        check(archive_read_open(reader, this, nullptr, read, nullptr));
        // libarchive passes on unchanged what is too short for it to recognise.
        if (archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE) throw DamagedFile(name_, "");
        archive_entry* entry = nullptr;
        check(archive_read_next_header(reader, &entry));
    }

    std::string_view next() override {
        const void* bytes = nullptr;
        std::size_t length = 0;
        la_int64_t offset = 0;
        while (length == 0 && !ended_) check(archive_read_data_block(reader_.get(), &bytes, &length, &offset));
        return {static_cast<const char*>(bytes), length};
    }

    std::int64_t packedOffset() const override { return archive_filter_bytes(reader_.get(), -1); }

private:
    void check(int status) {
        if (failure_) std::rethrow_exception(failure_);
        ended_ = status == ARCHIVE_EOF;
        if (status == ARCHIVE_OK || ended_) return;
        const char* text = archive_error_string(reader_.get());
        const std::string cause = text != nullptr ? text : "";
        // As from `zstd --long=31`. The libraries give no code that tells this from damage.
        if (cause.find("memory") != std::string::npos) {
            throw InputError(name_ + " needs too much memory to be unpacked here. Unpack it, and open what is inside.");
        }
        throw DamagedFile(name_, cause);
    }

    ByteSource source_;
    std::string name_;
    std::exception_ptr failure_;
    std::unique_ptr<archive, int (*)(archive*)> reader_;
    bool ended_ = false;
};

}  // namespace

std::int64_t feedArchive(const ByteSource& source, const void** bytes, std::exception_ptr& failure) noexcept {
    try {
        const std::string_view block = source();
        *bytes = block.data();
        return std::ssize(block);
    } catch (...) {
        failure = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

std::unique_ptr<Decoder> libraryDecoder(std::string_view signature, ByteSource& source, const std::string& name) {
    const EnableFilter filter = filterFor(signature);
    return filter != nullptr ? std::make_unique<FilterDecoder>(filter, std::move(source), name) : nullptr;
}

}  // namespace cellproof
