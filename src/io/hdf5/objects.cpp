#include "io/hdf5/objects.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

namespace cellproof::hdf5 {
namespace {

using store::Stretch;

constexpr int longestAttribute = 4096;

void checkStorage(hid_t settings, const std::string& path) {
    if (H5Pget_layout(settings) == H5D_VIRTUAL || H5Pget_external_count(settings) != 0) {
        throw Fault(path + " keeps its values in another file");
    }
    for (int i = 0; i < H5Pget_nfilters(settings); ++i) {
        const H5Z_filter_t filter = H5Pget_filter2(settings, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
        if (H5Zfilter_avail(filter) > 0) continue;
        throw Fault(path + " is compressed with HDF5 filter " + std::to_string(filter) +
                    ", and only gzip and LZF can be unpacked");
    }
}

/// `read` fills its second argument with `count` values of the type that is its first.
void appendStrings(hid_t type, std::size_t count, const std::string& path, Texts& texts, const auto& read) {
    if (H5Tis_variable_str(type) > 0) {
        struct Strings : std::vector<char*> {
            ~Strings() { std::ranges::for_each(*this, H5free_memory); }
        } strings;
        strings.resize(count);
        read(*Handle(H5Tget_native_type(type, H5T_DIR_DEFAULT), path), static_cast<void*>(strings.data()));
        for (const char* letters : strings) texts.emplace_back(letters != nullptr ? letters : "");
        return;
    }
    const std::size_t width = H5Tget_size(type);
    const bool isSpacePadded = H5Tget_strpad(type) == H5T_STR_SPACEPAD;
    std::vector<char> letters(count * width);
    read(type, letters.data());
    for (std::size_t at = 0; at < letters.size(); at += width) {
        std::string& text = texts.emplace_back(&letters[at], strnlen(&letters[at], width));
        if (isSpacePadded) text.erase(text.find_last_not_of(' ') + 1);
    }
}

class DataSet : public store::ArrayBackend {
public:
    DataSet(std::shared_ptr<const Handle> set, std::string path, std::string field)
        : set_(std::move(set)), path_(std::move(path)), field_(std::move(field)), type_(typeOfField()) {
        const Handle settings(H5Dget_create_plist(**set_), path_);
        checkStorage(*settings, path_);
        std::array<hsize_t, H5S_MAX_RANK> sizes{};
        const Handle space(H5Dget_space(**set_), path_);
        const int rank = check(H5Sget_simple_extent_dims(*space, sizes.data(), nullptr), path_);
        shape.assign(sizes.begin(), sizes.begin() + rank);
        sizes.fill(1);
        if (H5Pget_layout(*settings) == H5D_CHUNKED) check(H5Pget_chunk(*settings, rank, sizes.data()), path_);
        chunk.assign(sizes.begin(), sizes.begin() + rank);

        double chunkBytes = H5Tget_size(*Handle(H5Dget_type(**set_), path_));
        for (int axis = 0; axis < rank; ++axis) {
            if (shape[axis] < 0 || chunk[axis] < 1) throw Fault(path_ + " is damaged");
            chunkBytes *= static_cast<double>(chunk[axis]);
        }
        if (chunkBytes > store::largestChunk) throw Fault(path_ + " is stored in chunks of over 512 MB");
        width = std::max<std::size_t>(1, H5Tget_size(*type_));
        kind = H5Sget_simple_extent_type(*space) == H5S_NULL ? Kind::other : kindOfType();
    }

    void readNumbers(std::span<const Stretch> box, Destination values) const override {
        const std::array types{H5T_NATIVE_INT32, H5T_NATIVE_INT64, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
        readAs(types.at(values.index()), box, std::visit([](void* first) { return first; }, values));
    }

    void appendTexts(Stretch stretch, Texts& texts) const override {
        appendStrings(*type_, stretch.length, path_, texts,
                      [&](hid_t type, void* values) { readAs(type, {&stretch, shape.size()}, values); });
    }

    double storedBytes() const override { return static_cast<double>(H5Dget_storage_size(**set_)); }

    Texts fieldNames() const override {
        Texts names;
        for (int member = 0; H5Tget_class(*type_) == H5T_COMPOUND && member < H5Tget_nmembers(*type_); ++member) {
            char* name = H5Tget_member_name(*type_, member);
            names.emplace_back(name != nullptr ? name : "");
            H5free_memory(name);
        }
        return names;
    }

private:
    Handle typeOfField() const {
        Handle whole(H5Dget_type(**set_), path_);
        if (field_.empty()) return whole;
        const int member = check(H5Tget_member_index(*whole, field_.c_str()), path_);
        return {H5Tget_member_type(*whole, member), path_};
    }

    Kind kindOfType() const {
        const H5T_class_t type = H5Tget_class(*type_);
        if (type == H5T_ENUM) return H5Tget_member_index(*type_, "TRUE") >= 0 ? Kind::boolean : Kind::code;
        if (type == H5T_STRING) return Kind::text;
        return type == H5T_INTEGER ? Kind::integer : type == H5T_FLOAT ? Kind::real : Kind::other;
    }

    void readAs(hid_t type, std::span<const Stretch> box, void* values) const {
        std::vector<hsize_t> starts;
        std::vector<hsize_t> lengths;
        for (const Stretch stretch : box) {
            starts.push_back(stretch.start);
            lengths.push_back(stretch.length);
        }
        const Handle inFile(H5Dget_space(**set_), path_);
        if (!box.empty())
            check(H5Sselect_hyperslab(*inFile, H5S_SELECT_SET, starts.data(), nullptr, lengths.data(), nullptr), path_);
        const Handle inMemory(H5Screate_simple(static_cast<int>(box.size()), lengths.data(), nullptr), path_);
        const Handle element(field_.empty() ? H5Tcopy(type) : H5Tcreate(H5T_COMPOUND, H5Tget_size(type)), path_);
        if (!field_.empty()) check(H5Tinsert(*element, field_.c_str(), 0, type), path_);
        check(H5Dread(**set_, *element, *inMemory, *inFile, H5P_DEFAULT, values), path_);
    }

    std::shared_ptr<const Handle> set_;
    std::string path_;
    std::string field_;
    Handle type_;
};

class OpenObject : public store::NodeBackend {
public:
    OpenObject(Handle object, std::string path)
        : object_(std::make_shared<const Handle>(std::move(object))), path_(std::move(path)) {}

    bool isGroup() const override { return H5Iget_type(id()) == H5I_GROUP; }
    bool has(const std::string& name) const override { return H5Lexists(id(), name.c_str(), H5P_DEFAULT) > 0; }

    std::shared_ptr<const NodeBackend> child(const std::string& name, const std::string& path) const override {
        H5L_info2_t link{};
        check(H5Lget_info2(id(), name.c_str(), &link, H5P_DEFAULT), path);
        if (link.type == H5L_TYPE_EXTERNAL) throw Fault(path + " is a link to another file");
        return nodeOf(Handle(H5Oopen(id(), name.c_str(), H5P_DEFAULT), path), path);
    }

    Texts childNames() const override {
        Texts names;
        const auto add = [](hid_t, const char* name, const H5L_info2_t*, void* list) {
            static_cast<Texts*>(list)->emplace_back(name);
            return 0;
        };
        check(H5Literate2(id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names),
              path_.empty() ? "its table of contents" : path_);
        return names;
    }

    Texts textsAttribute(const char* name) const override {
        Texts texts;
        readAttribute(name, [&](hid_t attribute, std::size_t count, const std::string& subject) {
            const Handle type(H5Aget_type(attribute), subject);
            if (H5Tget_class(*type) != H5T_STRING || H5Tget_size(*type) > longestAttribute)
                throw Fault(subject + " is not a word");
            appendStrings(*type, count, subject, texts,
                          [&](hid_t as, void* values) { check(H5Aread(attribute, as, values), subject); });
        });
        return texts;
    }

    std::vector<std::int64_t> integersAttribute(const char* name) const override {
        std::vector<std::int64_t> values;
        readAttribute(name, [&](hid_t attribute, std::size_t count, const std::string& subject) {
            values.resize(count);
            check(H5Aread(attribute, H5T_NATIVE_INT64, values.data()), subject);
        });
        return values;
    }

    std::unique_ptr<const store::ArrayBackend> array(const std::string& field) const override {
        if (H5Iget_type(id()) != H5I_DATASET) throw Fault(path_ + " is not an array");
        return std::make_unique<DataSet>(object_, path_ + (field.empty() ? "" : "/" + field), field);
    }

private:
    hid_t id() const { return **object_; }

    void readAttribute(const char* name,
                       const std::function<void(hid_t, std::size_t, const std::string&)>& read) const {
        if (check(H5Aexists(id(), name), path_) == 0) return;
        const std::string subject = "the " + std::string(name) + " of " + path_;
        const Handle attribute(H5Aopen(id(), name, H5P_DEFAULT), subject);
        const hssize_t count = H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute), subject));
        if (count < 0 || count > longestAttribute) throw Fault(subject + " is damaged");
        if (count > 0) read(*attribute, count, subject);
    }

    std::shared_ptr<const Handle> object_;
    std::string path_;
};

}  // namespace

std::shared_ptr<const store::NodeBackend> nodeOf(Handle object, std::string path) {
    return std::make_shared<OpenObject>(std::move(object), std::move(path));
}

}  // namespace cellproof::hdf5
