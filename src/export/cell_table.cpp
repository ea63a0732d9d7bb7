#include "export/cell_table.hpp"

#include <fstream>

#include "base/measurement.hpp"
#include "export/export.hpp"
#include "export/input_columns.hpp"
#include "io/whole_file.hpp"

namespace cellproof {
namespace {

class CellTable {
public:
    CellTable(const Study& study, InputColumns columns)
        : seal_(study.seal()),
          cells_(study.get<Cells>()),
          tables_(tablesOf(study)),
          partitions_(study.partitions().reported().size()),
          exploratory_(study.exploratory()) {
        appendAll(titles_, listFrom(tables_.groups, &Annotation::name));
        appendAll(titles_, listFrom(tables_.placements, &Tables::Column::name));
        if (exploratory_) titles_.emplace_back("exploratory");
        appendAll(titles_, listFrom(tables_.measures, &Tables::Column::name));
        if (columns == InputColumns::included) plain_ = plainColumns(study, titles_);
        appendAll(titles_, listFrom(plain_, &Annotation::name));
    }

    std::string head() const {
        CsvWriter csv;
        for (const std::string& title : titles_) csv.text(title);
        csv.endRow();
        return csv.content();
    }

    void addRow(CsvWriter& csv, int cell) const {
        const std::span groups(tables_.groups);
        const int origin = cells_.origin[cell];
        const auto identity = seal_.identity(origin);
        csv.text(identity ? identity->id : "cell_" + std::to_string(cell + 1)).text(identity ? identity->sample : "");
        for (const Annotation& column : groups.first(partitions_)) csv.number(column.levelOf[cell]);
        for (const Annotation& column : groups.subspan(partitions_)) csv.text(column.textOf(cell));
        for (const Tables::Column& column : tables_.placements) csv.number(column.of(cell));
        if (exploratory_) csv.text("true");
        for (const Tables::Column& column : tables_.measures) csv.number(column.of(cell));
        for (const Annotation& column : plain_) {
            if (column.measured) csv.exactNumber((*column.measured)[origin], column.measured->single());
            if (!column.measured) csv.text(column.textOf(origin));
        }
        csv.endRow();
    }

private:
    const Seal& seal_;
    const Cells& cells_;
    Tables tables_;
    std::size_t partitions_;
    bool exploratory_;
    Texts titles_{"cell", "sample"};
    std::vector<Annotation> plain_;
};

}  // namespace

void streamCellTable(const Study& study, InputColumns columns, const Task& task,
                     const std::function<void(const std::string&)>& take) {
    constexpr int rowsInPiece = 128, rowsInBatch = 32 * rowsInPiece;
    const Cells& cells = study.get<Cells>();
    const bool sealed = study.seal().closed();
    const auto order = placesSortedBy(cells.count(), [&](int cell) { return sealed ? cell : cells.origin[cell]; });
    const CellTable table(study, columns);
    take(table.head());
    for (int first = 0; first < cells.count(); first += rowsInBatch) {
        task.report(static_cast<double>(first) / cells.count());
        std::vector<CsvWriter> pieces(rowsInBatch / rowsInPiece);
        task.quiet().forEachBlock(std::min(rowsInBatch, cells.count() - first), rowsInPiece,
                                  [&](int begin, int end, int) {
                                      for (int row = begin; row < end; ++row)
                                          table.addRow(pieces[begin / rowsInPiece], order[first + row]);
                                  });
        std::string rows;
        for (const CsvWriter& piece : pieces) rows += piece.content();
        take(rows);
    }
}

void writeCellTable(Study& study, const Json& command, const Task& task) {
    if (!study.complete()) throw InputError("There is no cells.csv yet. Finish the study first.");
    const Json& file = command.at("file");
    writeWholeFile({file.at("path"), file.at("name")}, [&](const std::string& path) {
        std::ofstream stream(path, std::ios::binary);
        streamCellTable(study, InputColumns::included, task, [&](const std::string& rows) { stream << rows; });
        if (!stream.flush()) throw Fault("it takes no more bytes");
    });
}

}  // namespace cellproof
