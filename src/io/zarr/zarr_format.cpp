#include "io/zarr/zarr_format.hpp"

#include <algorithm>

#include "io/bundles.hpp"
#include "io/store/anndata.hpp"
#include "io/zarr/array.hpp"

namespace cellproof {
namespace zarr {
namespace {

class Folder : public store::NodeBackend {
public:
    Folder(std::shared_ptr<const StoreFiles> files, std::string path)
        : files_(std::move(files)), path_(std::move(path)), start_(path_.empty() ? "" : path_ + "/") {
        const bool isOld = !files_->has(start_ + "zarr.json");
        metadata_ = files_->json(start_ + (isOld ? ".zarray" : "zarr.json"));
        metadata_.erase("consolidated_metadata");
    }

    bool isGroup() const override { return !metadata_.contains("shape"); }

    bool has(const std::string& name) const override {
        return std::ranges::any_of(std::array{"/zarr.json", "/.zgroup", "/.zarray"},
                                   [&](const char* mark) { return files_->has(start_ + name + mark); });
    }

    std::shared_ptr<const NodeBackend> child(const std::string& /*name*/, const std::string& path) const override {
        return std::make_shared<Folder>(files_, path);
    }

    Texts childNames() const override {
        Texts names;
        const StoredFile::Parts& all = files_->all();
        for (auto file = all.lower_bound(start_); file != all.end() && file->first.starts_with(start_); ++file) {
            const std::string name =
                file->first.substr(start_.size(), file->first.find('/', start_.size()) - start_.size());
            if (!name.empty() && (names.empty() || names.back() != name) && has(name)) names.push_back(name);
        }
        std::ranges::sort(names);
        return names;
    }

    Texts textsAttribute(const char* name) const override {
        Texts texts;
        for (const Json& item : attribute(name)) {
            if (!item.is_string()) throw Fault("the " + std::string(name) + " of " + path_ + " is not a word");
            texts.push_back(item);
        }
        return texts;
    }

    std::vector<std::int64_t> integersAttribute(const char* name) const override {
        std::vector<std::int64_t> values;
        for (const Json& item : attribute(name)) {
            if (!item.is_number_integer()) throw Fault("the " + std::string(name) + " of " + path_ + " is damaged");
            values.push_back(item);
        }
        return values;
    }

    std::unique_ptr<const store::ArrayBackend> array(const std::string& /*field*/) const override {
        return arrayOf(files_, path_, layoutOf(metadata_, path_));
    }

private:
    Json attribute(const char* name) const {
        const Json all =
            metadata_.contains("attributes") ? metadata_.at("attributes") : files_->json(start_ + ".zattrs");
        return all.contains(name) ? all.at(name) : Json();
    }

    std::shared_ptr<const StoreFiles> files_;
    std::string path_;
    std::string start_;  // Of the keys of its files.
    Json metadata_;
};

store::Store storeOf(const StoredFile& bundle) {
    return {bundle.name, [bundle](const Task& /*task*/, const auto& use) {
                try {
                    const auto files = std::make_shared<const StoreFiles>(bundle);
                    use(store::Node(std::make_shared<Folder>(files, ""), "", files->length()));
                } catch (const Fault& fault) {
                    throw fault.refusalOf(bundle.name);
                }
            }};
}

/// The root, or the tables of a SpatialData. A damaged store counts, so that it is reported.
Texts annDataPaths(const store::Store& file) try {
    Texts paths;
    file.read(Task(), [&](const store::Node& root) {
        if (store::isAnnData(root)) return paths.push_back("");
        for (const std::string& name : root.namesIn("tables")) {
            if (store::isAnnData(root.child("tables/" + name))) paths.push_back("tables/" + name);
        }
    });
    return paths;
} catch (const InputError&) {
    return {""};
}

}  // namespace
}  // namespace zarr

std::vector<Candidate> findZarrSamples(std::span<const StoredFile* const> files) {
    std::vector<Candidate> candidates;
    for (const StoredFile* file : files) {
        if (!isZarrStore(*file)) continue;
        const store::Store store = zarr::storeOf(*file);
        const Texts paths = zarr::annDataPaths(store);
        if (paths.empty()) continue;
        std::string origin = file->name;
        for (std::size_t at = 0; (at = origin.find(".zarr")) != std::string::npos;) origin.erase(at, 5);
        candidates.push_back({origin, {file}, [=](const Choices& choices, const Task& task) {
                                  std::vector<Guess> made;
                                  const std::string path =
                                      paths.size() == 1 ? paths[0]
                                                        : decide(objectQuestion(store.name, paths), choices, made);
                                  SampleContents sample = store::openAnnData(store, path, choices, task);
                                  sample.format += " zarr";
                                  sample.guesses.insert(sample.guesses.begin(), made.begin(), made.end());
                                  return sample;
                              }});
    }
    return candidates;
}

}  // namespace cellproof
