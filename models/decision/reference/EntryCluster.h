#pragma once

#include "models/design/Design.h"
#include "models/evidence/ranking/EntryHardware.h"
#include "models/fabric/generate/Generators.h"

namespace scalewright {

/// A cluster of catalog parts that stands for an entry of a list.
struct EntryCluster {
    Cluster cluster;
    /// The parts that were on offer, and the node type if one was made.
    Catalog catalog;
    FabricSpec spec;
    /// What the list says of the network. The rest of `spec` is assumed.
    ListedNetwork listed;
    /// The catalog's node type, which `spec` names unless it was given other NICs.
    std::string baseNodeType;
};

/// Draws it for the work of a valid design, with storage if that reads or writes. Fails if the catalog has no
/// accelerator like the entry's, or their number cannot be told. An error message is a clause, to be placed in a longer
/// sentence.
Result<EntryCluster> drawEntry(const RankingEntry& entry, const Design& design, const Catalog& library);

/// Adds an option that does the work as `like` does, and returns its id.
std::string addEntryOption(Design& design, const EntryCluster& drawn, const std::string& like, const std::string& name,
                           const std::string& note);

} // namespace scalewright
