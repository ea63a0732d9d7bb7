#include "io/rdata/r_format.hpp"

#include <algorithm>

#include "io/cell_facts.hpp"
#include "io/file_names.hpp"
#include "io/limits.hpp"
#include "io/rdata/experiment.hpp"
#include "io/rdata/frame.hpp"
#include "io/rdata/matrix.hpp"
#include "io/rdata/plain_counts.hpp"
#include "io/rdata/seurat.hpp"
#include "io/table_reader.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/utf8.hpp"

namespace cellproof {
namespace rdata {
namespace {

constexpr int deepestList = 4;
const std::string allObjects = "all";

struct Found {
    std::string name;  // As R would reach it, with "/" between the names of lists.
    const Object* object = nullptr;
};

/// A file's objects, also those in lists, by what they are good for.
class Inventory {
public:
    explicit Inventory(Document& document) : document_(document) {
        const Object::Named& variables = document.variables();
        // A workspace of one list needs no name for it.
        const bool isLoneList = variables.size() == 1 && isPlainList(*variables[0].second);
        add(isLoneList ? variables[0].second->namedItems() : variables, "", 0);
    }

    std::vector<Found> expression;
    std::vector<Found> frames;
    Texts otherClasses;

private:
    bool isPlainList(const Object& object) const {
        return object.type == Type::list && !Frame::isFrame(object) && !isPlainCounts(object, document_);
    }

    void add(const Object::Named& objects, const std::string& folder, int depth) {
        for (std::size_t place = 0; place < objects.size(); ++place) {
            const Object& object = *objects[place].second;
            std::string name(objects[place].first);
            if (name.empty() || !isUtf8Text(name)) name = std::to_string(place + 1);
            name.insert(0, folder);
            if (isSeurat(object) || isExperiment(object) || isPlainCounts(object, document_)) {
                while (name == allObjects || std::ranges::count(expression, name, &Found::name) > 0) name += "_";
                expression.push_back({name, &object});
                limits::check(limits::objects, std::ssize(expression), document_.file().name);
            } else if (depth < deepestList && isPlainList(object)) {
                add(object.namedItems(), name + "/", depth + 1);
            } else {
                if (Frame::isFrame(object)) frames.push_back({name, &object});
                if (otherClasses.size() < 10 && std::ranges::count(otherClasses, object.className()) == 0)
                    otherClasses.push_back(object.className());
            }
        }
    }

    Document& document_;
};

/// Beside counts, a workspace also has scaled copies and components.
void dropScaledMatrices(std::vector<Found>& found, Document& document) {
    const auto isScaled = [&](const Found& one) {
        try {
            const bool isPlain = isMatrix(*one.object) || Frame::isFrame(*one.object);
            return isPlain &&
                   kindOfValues(matrixOf(*one.object, "", document).sample(document).nonZeros) == ValueKind::scaled;
        } catch (const Fault&) {
            return false;
        }
    };
    if (!std::ranges::all_of(found, isScaled)) std::erase_if(found, isScaled);
}

SampleContents openObject(const Object& object, const Inventory& inventory, Document& document,
                          const Choices& choices) {
    if (isExperiment(object)) return openExperiment(object, document, choices);
    if (isSeurat(object)) return openSeurat(object, document, choices);
    SampleContents sample = openPlainCounts(object, document, choices);
    for (const Found& found : inventory.frames) {
        const Frame frame(*found.object, document);
        const std::vector<int> rows = rowsOfCells(sample.barcodes, frame.rowNames());
        if (2 * std::ranges::count(rows, unassigned) < std::ssize(rows)) frame.describeCells(sample);
    }
    return sample;
}

RSamples samplesOf(const StoredFile& file, Document& document, const Choices& choices) {
    Inventory inventory(document);
    std::vector<Found>& found = inventory.expression;
    if (found.empty()) {
        return {.objection =
                    file.name + " holds no expression" +
                    (inventory.otherClasses.empty() ? ""
                                                    : ", only objects of the class " + listOf(inventory.otherClasses)) +
                    ". Save a Seurat object, a SingleCellExperiment or a matrix of counts."};
    }
    dropScaledMatrices(found, document);
    std::vector<Guess> made;
    if (found.size() > 1) {
        Texts names;
        for (const Found& one : found) names.push_back(one.name);
        Guess question = objectQuestion(file.name, names);
        question.options.push_back(allObjects);
        question.reason += " “" + allObjects + "” pools them as samples.";
        const std::string chosen = decide(question, choices, made);
        std::erase_if(found, [&](const Found& one) { return chosen != allObjects && chosen != one.name; });
    }
    RSamples samples;
    const FileName name(file.name);
    for (const Found& one : found) {
        auto sample = std::make_shared<SampleContents>(openObject(*one.object, inventory, document, choices));
        sample->guesses.insert(sample->guesses.begin(), made.begin(), made.end());
        samples.candidates.push_back({name.folder + name.stem + (made.empty() ? "" : "/" + one.name),
                                      {&file},
                                      [sample](const Choices&, const Task&) { return std::move(*sample); }});
    }
    return samples;
}

std::string textOfFrame(const Frame& frame, Document& document) {
    document.checkLength(frame.rows());
    std::vector<Texts> columns;
    Texts titles;
    if (Texts names = frame.rowNames(); !names.empty()) {
        columns.push_back(std::move(names));
        titles.emplace_back();
    }
    limits::check(limits::columns, std::ssize(frame.titles()), document.file().name);
    for (std::size_t place = 0; place < frame.titles().size(); ++place) {
        columns.push_back(frame.texts(place));
        titles.push_back(frame.titles()[place]);
    }
    std::string text = lineOfFields(titles);
    for (int row = 0; row < frame.rows(); ++row) {
        Texts fields;
        for (Texts& column : columns) fields.push_back(std::move(column[row]));
        text += lineOfFields(std::move(fields));
    }
    return text;
}

auto withDocument(const StoredFile& file, const Task& task, const auto& use) try {
    Document document(file, task);
    return use(document);
} catch (const Fault& fault) {
    throw fault.refusalOf(file.name);
}

}  // namespace
}  // namespace rdata

bool isRFile(const StoredFile& file) {
    return isAmong(FileName(file.name).extension, {"rds", "rda", "rdata", "robj"});
}

RSamples findRSamples(const StoredFile& file, const Choices& choices, const Task& task) {
    return rdata::withDocument(file, task,
                               [&](rdata::Document& document) { return rdata::samplesOf(file, document, choices); });
}

std::vector<TextSheet> dataFramesOf(const StoredFile& file, const Task& task) {
    return rdata::withDocument(file, task, [](rdata::Document& document) {
        std::vector<TextSheet> sheets;
        for (const auto& [name, object] : rdata::Inventory(document).frames)
            sheets.push_back({name, rdata::textOfFrame(rdata::Frame(*object, document), document)});
        return sheets;
    });
}

}  // namespace cellproof
