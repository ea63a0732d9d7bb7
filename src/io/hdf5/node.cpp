#include "io/hdf5/node.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr int longestAttribute = 4096;

}  // namespace

Node::Node(Handle handle, std::string path, std::uint64_t fileLength)
    : handle_(std::move(handle)), path_(std::move(path)), fileLength_(fileLength) {}

bool Node::has(const std::string& name) const {
    return isGroup() && H5Lexists(id(), name.c_str(), H5P_DEFAULT) > 0;
}

Node Node::child(const std::string& name) const {
    const std::string path = path_.empty() ? name : path_ + "/" + name;
    if (!has(name)) throw Fault(path + " is missing");
    H5L_info2_t link{};
    check(H5Lget_info2(id(), name.c_str(), &link, H5P_DEFAULT), path);
    if (link.type == H5L_TYPE_EXTERNAL) throw Fault(path + " is a link to another file");
    return {Handle(H5Oopen(id(), name.c_str(), H5P_DEFAULT), path), path, fileLength_};
}

Texts Node::childNames() const {
    Texts names;
    const auto add = [](hid_t, const char* name, const H5L_info2_t*, void* list) {
        static_cast<Texts*>(list)->emplace_back(name);
        return 0;
    };
    check(H5Literate2(id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names),
          path_.empty() ? "its table of contents" : path_);
    return names;
}

std::string Node::textAttribute(const char* name) const {
    if (check(H5Aexists(id(), name), path_) == 0) return {};
    const std::string subject = "the " + std::string(name) + " of " + path_;
    const Handle attribute(H5Aopen(id(), name, H5P_DEFAULT), subject);
    const Handle type(H5Aget_type(*attribute), subject);
    const Handle space(H5Aget_space(*attribute), subject);
    if (H5Tget_class(*type) != H5T_STRING || H5Sget_simple_extent_npoints(*space) != 1 ||
        H5Tget_size(*type) > longestAttribute) {
        throw Fault(subject + " is not a word");
    }
    if (H5Tis_variable_str(*type) > 0) {
        char* letters = nullptr;
        check(H5Aread(*attribute, *type, static_cast<void*>(&letters)), subject);
        std::string text = letters != nullptr ? letters : "";
        H5free_memory(letters);
        return text;
    }
    std::string text(H5Tget_size(*type), 0);
    check(H5Aread(*attribute, *type, text.data()), subject);
    return text.substr(0, text.find('\0'));
}

std::vector<std::int64_t> Node::integersAttribute(const char* name) const {
    if (check(H5Aexists(id(), name), path_) == 0) return {};
    const std::string subject = "the " + std::string(name) + " of " + path_;
    const Handle attribute(H5Aopen(id(), name, H5P_DEFAULT), subject);
    const hssize_t count = H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute), subject));
    if (count < 1 || count > longestAttribute) throw Fault(subject + " is damaged");
    std::vector<std::int64_t> values(count);
    check(H5Aread(*attribute, H5T_NATIVE_INT64, values.data()), subject);
    return values;
}

}  // namespace cellproof::hdf5
