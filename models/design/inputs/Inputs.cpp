#include "models/design/inputs/Inputs.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/demand/DemandPlan.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string withSource(const ParameterView& view) {
    const Provenance from = view.provenance();
    std::vector<std::string> notes{std::string(nameOf(from.basis)), from.source, from.date,
                                   from.expires.empty() ? "" : "until " + from.expires};
    if (from.low || from.high) {
        const auto end = [&](std::optional<double> value) {
            return value ? exactText(*value, view.unit()) : view.text();
        };
        notes.push_back(end(from.low) + " to " + end(from.high));
    }
    std::erase(notes, "");
    return fmt::format("{} ({})", view.text(), fmt::join(notes, "; "));
}

class ChangeFinder {
public:
    explicit ChangeFinder(const Design& after) : m_after(after) {}

    void compare(const RecordView& before, const RecordView& after) {
        for (const Parameter& parameter : before.type->parameters) {
            if (parameter.key != "x" && parameter.key != "y") {
                compareInput({&parameter, before}, {&parameter, after});
            }
        }
        for (const Child& child : before.type->children) {
            if (child.type != &patternType()) {
                compareLists(before.items(child), after.items(child));
            }
        }
    }

    std::vector<InputChange> done() { return std::move(m_changes); }

private:
    static std::string shown(const ParameterView& view, bool withItsSource) {
        if (view.parameter->kind == ValueKind::Picture) {
            return view.text().empty()
                       ? "none"
                       : fmt::format("an image of {}", text(Bytes(real(std::ssize(view.text())) * 3 / 4)));
        }
        constexpr Count mostEntriesShown = 100;
        const Value value = view.value();
        if (const auto* list = std::get_if<std::vector<std::string>>(&value);
            list != nullptr && std::ssize(*list) > mostEntriesShown) {
            return counted(std::ssize(*list), "entry", "entries");
        }
        return withItsSource ? withSource(view) : view.text();
    }

    void compareInput(const ParameterView& before, const ParameterView& after) {
        const bool isSame = before.value() == after.value();
        const bool hasNewSource = isSame && before.takesSource() && before.provenance() != after.provenance();
        if ((!isSame || hasNewSource) && (before.applies() || after.applies())) {
            m_changes.push_back({after.path(), qualifiedLabel(m_after, after), shown(before, hasNewSource),
                                 shown(after, hasNewSource)});
        }
    }

    void compareLists(const std::vector<RecordView>& before, const std::vector<RecordView>& after) {
        for (const RecordView& old : before) {
            if (const auto same = std::ranges::find(after, old.path, &RecordView::path); same != after.end()) {
                compare(old, *same);
            } else {
                m_changes.push_back({old.path, std::string(old.type->label), old.label(), ""});
            }
        }
        for (const RecordView& added : after) {
            if (std::ranges::find(before, added.path, &RecordView::path) == before.end()) {
                m_changes.push_back({added.path, std::string(added.type->label), "", added.label()});
            }
        }
    }

    const Design& m_after;
    std::vector<InputChange> m_changes;
};

} // namespace

std::string qualifiedLabel(const Design& design, const ParameterView& view) {
    const std::string path = view.path();
    std::vector<std::string> owners;
    for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1)) {
        if (const auto record = findRecord(design, path.substr(0, dot)); record && record->type->id) {
            // An entry of the demand with no name goes by its workload's.
            const auto* entry = findById(design.demand, record->type == &demandType() ? record->id() : "");
            owners.push_back(entry ? entryLabelOf(design, static_cast<std::size_t>(entry - design.demand.data()))
                                   : record->label());
        }
    }
    return owners.empty() ? std::string(view.parameter->label)
                          : fmt::format("{} ({})", view.parameter->label, fmt::join(owners, ", "));
}

std::vector<InputChange> changesBetween(const Design& before, const Design& after) {
    ChangeFinder finder(after);
    finder.compare(viewOf(before), viewOf(after));
    return finder.done();
}

} // namespace scalewright
