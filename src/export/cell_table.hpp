#pragma once

#include "study/study.hpp"

namespace cellproof {

enum class InputColumns { leftOut, included };

/// Gives `take` the text of a finished study's cells.csv, some rows at a time. While the key is sealed, the rows stay
/// shuffled.
void streamCellTable(const Study& study, InputColumns columns, const Task& task,
                     const std::function<void(const std::string& rows)>& take);

/// The command `write_cells`: writes it to `file`. That of millions of cells is longer than a text can be.
void writeCellTable(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
