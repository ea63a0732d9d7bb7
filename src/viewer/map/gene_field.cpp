#include "viewer/map/gene_field.hpp"

#include "base/text.hpp"
#include "model/answers.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

std::optional<std::string> GeneField::draw(Engine& engine, std::string_view label, std::string_view placeholder) {
    sought_ = ui::textField(label, sought_, placeholder).value_or(sought_);
    const auto* found = sought_.empty() ? nullptr : engine.ask<model::GeneSearch>("genes/" + sought_);
    if (found == nullptr || !found->exact) return {};
    sought_.clear();
    return "gene/" + *found->exact;
}

void GeneField::explain(Engine& engine) const {
    const auto* found = sought_.empty() ? nullptr : engine.ask<model::GeneSearch>("genes/" + sought_);
    if (found == nullptr || found->exact) return;
    ui::note("There is no gene “" + sought_ + "”. " +
                 (found->similar.empty() ? "Check its spelling, or try its id."
                                         : "Similar names: " + listOf(found->similar) + "."),
             ui::Tone::Warning);
}

}  // namespace cellproof::viewer
