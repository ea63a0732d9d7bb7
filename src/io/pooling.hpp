#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/format.hpp"
#include "io/input.hpp"

namespace cellproof {

struct NamedSample {
    std::string name;
    std::string file;  // For messages.
    SampleContents contents;
    bool namedRaw = false;  // Its path says that it is unfiltered.
};

/// Lines up the cells of all samples over the genes that they share. Throws InputError if they share none.
Survey poolSamples(std::vector<NamedSample> samples, const Choices& choices, const Task& task);

/// Adds the outermost file around `file` to `survey.filesRead`.
void markAsRead(const StoredFile& file, Survey& survey);

/// Keeps one guess for each name and value.
void addGuesses(std::span<const Guess> guesses, Survey& survey);

/// Adds a column under a name that no other has, and returns that name. A column that is there already is kept.
std::string addAnnotation(Annotation annotation, Survey& survey);

}  // namespace cellproof
