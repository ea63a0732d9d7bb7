#include "export/page/recorder.hpp"

#include "prep/features.hpp"
#include "study/lists.hpp"

namespace cellproof {
namespace {

constexpr std::size_t entriesPerGeneBatch = 8 << 20;
constexpr std::size_t indexBytesPerAnswer = 24;  // More than the packed index takes.

/// `next` has each wanted gene's first place in `entries`, and null for the others.
[[gnu::flatten]] void gatherColumns(const CountMatrix& counts, std::vector<CellValue*> next) {
    for (int cell = 0; cell < counts.cells(); ++cell) {
        counts.forEachEntry(cell, [&](int gene, float value) __attribute__((flatten)) {
            if (next[gene] != nullptr) *next[gene]++ = {cell, value};
        });
    }
}

}  // namespace

Recorder::Recorder(const Study& study, std::size_t budget)
    : study_(study), budget_(budget), detecting_(cellsDetecting(study.get<Cells>().counts, Task())) {
    const Partitions partitions = study.partitions();
    if (const NamedPartition* named = partitions.recommended()) {
        record("partition/" + named->name);
        order_ = placesSortedBy(named->partition->cells(), [&](int cell) { return named->partition->clusterOf[cell]; });
    }
}

PackedBytes Recorder::packedAnswer(const Study& study, const std::string& query) {
    const Answer answer = study.answer(query);
    if (const auto* text = std::get_if<std::string>(&answer)) return packer_.text(*text);
    if (const auto* values = std::get_if<std::vector<float>>(&answer)) return packer_.numbers(*values, order_);
    return {};
}

bool Recorder::fits(const PackedBytes& packed) const {
    return bytes_.size() + packed.size() + indexBytesPerAnswer * (places_.size() + genePlaces_.size()) <= budget_;
}

Recorder::Place Recorder::append(const PackedBytes& packed) {
    bytes_.insert(bytes_.end(), packed.begin(), packed.end());
    return {bytes_.size() - packed.size(), packed.size()};
}

void Recorder::record(const Study& study, const std::string& query, const std::string& name) {
    if (has(name)) return;
    if (const PackedBytes packed = packedAnswer(study, query); !packed.empty()) places_[name] = append(packed);
}

void Recorder::recordText(const std::string& name, std::string_view text) {
    places_[name] = append(packer_.text(text));
}

void Recorder::recordIfRoom(const std::string& query) {
    if (has(query)) return;
    const PackedBytes packed = packedAnswer(study_, query);
    if (packed.empty()) return;
    if (fits(packed)) {
        places_[query] = append(packed);
    } else {
        ++droppedAnswers_;
    }
}

bool Recorder::recordGeneBatch(std::span<const int> genes) {
    const Cells& cells = study_.get<Cells>();
    std::size_t size = 0;
    for (const int gene : genes) size += detecting_[gene];
    std::vector<CellValue> entries(size);
    std::vector<CellValue*> startOf(cells.counts.genes());
    CellValue* start = entries.data();
    for (const int gene : genes) startOf[gene] = std::exchange(start, start + detecting_[gene]);
    gatherColumns(cells.counts, startOf);
    for (const int gene : genes) {
        const PackedBytes packed = packer_.gene(std::span(startOf[gene], detecting_[gene]), cells.measures.total);
        if (!fits(packed)) return false;
        genePlaces_[gene] = append(packed);
    }
    return true;
}

void Recorder::recordGenes(const std::vector<int>& genes) {
    std::vector<bool> taken(detecting_.size());
    std::vector<int> batch;
    std::size_t entries = 0;
    for (const int gene : genes) {
        if (taken[gene] || hasGene(gene)) continue;
        taken[gene] = true;
        batch.push_back(gene);
        entries += detecting_[gene];
        if (entries < entriesPerGeneBatch) continue;
        if (!recordGeneBatch(batch)) return;
        batch.clear();
        entries = 0;
    }
    if (!batch.empty()) recordGeneBatch(batch);
}

PackedBytes Recorder::finish() && {
    Json answers = Json::array(), genes = Json::array();
    for (const auto& [name, place] : places_) answers.push_back({name, place.start, place.length});
    for (const auto& [gene, place] : genePlaces_) genes.push_back({gene, place.start, place.length});
    const std::size_t length = append(packer_.text(jsonText({{"answers", answers}, {"genes", genes}}))).length;
    for (const int shift : {0, 8, 16, 24}) bytes_.push_back(static_cast<std::uint8_t>(length >> shift));
    return std::move(bytes_);
}

}  // namespace cellproof
