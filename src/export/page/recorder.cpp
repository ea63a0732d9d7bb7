#include "export/page/recorder.hpp"

#include "base/lists.hpp"
#include "matrix/gene_selection.hpp"
#include "prep/features.hpp"

namespace cellproof {
namespace {

constexpr std::size_t entriesPerGeneBatch = 8 << 20;
// More than the packed index takes. An answer's name comes on top.
constexpr std::size_t indexBytesPerAnswer = 16, indexBytesPerGene = 3;

}  // namespace

Recorder::Recorder(const Study& study, std::size_t budget, const Task& task)
    : study_(study),
      budget_(budget),
      task_(task),
      packers_(task.threads()),
      detecting_(cellsDetecting(study.get<Cells>().counts, task)) {
    bytesToCome_ = indexBytesPerGene * detecting_.size();
    const Partitions partitions = study.partitions();
    if (const NamedPartition* named = partitions.recommended()) {
        record("partition/" + named->name);
        order_ = placesSortedBy(named->partition->cells(), [&](int cell) { return named->partition->clusterOf[cell]; });
    }
}

PackedBytes Recorder::packedAnswer(const Study& study, const std::string& query) {
    task_.report(0);
    Answer answer = study.answer(query);
    if (const auto* slow = std::get_if<Deferred>(&answer)) answer = slow->work(study, task_);
    if (const auto* text = std::get_if<std::string>(&answer)) return packers_[0].text(*text);
    if (const auto* values = std::get_if<std::vector<float>>(&answer)) return packers_[0].numbers(*values, order_);
    return {};
}

bool Recorder::fits(const PackedBytes& packed) const {
    return bytes_.size() + packed.size() + bytesToCome_ <= budget_;
}

void Recorder::append(const std::string& name, const PackedBytes& packed) {
    places_[name] = {bytes_.size(), packed.size()};
    bytesToCome_ += indexBytesPerAnswer + name.size();
    appendAll(bytes_, packed);
}

void Recorder::record(const Study& study, const std::string& query, const std::string& name) {
    if (!places_.contains(name)) append(name, packedAnswer(study, query));
}

void Recorder::recordText(const std::string& name, std::string_view text) {
    append(name, packers_[0].text(text));
}

void Recorder::recordIfRoom(const std::string& query) {
    if (places_.contains(query)) return;
    if (fits({})) {
        const PackedBytes packed = packedAnswer(study_, query);
        if (fits(packed)) return append(query, packed);
    }
    ++droppedAnswers_;
}

bool Recorder::recordGeneBatch(std::span<const int> genes) {
    const Cells& cells = study_.get<Cells>();
    std::vector<int> ascending(genes.begin(), genes.end());
    std::ranges::sort(ascending);
    std::vector<PackedBytes> packedOf(detecting_.size());
    forEachGene(selectGenes(cells.counts, ascending, task_), task_, [&](int place, auto column, int thread) {
        if (!column.empty()) packedOf[ascending[place]] = packers_[thread].gene(column, cells.measures.total);
    });
    for (const int gene : genes) {
        PackedBytes& packed = packedOf[gene];
        if (!packed.empty() && !fits(packed)) return false;
        bytesToCome_ += packed.size();
        genes_[gene] = std::move(packed);
    }
    return true;
}

void Recorder::recordGenes(const std::vector<int>& genes) {
    if (!fits({})) return;
    std::vector<bool> taken(detecting_.size());
    std::vector<int> batch;
    std::size_t entries = 0;
    for (const int gene : genes) {
        if (taken[gene] || genes_.contains(gene)) continue;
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

void Recorder::recordOtherGenes() {
    recordGenes(placesSortedBy(static_cast<int>(detecting_.size()), [&](int gene) { return detecting_[gene]; }));
}

PackedBytes Recorder::finish() && {
    Json answers = Json::array();
    for (const auto& [name, place] : places_) answers.push_back({name, place.start, place.length});
    const std::size_t firstGene = bytes_.size();
    std::vector<int> lengths(detecting_.size(), -1);
    for (const auto& [gene, packed] : genes_) {
        lengths[gene] = static_cast<int>(packed.size());
        appendAll(bytes_, packed);
    }
    const PackedBytes index =
        packers_[0].text(jsonText({{"answers", answers}, {"genes", {{"start", firstGene}, {"lengths", lengths}}}}));
    appendAll(bytes_, index);
    for (const int shift : {0, 8, 16, 24}) bytes_.push_back(static_cast<std::uint8_t>(index.size() >> shift));
    return std::move(bytes_);
}

}  // namespace cellproof
