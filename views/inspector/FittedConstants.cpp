#include "views/inspector/FittedConstants.h"

#include "models/core/QuantityText.h"
#include "models/design/inputs/Relevance.h"
#include "models/project/BuiltIn.h"

#include <algorithm>

namespace scalewright {
namespace {

Result<ParameterView> builtInConstant(const std::string& path) {
    static const Design builtIn = [] {
        Design design = builtInLibrary().defaults;
        design.catalog = builtInLibrary().catalog;
        return design;
    }();
    return findParameter(builtIn, path);
}

} // namespace

std::vector<ConstantGroup> constantGroups(const Design& design) {
    std::vector<ConstantGroup> groups;
    for (const char* root : {"profile", "catalog"}) {
        forEachRecord(*findRecord(design, root), [&](const RecordView& record) {
            ConstantGroup group{record.path, std::string(record.type->label)};
            if (!record.id().empty()) {
                group.title += ": " + record.label();
            }
            for (const Parameter& parameter : record.type->parameters) {
                if (const ParameterView view{&parameter, record};
                    parameter.prominence == Prominence::Fitted && matters(design, view)) {
                    group.constants.push_back(view);
                }
            }
            if (!group.constants.empty()) {
                groups.push_back(std::move(group));
            }
        });
    }
    return groups;
}

bool isChangedConstant(const ParameterView& constant) {
    const auto builtIn = builtInConstant(constant.path());
    return builtIn && builtIn->value() != constant.value();
}

Table constantGroupTable(const std::vector<ConstantGroup>& groups) {
    Table table{{{"Constants of"}, {"Changed", true}}};
    for (const ConstantGroup& group : groups) {
        const Count changed = std::ranges::count_if(group.constants, isChangedConstant);
        table.add({group.title, Cell{changed > 0 ? countText(changed) : "", Ink::Warning}}).path = group.path;
    }
    return table;
}

Table constantTable(const ConstantGroup& group) {
    Table table{{{"Constant"}, {"Value", true}, {"Built in", true}, {"Meaning"}}};
    for (const ParameterView& constant : group.constants) {
        const auto builtIn = builtInConstant(constant.path());
        Row& row = table.add({constant.parameter->label, Cell{.text = constant.text(), .path = constant.path()},
                              Cell{builtIn ? builtIn->text() : "", Ink::Muted}, constant.parameter->help});
        row.path = constant.path();
        row.isStressed = isChangedConstant(constant);
    }
    return table;
}

Result<> restoreConstants(Design& design, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        const auto builtIn = builtInConstant(path);
        if (!builtIn) {
            continue;
        }
        const Result<> restored = setValue(design, path, builtIn->value()).and_then([&] {
            return builtIn->takesSource() ? setProvenance(design, path, builtIn->provenance()) : Result<>();
        });
        if (!restored) {
            return passOn(restored);
        }
    }
    return {};
}

} // namespace scalewright
