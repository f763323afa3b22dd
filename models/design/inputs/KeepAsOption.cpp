#include "models/design/inputs/KeepAsOption.h"

#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Overrides.h"

namespace scalewright {
namespace {

/// Gives a new option its own copies of the records that it shares with others, as far as they are to change.
class RecordCopier {
public:
    RecordCopier(Design& design, std::span<const MovedInput> moved) : m_design(design), m_moved(moved) {}

    void detach(Option& option) {
        m_copies.emplace_back(pathOf(option), "");
        option.name = unusedName(m_design.options, labelOf(option) + ", what if");
        option.id = unusedId(m_design.options, "what-if");
        m_copies.back().second = pathOf(option);
        option.workload = ownCopy(m_design.workloads, "workloads.", option.workload);
        if (const std::string shared = stackIdOf(option, m_design.catalog); isMoved("catalog.stacks." + shared)) {
            option.stack = ownCopy(m_design.catalog.stacks, "catalog.stacks.", shared);
        }
        if (const NodeType* node = nodeTypeOf(option.cluster, m_design.catalog)) {
            detachNodes(option.cluster, NodeType(*node));
        }
    }

    /// Where the new option has that input. Empty if it shares it still.
    std::string pathInCopy(const std::string& path) const {
        const auto copy = std::ranges::find_if(m_copies, [&](const auto& each) { return isWithin(path, each.first); });
        return copy == m_copies.end() ? "" : copy->second + path.substr(copy->first.size());
    }

private:
    /// A price needs no copy, since an option can override it.
    bool isMoved(const std::string& record) const {
        return std::ranges::any_of(m_moved, [&](const MovedInput& input) {
            return isWithin(input.path, record) && !canOverride(*findParameter(m_design, input.path));
        });
    }

    /// The id of the copy, or of the record itself if it is not to change.
    template <class Record>
    std::string ownCopy(std::vector<Record>& list, const std::string& prefix, const std::string& id,
                        bool must = false) {
        if (!must && !isMoved(prefix + id)) {
            return id;
        }
        Record copy = *findById(list, id);
        copy.name = unusedName(list, labelOf(copy));
        copy.id = unusedId(list, id);
        if constexpr (requires { copy.calibratedAs; }) {
            copy.calibratedAs = copy.calibratedAs.empty() ? id : copy.calibratedAs;
        }
        m_copies.emplace_back(prefix + id, prefix + copy.id);
        return list.emplace_back(std::move(copy)).id;
    }

    void detachNodes(Cluster& cluster, const NodeType& shared) {
        Catalog& catalog = m_design.catalog;
        const std::string gpu = ownCopy(catalog.accelerators, "catalog.accelerators.", shared.accelerator);
        const std::string node = ownCopy(catalog.nodes, "catalog.nodes.", shared.id, gpu != shared.accelerator);
        if (node == shared.id) {
            return;
        }
        findById(catalog.nodes, node)->accelerator = gpu;
        cluster.pattern = {};
        for (Group& group : cluster.groups) {
            group.part = group.kind == GroupKind::Node && group.part == shared.id ? node : group.part;
        }
    }

    Design& m_design;
    std::span<const MovedInput> m_moved;
    /// The path of each record that was copied, and that of its copy.
    std::vector<std::pair<std::string, std::string>> m_copies;
};

} // namespace

Result<std::vector<std::string>> keepAsOption(Design& design, const std::string& optionId,
                                              std::span<const MovedInput> moved) {
    Option copy = *findById(design.options, optionId);
    RecordCopier copier(design, moved);
    copier.detach(copy);
    Option& kept = design.options.emplace_back(std::move(copy));

    std::vector<std::string> notKept;
    for (const auto& [path, value] : moved) {
        const ParameterView view = *findParameter(design, path);
        if (const std::string own = copier.pathInCopy(path); !own.empty()) {
            if (const Result<> done = setValue(design, own, value); !done) {
                return passOn(done);
            }
        } else if (canOverride(view)) {
            std::erase_if(kept.overrides, [&](const Override& each) { return each.path == view.path(); });
            kept.overrides.push_back(
                {unusedId(kept.overrides, std::string(view.parameter->key)), path, view.textOf(value)});
        } else {
            notKept.push_back(qualifiedLabel(design, view));
        }
    }
    return notKept;
}

} // namespace scalewright
