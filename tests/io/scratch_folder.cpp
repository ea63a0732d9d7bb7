#include "scratch_folder.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <random>

#include "base/error.hpp"
#include "io/utf8.hpp"

namespace cellproof {
namespace {

std::string pack(const FileSet& files, int (*setFormat)(archive*), int (*addFilter)(archive*)) {
    useUtf8();
    std::string packed;
    archive* writer = archive_write_new();
    setFormat(writer);
    addFilter(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* to, const void* bytes, std::size_t length) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), length);
        return static_cast<la_ssize_t>(length);
    };
    archive_write_open(writer, &packed, nullptr, append, nullptr);
    for (const auto& [name, bytes] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, std::ssize(bytes));
        EXPECT_EQ(archive_write_header(writer, entry), ARCHIVE_OK);
        archive_write_data(writer, bytes.data(), bytes.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return packed;
}

}  // namespace

FileSet operator+(FileSet first, const FileSet& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string gzipped(const std::string& bytes) {
    return pack({{"file", bytes}}, archive_write_set_format_raw, archive_write_add_filter_gzip);
}

std::string tarred(const FileSet& files) {
    return pack(files, archive_write_set_format_pax_restricted, archive_write_add_filter_none);
}

std::string zipped(const FileSet& files) {
    return pack(files, archive_write_set_format_zip, archive_write_add_filter_none);
}

FileSet sampleFiles(const std::string& prefix, const SampleTexts& texts) {
    return {{prefix + "matrix.mtx", texts.matrix},
            {prefix + "barcodes.tsv", texts.barcodes},
            {prefix + "genes.tsv", texts.genes}};
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("cellproof-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
    for (int file = 0; file < written_; ++file) ::unlink((path_ / std::to_string(file)).c_str());
    ::rmdir(path_.c_str());
}

InputFile ScratchFolder::write(const std::string& name, const std::string& bytes) {
    const std::string path = path_ / std::to_string(written_++);
    std::ofstream(path, std::ios::binary) << bytes;
    return {path, name};
}

Survey ScratchFolder::survey(const FileSet& files, const Choices& choices, const Task& task) {
    std::vector<InputFile> written;
    for (const auto& [name, bytes] : files) written.push_back(write(name, bytes));
    return surveyInput(written, task, choices);
}

Rows ScratchFolder::read(const FileSet& files) {
    return allRows(survey(files));
}

Rows allRows(const Survey& survey, const Task& task) {
    std::vector<int> cells(survey.cellIds.size());
    std::iota(cells.begin(), cells.end(), 0);
    return rowsOf(readCounts(survey, cells, task));
}

bool hasNote(const Survey& survey, const std::string& words) {
    return std::ranges::any_of(survey.notes, [&](const auto& note) { return note.find(words) != std::string::npos; });
}

void expectRefusal(const std::function<void()>& action, const Texts& words) {
    try {
        action();
        ADD_FAILURE() << "Not refused: " << testing::PrintToString(words);
    } catch (const InputError& error) {
        const std::string message = error.what();
        for (const std::string& word : words) {
            EXPECT_NE(message.find(word), std::string::npos) << word << " is not in: " << message;
        }
    }
}

}  // namespace cellproof
