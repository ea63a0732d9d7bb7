#include "io/stored_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "io/bundles.hpp"
#include "io/file_names.hpp"
#include "io/limits.hpp"
#include "io/unpacker.hpp"
#include "io/weighted_loop.hpp"

namespace cellproof {
namespace {

constexpr std::size_t longestHead = 2 << 20;  // Holds a human gene table, or 100,000 barcodes.
constexpr std::size_t allHeads = 128 << 20;
constexpr int mostBookmarks = 1000;

std::string joinPath(std::string folder, std::string_view path) {
    for (const std::string& part : partsOfPath(path)) folder += (folder.empty() ? "" : "/") + part;
    return folder;
}

bool isLitter(std::string_view path) {
    const std::vector<std::string> parts = partsOfPath(path);
    return parts.empty() || (parts.back().starts_with('.') && !mayBeZarrPart(path)) ||
           std::ranges::count(parts, "__MACOSX") > 0;
}

/// Lists one input file.
class Lister {
public:
    Lister(std::string name, std::size_t headBudget) : name_(std::move(name)), headBudget_(headBudget) {}

    void add(Unpacker& unpacker, StoredFile file) {
        const bool hasMember = unpacker.nextMember();
        if (unpacker.isArchive()) {
            if (hasMember) addMembers(unpacker, file);
            return;
        }
        if (hasMember && !file.members.empty()) keepHead(unpacker, file, longestHead);
        if (file.headIsAll) file.bookmark = {};
        if (file.bookmark.state) ++bookmarks_;
        files.push_back(std::move(file));
    }

    std::vector<StoredFile> files;

private:
    void addMembers(Unpacker& unpacker, const StoredFile& archive) {
        limits::check(limits::nesting, std::ssize(archive.members) + 1, name_);
        StoredFile member = archive;
        member.members.push_back(0);
        do {
            limits::check(limits::members, ++members_, name_);
            member.name = joinPath(archive.name, unpacker.memberName());
            if (const std::string link = unpacker.memberLink(); !link.empty()) {
                addLink(member.name, joinPath(archive.name, link));
            } else if (unpacker.memberIsFile() && !isLitter(unpacker.memberName())) {
                addMember(unpacker, member);
            }
            ++member.members.back();
            if (archive.members.empty()) {
                member.bookmark = bookmarks_ < mostBookmarks ? unpacker.bookmarkNextMember() : Gunzip::Bookmark();
            }
        } while (unpacker.nextMember());
    }

    void addMember(Unpacker& archive, const StoredFile& member) {
        if (!mayBeZarrPart(member.name)) {
            Unpacker inner(archive, member.name);
            return add(inner, member);
        }
        StoredFile& part = files.emplace_back(member);
        part.bookmark = {};
        part.extent = archive.extentOfMember();
        if (part.extent) return;
        keepHead(archive, part, headBudget_);
        part.asStored = std::exchange(part.headIsAll, false) ? part.head : nullptr;
        part.head = nullptr;
    }

    void addLink(const std::string& name, const std::string& target) {
        const auto original = std::ranges::find(files, target, &StoredFile::name);
        if (original == files.end()) return;
        StoredFile link = *original;
        link.name = name;
        files.push_back(std::move(link));
    }

    void keepHead(Unpacker& unpacker, StoredFile& file, std::size_t most) {
        std::string head;
        while (!file.headIsAll && head.size() < std::min(most, headBudget_)) {
            const std::string_view bytes = unpacker.nextBytes();
            head += bytes;
            file.headIsAll = bytes.empty();
        }
        head.shrink_to_fit();
        headBudget_ -= std::min(headBudget_, head.size());
        file.head = std::make_shared<const std::string>(std::move(head));
    }

    std::string name_;
    std::size_t headBudget_;
    std::int64_t members_ = 0;
    int bookmarks_ = 0;
};

}  // namespace

std::vector<StoredFile> listFiles(std::span<const InputFile> files, const Task& task) {
    std::vector<StoredFile> given;
    for (const InputFile& file : files) {
        if (!isLitter(file.name)) given.push_back({file.path, joinPath("", file.name)});
    }
    const auto identity = [](const StoredFile& file) { return std::tie(file.name, file.path); };
    std::ranges::sort(given, {}, identity);
    given.erase(std::ranges::unique(given, {}, identity).begin(), given.end());

    std::vector<std::vector<StoredFile>> contents(given.size());
    forEachWeighted(std::vector<double>(given.size(), 1), task, [&](std::size_t i, const Task& own) {
        if (struct stat status{}; mayBeZarrPart(given[i].name) && ::stat(given[i].path.c_str(), &status) == 0) {
            given[i].extent = {.size = status.st_size};
            contents[i] = {given[i]};
            return;
        }
        Unpacker unpacker(given[i].path, given[i].name, own);
        Lister lister(given[i].name, allHeads / given.size());
        lister.add(unpacker, given[i]);
        contents[i] = std::move(lister.files);
    });
    std::vector<StoredFile> all;
    for (const auto& part : contents) all.insert(all.end(), part.begin(), part.end());
    std::ranges::stable_sort(all, {}, &StoredFile::name);
    return withBundles(std::move(all));
}

ByteStream::ByteStream(StoredFile file, Task task) : file_(std::move(file)), task_(std::move(task)) {}

ByteStream::~ByteStream() = default;

std::string_view ByteStream::next() {
    if (!std::exchange(headGiven_, true) && file_.head && !file_.head->empty()) {
        toSkip_ = file_.head->size();
        return *file_.head;
    }
    if (file_.headIsAll) return {};
    if (layers_.empty()) {
        layers_.push_back(std::make_unique<Unpacker>(file_.path, file_.name, task_, file_.bookmark));
        if (file_.bookmark.state) file_.members[0] = 0;
        for (const int member : file_.members) {
            for (int i = 0; i <= member; ++i) {
                if (!layers_.back()->nextMember()) {
                    throw InputError(file_.name + " is no longer in its archive. Open the archive again.");
                }
            }
            layers_.push_back(std::make_unique<Unpacker>(*layers_.back(), file_.name));
        }
        if (!layers_.back()->nextMember()) return {};
    }
    std::string_view bytes = layers_.back()->nextBytes();
    for (; !bytes.empty() && bytes.size() <= toSkip_; bytes = layers_.back()->nextBytes()) toSkip_ -= bytes.size();
    return bytes.empty() ? bytes : bytes.substr(std::exchange(toSkip_, 0));
}

}  // namespace cellproof
