#include "study/seal.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "key/likeness.hpp"
#include "study/design.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

/// A label that the mapping does not mention stays as it is, and one that it maps to "" is dropped.
Annotation mapLabels(const Annotation& column, const std::string& name, const Mapping& mapping) {
    std::vector<std::string> mapped = column.levels;
    if (!mapping.empty()) {
        if (std::ranges::none_of(mapped, [&](const std::string& label) { return mapping.contains(label); })) {
            throw InputError("“" + name + "” cannot be a key: “" + column.name +
                             "” has none of the labels that it maps.");
        }
        for (std::string& label : mapped) label = mapping.contains(label) ? mapping.at(label) : label;
    }
    const Annotation byLevel = Annotation::fromTexts(name, mapped);
    Annotation labels{name, byLevel.levels, column.levelOf};
    for (int& level : labels.levelOf) {
        if (level != unassigned) level = byLevel.levelOf[level];
    }
    return labels;
}

}  // namespace

Seal::Seal(std::shared_ptr<const Input> input, const Plan& plan, bool opened)
    : input_(std::move(input)), opened_(opened) {
    std::vector<const Annotation*> keyColumns;
    for (const PlannedKey& key : plan.get<PlannedKeys>().keys.value) {
        likeness_[key.column()] = copy;
        if (!input_) continue;
        try {
            if (std::ranges::count(keys_, key.name(), &SealedKey::name) > 0)
                throw InputError("Two keys are called “" + key.name() + "”.");
            const Annotation* column = named(key.column());
            if (column == nullptr) throw InputError(whyMissing(key.column()));
            keys_.emplace_back(mapLabels(*column, key.name(), key.mapping().value_or(Mapping())));
            fromSample_ |= followsSample(*column, input_->survey);
            keyColumns.push_back(column);
        } catch (const InputError& refusal) {
            refusals_.emplace_back(refusal.what());
        }
    }
    for (const Annotation* column : input_ ? columnsOf(input_->survey) : keyColumns) {
        if (column->measured) continue;
        double& value = likeness_[column->name] = fromSample_ && followsSample(*column, input_->survey) ? copy : 0;
        for (const Annotation* key : keyColumns) value = std::max(value, likenessOf(*column, *key));
    }
    for (const auto& rule : plan.rules().items()) {
        if (!rule.value().contains("when_sealed")) continue;
        if (const Json& column = plan.at(rule.key()); column.is_string() && likeness(column) >= copy)
            throw InputError("“" + column.get<std::string>() + "” " +
                             rule.value().at("when_sealed").get<std::string>());
    }
}

std::vector<model::Key> Seal::keys() const {
    return listFrom(keys_, [](const SealedKey& key) { return model::Key{key.name(), key.labels(), key.labelled()}; });
}

Texts Seal::nearCopies() const {
    Texts names;
    for (const auto& [name, value] : likeness_) {
        if (value >= nearCopy && asRead(name) != nullptr) names.push_back(name);
    }
    return names;
}

const Annotation* Seal::asRead(std::string_view name) const {
    if (!input_) return nullptr;
    const std::vector<const Annotation*> columns = columnsOf(input_->survey);
    const auto found = std::ranges::find(columns, name, &Annotation::name);
    return found == columns.end() ? nullptr : *found;
}

const Annotation* Seal::named(std::string_view name) const {
    const Annotation* column = asRead(name);
    return column ? &column->withLevels() : nullptr;
}

const Annotation* Seal::shownAsRead(std::string_view name) const {
    return closed() && likeness(std::string(name)) >= nearCopy ? nullptr : asRead(name);
}

const Annotation* Seal::shown(std::string_view name) const {
    return shownAsRead(name) ? named(name) : nullptr;
}

std::vector<const Annotation*> Seal::shownColumns() const {
    return itemsWhere(listedColumns(input_->survey),
                      [&](const Annotation* column) { return shownAsRead(column->name); });
}

const Annotation* Seal::shownSamples() const {
    return input_->survey.sampleOf.levels.size() > 1 ? shown("sample") : nullptr;
}

Texts Seal::hiddenColumns() const {
    return itemsWhere(listFrom(listedColumns(input_->survey), &Annotation::name),
                      [&](const std::string& name) { return shownAsRead(name) == nullptr; });
}

const Annotation* Seal::forClustering(std::string_view name) const {
    return likeness(std::string(name)) >= copy ? nullptr : named(name);
}

const Annotation* Seal::samplesForClustering() const {
    return input_ && !fromSample_ && input_->survey.sampleOf.levels.size() > 1 ? &input_->survey.sampleOf : nullptr;
}

const Texts* Seal::levelsOf(std::string_view name) const {
    const Annotation* column = asRead(name);
    return column ? &column->levels : nullptr;
}

std::string Seal::whyMissing(const std::string& name) const {
    if (!input_ || asRead(name) != nullptr) return "";
    const Texts names = listFrom(listedColumns(input_->survey), &Annotation::name);
    return "The input has no column " + inQuotes(name) + ". It has " + listOf(listFrom(names, inQuotes), 20) + ".";
}

bool Seal::looksLikeBatch(const Annotation& column) const {
    const auto roles = {ColumnRole::sample, ColumnRole::donor, ColumnRole::batch, ColumnRole::run};
    return std::ranges::any_of(roles, [&](ColumnRole role) { return isTitleOf(role, column.name); }) ||
           followsSample(column, input_->survey);
}

std::optional<Seal::Identity> Seal::identity(int cell) const {
    if (closed()) return {};
    return Identity{input_->survey.cellIds[cell], input_->survey.sampleOf.textOf(cell)};
}

void Exposure::follow(std::span<const std::string> sealedColumns, bool hasCells) {
    onceSealed.insert(sealedColumns.begin(), sealedColumns.end());
    for (const std::string& column : onceSealed) {
        if (std::ranges::count(sealedColumns, column) > 0) {
            keyWasShown |= shown.contains(column);
        } else if (hasCells) {
            shown.insert(column);
        }
    }
}

}  // namespace cellproof
