#pragma once

#include "models/decision/evidence/Bench.h"

// Each holds a result against the bench's model, which has a fabric, and adds the comparison and its findings.

namespace scalewright {

void judgeTransfer(StoredResult& result, const Bench& bench);
void judgeNodeLinks(StoredResult& result, const Bench& bench);
void judgeCompute(StoredResult& result, const Bench& bench);

/// For a rate that is too far past the bench's ceiling to be of that system.
Finding impossibleRate(BytesPerSecond measured, BytesPerSecond ceiling, const Bench& bench);

/// What a copy from one GPU to another of its node should reach. Zero if the model does not say.
BytesPerSecond expectedPeerCopy(const FabricModel& fabric, const Profile& profile);

/// The line rate of one port of a node's NIC. Zero if it has none.
BytesPerSecond portRateOf(const NodeType& node, const Catalog& catalog);

} // namespace scalewright
