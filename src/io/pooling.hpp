#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/opened_sample.hpp"

namespace cellproof {

/// Names the samples, and lines up their cells over one table of genes. Throws InputError if they share no gene.
Survey poolSamples(std::vector<OpenedSample> samples, const Choices& choices, const Task& task);

/// Adds the outermost file around `file` to `survey.filesRead`.
void markAsRead(const StoredFile& file, Survey& survey);

/// Keeps one guess for each name and value.
void addGuesses(std::span<const Guess> guesses, Survey& survey);

/// Adds a column under a name that no other has, and returns that name. A column that is there already is kept.
std::string addAnnotation(Annotation annotation, Survey& survey);

}  // namespace cellproof
