#include "io/workbook.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "io/bundles.hpp"
#include "io/fault.hpp"
#include "io/limits.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

using Xml = pugi::xml_node;

constexpr int lastSheetRow = 1 << 20;

/// Some programs write "x:row" for "row".
std::string_view withoutNamespace(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::vector<Xml> childrenCalled(Xml parent, std::string_view name) {
    std::vector<Xml> children;
    std::ranges::copy_if(parent.children(), std::back_inserter(children),
                         [&](Xml child) { return withoutNamespace(child.name()) == name; });
    return children;
}

Xml childCalled(Xml parent, std::string_view name) {
    return parent.find_child([&](Xml child) { return withoutNamespace(child.name()) == name; });
}

/// Parts of a text that differ in style are runs of their own.
std::string textOfRuns(Xml item) {
    std::string text = childCalled(item, "t").text().get();
    for (const Xml run : childrenCalled(item, "r")) text += childCalled(run, "t").text().get();
    return text;
}

struct CellPlace {
    int row = 0;
    int column = 0;
};

/// "B3" is row 2 and column 1.
CellPlace placeOfCell(std::string_view name) {
    CellPlace place;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') place.column = 26 * place.column + letter - 'A' + 1;
        if (letter >= '0' && letter <= '9') place.row = 10 * place.row + letter - '0';
        if (std::max(place.row, place.column) > lastSheetRow) break;
    }
    if (std::min(place.row, place.column) < 1 || std::max(place.row, place.column) > lastSheetRow)
        throw Fault("a cell is called " + excerpt(name));
    return {place.row - 1, place.column - 1};
}

bool showsDate(std::string_view format) {
    bool isLiteral = false;
    return std::ranges::any_of(lowerCase(format), [&](char letter) {
        isLiteral = letter == '"' ? !isLiteral : letter == '[' || (isLiteral && letter != ']');
        return !isLiteral && (letter == 'd' || letter == 'y');
    });
}

class WorkbookReader {
public:
    WorkbookReader(const StoredFile& file, const Task& task) : file_(file), task_(task.quiet()) {}

    std::vector<TextSheet> read() {
        readPart("xl/sharedStrings.xml", [&](Xml list) {
            for (const Xml item : childrenCalled(list, "si")) sharedTexts_.push_back(textOfRuns(item));
        });
        readPart("xl/styles.xml", [&](Xml styles) { findDateStyles(styles); });
        std::map<std::string, std::string> pathOfId;
        readPart("xl/_rels/workbook.xml.rels", [&](Xml links) {
            for (const Xml link : links.children()) {
                const std::string target = link.attribute("Target").value();
                pathOfId[link.attribute("Id").value()] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            }
        });
        std::vector<TextSheet> sheets;
        readPart(workbookIndex, [&](Xml book) {
            countsFrom1904_ = childCalled(book, "workbookPr").attribute("date1904").as_bool();
            for (const Xml sheet : childrenCalled(childCalled(book, "sheets"), "sheet")) {
                if (std::string_view(sheet.attribute("state").as_string("visible")) != "visible") continue;
                const auto id =
                    sheet.find_attribute([](pugi::xml_attribute one) { return withoutNamespace(one.name()) == "id"; });
                const auto path = pathOfId.extract(id.value());
                if (!path || !file_.parts->contains(path.mapped())) throw Fault("a sheet is missing");
                readPart(path.mapped(),
                         [&](Xml cells) { sheets.push_back({sheet.attribute("name").value(), textOfSheet(cells)}); });
            }
        });
        std::erase_if(sheets, [](const TextSheet& sheet) { return sheet.text.empty(); });
        return sheets;
    }

private:
    using Rows = std::map<int, Texts>;

    void charge(std::size_t bytes) {
        limits::check(limits::workbookBytes, bytes_ += static_cast<std::int64_t>(bytes), file_.name);
    }

    void readPart(const std::string& path, const std::function<void(Xml)>& use) {
        const auto part = file_.parts->find(path);
        if (part == file_.parts->end()) return;
        std::string text;
        ByteStream stream(part->second, task_);
        for (std::string_view more; !(more = stream.next()).empty(); text += more) charge(more.size());
        pugi::xml_document document;
        constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata;
        if (!document.load_buffer_inplace(text.data(), text.size(), options))
            throw Fault(path + " is cut short or damaged");
        use(document.document_element());
    }

    void findDateStyles(Xml styles) {
        std::set<int> formats{14, 15, 16, 17, 22};  // Those that are built in.
        for (const Xml format : childCalled(styles, "numFmts").children()) {
            if (showsDate(format.attribute("formatCode").value()))
                formats.insert(format.attribute("numFmtId").as_int());
        }
        for (const Xml style : childCalled(styles, "cellXfs").children())
            isDateStyle_.push_back(formats.contains(style.attribute("numFmtId").as_int()));
    }

    std::string textOfCell(Xml cell) const {
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_text value = childCalled(cell, "v").text();
        if (type == "inlineStr") return textOfRuns(childCalled(cell, "is"));
        if (type == "e" || value.empty()) return "";
        if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
        if (type == "s") {
            if (value.as_uint() >= sharedTexts_.size()) throw Fault("a cell's text is missing");
            return sharedTexts_[value.as_uint()];
        }
        const std::optional<double> number = type.empty() || type == "n" ? numberSpeltBy(value.get()) : std::nullopt;
        if (!number) return value.get();
        const unsigned style = cell.attribute("s").as_uint();
        const bool isDate = style < isDateStyle_.size() && isDateStyle_[style] && *number >= 1;
        const int daysTo1970 = countsFrom1904_ ? 24'107 : 25'569;
        return isDate ? textOfDate(*number - daysTo1970) : textOfNumber(*number);
    }

    void put(Texts& row, std::size_t column, std::string text) {
        if (text.empty()) return;
        limits::check(limits::columns, column + 1, file_.name);
        charge(text.size() + column - std::min(column, row.size()));
        row.resize(std::max(row.size(), column + 1));
        row[column] = std::move(text);
    }

    /// A label that is merged over several rows is meant for each.
    void fillMergedRows(Xml sheet, Rows& rows) {
        for (const Xml merged : childCalled(sheet, "mergeCells").children()) {
            const std::string_view range = merged.attribute("ref").value();
            const CellPlace first = placeOfCell(range.substr(0, range.find(':'))),
                            last = placeOfCell(range.substr(range.find(':') + 1));
            const auto top = rows.find(first.row);
            if (top == rows.end() || first.column >= std::ssize(top->second)) continue;
            for (auto row = std::next(top); row != rows.end() && row->first <= last.row; ++row) {
                charge(1);
                put(row->second, first.column, top->second[first.column]);
            }
        }
    }

    std::string textOfSheet(Xml sheet) {
        Rows rows;
        CellPlace place{-1};
        for (const Xml row : childCalled(sheet, "sheetData").children()) {
            task_.report(0);
            place = {std::clamp(row.attribute("r").as_int(place.row + 2), 1, lastSheetRow) - 1, -1};
            Texts fields;
            for (const Xml cell : row.children()) {
                place.column = cell.attribute("r") ? placeOfCell(cell.attribute("r").value()).column : place.column + 1;
                put(fields, place.column, textOfCell(cell));
            }
            if (!fields.empty()) rows[place.row] = std::move(fields);
        }
        fillMergedRows(sheet, rows);
        std::size_t width = 0;
        for (const auto& row : rows) width = std::max(width, row.second.size());
        std::string text;
        for (int line = 0; auto& [number, fields] : rows) {
            charge(number - line + width);
            text.append(number - std::exchange(line, number + 1), '\n');
            fields.resize(width);
            text += lineOfFields(std::move(fields));
        }
        return text;
    }

    const StoredFile& file_;
    Task task_;
    std::int64_t bytes_ = 0;
    Texts sharedTexts_;
    std::vector<bool> isDateStyle_;
    bool countsFrom1904_ = false;
};

}  // namespace

std::vector<TextSheet> sheetsOf(const StoredFile& workbook, const Task& task) try {
    return WorkbookReader(workbook, task).read();
} catch (const Fault& fault) {
    throw fault.refusalOf(workbook.name);
}

}  // namespace cellproof
