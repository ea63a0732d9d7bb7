#pragma once

#include "model/presentation.hpp"
#include "model/summary.hpp"

namespace cellproof::model {

// What the engine sends whenever something changes, to the page, the command line and, recorded, to a shared page.

/// A guess about the files. A question has no value, and a `message`.
struct Guess {
    std::string name, title, value;
    Texts options;
    std::string reason, sentence;
    IfAny<std::string> message;
};

struct Input {
    struct Droplets {
        int barcodes = 0, threshold = 0;
        std::vector<std::array<double, 2>> curve;  // Rank and total.
    };
    struct File {
        std::string name, format;
        int cells = 0, genes = 0;
        Maybe<Droplets> droplets;
    };
    struct Sample {
        std::string name;
        int cells = 0;
    };
    struct Design {
        std::vector<Sample> samples;
        Texts sampleColumns;
        std::string sentence;
    };
    /// One that could be a key.
    struct Column {
        std::string name;
        int levels = 0, labelled = 0;
        bool batch = false;
    };
    struct Memory {
        int neededMb = 0, limitMb = 0;
        std::optional<int> cellsThatFit;
    };
    std::string name;
    bool simulated = false;
    int cells = 0, genes = 0;
    std::vector<File> samples;
    Maybe<Design> design;
    std::vector<Column> columns;
    std::vector<Guess> guesses;
    Memory memory;
    Texts notes;
};

/// What a shared page holds, and the view that it opens on.
struct Shared {
    struct View {
        std::string step, tab, map, colouring;
    };
    Texts contents;
    View view;
    Texts files;
};

struct State {
    struct BuiltInPlan {
        std::string name, description;
    };
    struct Stage {
        std::string name, title;
        bool done = false;
    };
    int revision = 0;  // Rises with every change. A query's answer may then be different.
    int edition = 0;   // Rises only when the study changes.
    int epoch = 0;     // Rises when the input or the kept cells change. Older answers are then void.
    int threads = 1;
    std::string activity = "idle";  // Or "surveying" or "running".
    std::optional<std::string> error;
    std::optional<Guess> question;  // The command that raised it has had no effect.
    bool canUndo = false, canRedo = false;
    std::optional<int> cellsThatFit;  // The size of a sample to offer, if the error is about memory.
    std::optional<Input> input;
    std::vector<BuiltInPlan> plans;
    std::string authorNotes;
    Presentation presentation;
    Json plan;
    std::vector<Stage> stages;  // In running order.
    bool complete = false;      // Every stage before the freeze is done.
    std::string key = "none";   // Or "sealed" or "open".
    Summary summary;
    Maybe<Shared> shared;
};

/// Comes apart from the state, several times a second. `share` covers the whole run.
struct Progress {
    std::string title;
    double share = 0;
    std::optional<double> secondsLeft;
};

}  // namespace cellproof::model
