#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"
#include "models/evidence/Measurements.h"

#include <string>

namespace scalewright {

/// What a topology file does not say. Types are ids in the catalog.
struct ImportAnswers {
    std::string nodeType;
    std::string switchType;
    std::string transport;
    /// Empty for no storage network.
    std::string storageType;
    /// The speed of links for which the file gives none. Zero means that of the slower of the NIC and the switch.
    BitsPerSecond linkSpeed;
    /// Zero means one for each port of the node type; for a node's own description, the NICs that it shows.
    Count linksPerNode = 0;
    /// The ratio of a leaf's downlinks to its uplinks.
    double oversubscription = 1;
    bool blocksAreDomains = true;
    /// A host with fewer cables is not a compute node.
    Count fewestLinks = 1;
    bool loneAdaptersAreNodes = false;

    bool operator==(const ImportAnswers&) const = default;
};

/// One for each member of ImportAnswers.
enum class ImportQuestion {
    NodeType,
    SwitchType,
    Transport,
    Storage,
    LinkSpeed,
    LinksPerNode,
    Oversubscription,
    BlocksAreDomains,
    FewestLinks,
    LoneAdaptersAreNodes
};

/// Whether this topology file leaves the question open. The answer to any other question is ignored.
bool isOpen(ImportQuestion question, const Reading& reading);

/// Suggests parts that fit the file, preferring those that `like` uses. It suggests storage if `workload` reads or
/// writes.
ImportAnswers suggestAnswers(const Reading& reading, const Catalog& catalog, const Cluster& like,
                             const Workload& workload);

/// Reads what a user types for the link speed, the links a node, the oversubscription or the fewest links.
Result<> setTypedAnswer(ImportAnswers& answers, ImportQuestion question, std::string_view typed);

} // namespace scalewright
