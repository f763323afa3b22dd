#pragma once

#include "models/diagnosis/judge/ReferenceSystem.h"

// Each holds a result against the bench's model, which has a fabric, and adds the comparison and its findings.

namespace scalewright {

void judgeTransfer(StoredResult& result, const ReferenceSystem& reference);
void judgeNodeLinks(StoredResult& result, const ReferenceSystem& reference);
void judgeCompute(StoredResult& result, const ReferenceSystem& reference);

/// For a rate that is too far past the bench's ceiling to be of that system.
Finding impossibleRate(BytesPerSecond measured, BytesPerSecond ceiling, const ReferenceSystem& reference);

/// What a copy from one GPU to another of its node should reach. Zero if the model does not say.
BytesPerSecond expectedPeerCopy(const FabricModel& fabric, const Profile& profile);

/// The line rate of one port of a node's NIC. Zero if it has none.
BytesPerSecond portRateOf(const NodeType& node, const Catalog& catalog);

} // namespace scalewright
