#include "io/hdf5/file.hpp"

#include <H5FDdevelop.h>

#include <exception>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/hdf5/block_cache.hpp"
#include "io/hdf5/objects.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr haddr_t greatestAddress = haddr_t{1} << 52;

/// What the library reads from, through a virtual file driver.
struct Source {
    H5FD_t base{};  // First, because the library takes a pointer to it for the whole.
    BlockCache* bytes = nullptr;
    haddr_t statedLength = 0;
    bool endedEarly = false;
    std::exception_ptr* failure = nullptr;  // Exceptions must not cross the library's C frames.

    bool read(haddr_t offset, std::span<char> into) noexcept {
        if (endedEarly || *failure) return false;
        try {
            endedEarly = !bytes->read(offset, into);
            return !endedEarly;
        } catch (...) {
            *failure = std::current_exception();
            return false;
        }
    }
};

hid_t registerDriver() {
    H5FD_class_t driver{};
    driver.version = H5FD_CLASS_VERSION;
    driver.value = 511;  // The last of the numbers that are free for private use.
    driver.name = "cellproof";
    driver.maxaddr = greatestAddress;
    driver.fc_degree = H5F_CLOSE_STRONG;
    driver.fapl_size = sizeof(Source*);
    driver.open = [](const char*, unsigned, hid_t access, haddr_t) {
        return &(*static_cast<Source* const*>(H5Pget_driver_info(access)))->base;
    };
    driver.close = [](H5FD_t*) { return 0; };
    driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) { return reinterpret_cast<const Source*>(file)->statedLength; };
    driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t length) {
        reinterpret_cast<Source*>(file)->statedLength = length;
        return 0;
    };
    // A packed file's length is not known, so the end is noticed when a read meets it.
    driver.get_eof = [](const H5FD_t*, H5FD_mem_t) { return greatestAddress; };
    driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t offset, std::size_t length, void* into) {
        return reinterpret_cast<Source*>(file)->read(offset, {static_cast<char*>(into), length}) ? 0 : -1;
    };
    driver.write = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t, std::size_t, const void*) { return -1; };
    return H5FDregister(&driver);
}

void openAndUse(Source* source, Length length, const std::function<void(const store::Node&)>& use) {
    const std::string subject = "its table of contents";
    static const hid_t driver = registerDriver();
    const Handle access(H5Pcreate(H5P_FILE_ACCESS), subject);
    check(H5Pset_driver(*access, driver, static_cast<const void*>(&source)), subject);
    const Handle file(H5Fopen("input", H5F_ACC_RDONLY, *access), subject);
    char last = 0;
    if (length == Length::checked && !source->read(source->statedLength - 1, {&last, 1})) return;
    use(store::Node(nodeOf(Handle(H5Oopen(*file, "/", H5P_DEFAULT), subject), ""), "", source->statedLength));
}

}  // namespace

bool isHdf5(const StoredFile& file) {
    return startsAsHdf5(ByteStream(file, Task()).next());
}

void readFile(const StoredFile& file, Length length, const Task& task,
              const std::function<void(const store::Node&)>& use) {
    const auto lock = lockLibrary();
    BlockCache bytes(file, task);
    std::exception_ptr failure;
    Source source{.bytes = &bytes, .failure = &failure};
    try {
        openAndUse(&source, length, use);
    } catch (const Fault& fault) {
        if (!failure && !source.endedEarly) throw fault.refusalOf(file.name);
    } catch (const InputError&) {
        if (!failure && !source.endedEarly) throw;
    }
    if (failure) std::rethrow_exception(failure);
    if (source.endedEarly) {
        throw InputError(file.name + " is cut short: it should have at least " +
                         countOf(static_cast<std::int64_t>(source.statedLength), "byte") +
                         ". Download or copy it again.");
    }
}

store::Store storeOf(const StoredFile& file) {
    return {file.name, [file](const Task& task, const auto& use) { readFile(file, Length::trusted, task, use); }};
}

}  // namespace cellproof::hdf5
