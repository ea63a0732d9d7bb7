#include "io/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <memory>

#include "base/error.hpp"
#include "io/utf8.hpp"

namespace cellproof {

std::vector<std::uint8_t> zipOf(std::span<const NamedBytes> files) {
    useUtf8();
    std::vector<std::uint8_t> bytes;
    const auto append = [](archive* /*zip*/, void* to, const void* data, std::size_t size) {
        auto& all = *static_cast<std::vector<std::uint8_t>*>(to);
        all.insert(all.end(), static_cast<const std::uint8_t*>(data), static_cast<const std::uint8_t*>(data) + size);
        return static_cast<la_ssize_t>(size);
    };
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
    const auto require = [](bool done) {
        if (!done) throw InputError("The files could not be packed. Download them one by one.");
    };
    require(archive_write_set_format_zip(zip.get()) == ARCHIVE_OK);
    archive_write_set_format_option(zip.get(), "zip", "compression-level", "1");
    archive_write_set_bytes_in_last_block(zip.get(), 1);
    require(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK);
    for (const auto& [name, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(content));
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        require(archive_write_header(zip.get(), entry.get()) >= ARCHIVE_WARN);
        require(archive_write_data(zip.get(), content.data(), content.size()) == std::ssize(content));
    }
    require(archive_write_close(zip.get()) == ARCHIVE_OK);
    return bytes;
}

}  // namespace cellproof
