#include "models/design/catalog/CatalogEntries.h"

#include "models/core/Ids.h"
#include "models/core/Text.h"
#include "models/design/catalog/LinkChoice.h"
#include "models/design/finance/ChangeCurrency.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace scalewright {
namespace {

/// Calls `visit` with each list's member, and a function that gives the path of one of its entries.
template <class Visit>
void forEachList(const Visit& visit) {
    const auto each = [&](auto list, std::string_view key) {
        visit(list, [key](const auto& entry) { return fmt::format("catalog.{}.{}", key, entry.id); });
    };
    each(&Catalog::accelerators, "accelerators");
    each(&Catalog::nics, "nics");
    each(&Catalog::nodes, "nodes");
    each(&Catalog::switches, "switches");
    each(&Catalog::storage, "storage");
    each(&Catalog::links, "links");
    each(&Catalog::transports, "transports");
    each(&Catalog::racks, "racks");
    each(&Catalog::stacks, "stacks");
    each(&Catalog::engines, "engines");
}

std::vector<std::string> entriesNamedBy(const RecordView& record) {
    std::vector<std::string> paths;
    for (const Parameter& parameter : record.type->parameters) {
        if (parameter.refersTo && isWithin(parameter.refersTo(record.object), "catalog")) {
            if (const std::string id = ParameterView{&parameter, record}.text(); !id.empty()) {
                paths.push_back(joinPath(parameter.refersTo(record.object), id));
            }
        }
    }
    return paths;
}

Catalog onlyEntries(Catalog catalog, const std::set<std::string>& paths) {
    forEachList([&](auto list, const auto& pathOfEntry) {
        std::erase_if(catalog.*list, [&](const auto& entry) { return !paths.contains(pathOfEntry(entry)); });
    });
    return catalog;
}

/// "Vendor's 8 × H100" gives "vendor-s-8-h100". It is empty if the name has no ASCII letter or digit.
std::string idFromName(std::string_view name) {
    constexpr std::size_t longestStem = 32;
    std::string id;
    for (const unsigned char letter : name) {
        if (letter < 0x80 && std::isalnum(letter) != 0) {
            id += static_cast<char>(std::tolower(letter));
        } else if (!id.empty() && id.back() != '-') {
            id += '-';
        }
    }
    id = id.substr(0, longestStem);
    return id.substr(0, id.find_last_not_of('-') + 1);
}

} // namespace

std::vector<RecordView> entriesOf(const Catalog& catalog) {
    const RecordView whole = viewOf(catalog);
    std::vector<RecordView> entries;
    for (const Child& list : catalogType().children) {
        std::ranges::move(whole.items(list), std::back_inserter(entries));
    }
    return entries;
}

Catalog selectEntries(const Catalog& catalog, const std::vector<std::string>& paths) {
    std::set<std::string> wanted(paths.begin(), paths.end());
    // Only nodes refer to other entries, so one pass finds them all.
    for (const RecordView& entry : entriesOf(catalog)) {
        if (wanted.contains(entry.path)) {
            std::ranges::copy(entriesNamedBy(entry), std::inserter(wanted, wanted.end()));
        }
    }
    return onlyEntries(catalog, wanted);
}

void mergeEntries(Catalog& own, const Catalog& incoming, OnClash onClash) {
    if (incoming.currency != own.currency) {
        mergeEntries(own, inCurrencyOf(own, incoming), onClash);
        return;
    }
    forEachList([&](auto list, const auto& /*pathOfEntry*/) {
        for (const auto& entry : incoming.*list) {
            if (auto* same = findById(own.*list, entry.id); !same) {
                (own.*list).push_back(entry);
            } else if (onClash == OnClash::Replace) {
                *same = entry;
            }
        }
    });
}

std::vector<std::string> differingEntries(const Catalog& own, const Catalog& incoming) {
    if (incoming.currency != own.currency) {
        return differingEntries(own, inCurrencyOf(own, incoming));
    }
    std::vector<std::string> paths;
    forEachList([&](auto list, const auto& pathOfEntry) {
        for (const auto& entry : own.*list) {
            if (const auto* same = findById(incoming.*list, entry.id); same && *same != entry) {
                paths.push_back(pathOfEntry(entry));
            }
        }
    });
    return paths;
}

std::map<std::string, std::string> usersOfEntries(const Design& design) {
    std::map<std::string, std::string> users;
    const auto addUser = [&](const RecordView& user) {
        forEachRecord(user, [&](const RecordView& record) {
            for (const std::string& path : entriesNamedBy(record)) {
                users.emplace(path, user.label());
            }
        });
    };
    std::ranges::for_each(listedAt(design, "options"), addUser);
    std::ranges::for_each(entriesOf(design.catalog), addUser);
    for (const Option& option : design.options) {
        const std::vector<Group>& groups = option.cluster.groups;
        for (const Bundle& bundle : option.cluster.bundles) {
            if (const LinkType* link = cheapestLink(bundle, *findById(groups, bundle.from),
                                                    *findById(groups, bundle.to), design.catalog)) {
                users.emplace("catalog.links." + link->id, labelOf(option));
            }
        }
    }
    return users;
}

Result<std::string> copyEntry(Design& design, const Catalog& offered, const std::string& path,
                              const std::string& name) {
    Result<std::string> added = fail("The catalog has no {}.", excerpt(path));
    forEachList([&](auto list, const auto& pathOfEntry) {
        if (const auto original = std::ranges::find(offered.*list, path, pathOfEntry);
            original != (offered.*list).end()) {
            auto& copy = (design.catalog.*list).emplace_back(*original);
            const std::string stem = idFromName(name);
            copy.id = unusedId(offered.*list, stem.empty() ? "entry" : stem);
            copy.name = unusedName(offered.*list, name);
            added = pathOfEntry(copy);
        }
    });
    return added;
}

Result<> removeEntries(Design& design, const std::vector<std::string>& paths) {
    const auto isRemoved = [&](const std::string& path) { return std::ranges::count(paths, path) > 0; };
    // A node that is being removed, and that no option uses, does not count as a user of its accelerator or NIC.
    Design rest = design;
    const auto usersBefore = usersOfEntries(design);
    std::erase_if(rest.catalog.nodes, [&](const NodeType& node) {
        const std::string path = "catalog.nodes." + node.id;
        return isRemoved(path) && !usersBefore.contains(path);
    });
    for (const auto& [path, user] : usersOfEntries(rest)) {
        if (isRemoved(path)) {
            return fail("{} cannot be removed, because {} uses it.", findRecord(design, path)->label(), user);
        }
    }
    forEachList([&](auto list, const auto& pathOfEntry) {
        std::erase_if(design.catalog.*list, [&](const auto& entry) { return isRemoved(pathOfEntry(entry)); });
    });
    return {};
}

void restoreEntries(Design& design, const Catalog& original, const std::vector<std::string>& paths) {
    mergeEntries(design.catalog, onlyEntries(original, {paths.begin(), paths.end()}), OnClash::Replace);
}

} // namespace scalewright
