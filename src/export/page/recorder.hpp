#pragma once

#include "export/page/packing.hpp"
#include "study/study.hpp"

namespace cellproof {

/// Collects a study's answers, packed, for a page that has no engine.
class Recorder {
public:
    /// What is optional goes in only while the recording stays within `budget` bytes.
    Recorder(const Study& study, std::size_t budget, const Task& task);

    /// Records the answer to `query` as `name`, or that there is none.
    void record(const Study& study, const std::string& query, const std::string& name);
    void record(const std::string& query) { record(study_, query, query); }
    void recordText(const std::string& name, std::string_view text);
    void recordIfRoom(const std::string& query);

    /// Records these genes in order, up to the first that does not fit.
    void recordGenes(const std::vector<int>& genes);
    /// Then those that are left, the rarest first, which fits the most.
    void recordOtherGenes();

    bool has(const std::string& name) const { return places_.contains(name) && places_.at(name).length > 0; }
    int genes() const { return static_cast<int>(genes_.size()); }
    int droppedAnswers() const { return droppedAnswers_; }

    /// The packed answers, the genes by number, their packed index, then that index's length in four bytes.
    PackedBytes finish() &&;

private:
    struct Place {
        std::size_t start = 0;
        std::size_t length = 0;
    };

    PackedBytes packedAnswer(const Study& study, const std::string& query);
    bool fits(const PackedBytes& packed) const;
    void append(const std::string& name, const PackedBytes& packed);
    bool recordGeneBatch(std::span<const int> genes);

    const Study& study_;
    std::size_t budget_;
    Task task_;
    std::vector<Packer> packers_;  // By thread.
    std::vector<int> order_;       // The cells by recommended group.
    std::vector<int> detecting_;   // By gene.
    PackedBytes bytes_;
    std::map<std::string, Place> places_;
    std::map<int, PackedBytes> genes_;  // Empty for one that no cell has.
    std::size_t bytesToCome_ = 0;       // Those of the genes, and at least those of the index.
    int droppedAnswers_ = 0;
};

}  // namespace cellproof
