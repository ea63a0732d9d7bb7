#pragma once

#include "io/earlier_work.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The maps and clusters that another program left in an .h5ad.
/// Partitions: `file_COLUMN`. Summary: the first items of `maps[]`. Query: `map/file_NAME`, x and y of each cell.
struct Imported : StageResult {
    static const Stage stage;

    struct Clustering {
        std::string column;
        std::string name;
        Partition partition;
    };

    std::vector<Clustering> clusterings;
    std::vector<StoredMap> maps;  // Of the kept cells.

    void takeMaps(const Study& study);

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

/// Leaves out the clusterings that are at least this like a key.
std::shared_ptr<const StageResult> importEarlierWork(const Study& study, double likenessToKey);

/// The positions of these cells, in their order.
StoredMap selectPositions(const StoredMap& map, std::span<const int> cells);

}  // namespace cellproof
