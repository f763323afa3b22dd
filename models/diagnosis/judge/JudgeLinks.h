#pragma once

#include "models/diagnosis/judge/ReferenceSystem.h"

// Each judge function compares a result with the model of a system, and adds the comparison and its findings. The
// system must have a fabric.

namespace scalewright {

void judgeTransfer(StoredResult& result, const ReferenceSystem& reference);
void judgeNodeLinks(StoredResult& result, const ReferenceSystem& reference);
void judgeCompute(StoredResult& result, const ReferenceSystem& reference);

/// What a copy from one GPU to another of its node should reach. Zero if the model does not say.
BytesPerSecond expectedPeerCopy(const FabricModel& fabric, const Profile& profile);

/// The line rate of one port of a node's NIC. Zero if it has none.
BytesPerSecond portRateOf(const NodeType& node, const Catalog& catalog);

} // namespace scalewright
