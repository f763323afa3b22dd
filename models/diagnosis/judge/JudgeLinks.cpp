#include "models/diagnosis/judge/JudgeLinks.h"

#include "models/core/Ids.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/PartFindings.h"
#include "models/diagnosis/findings/ResultCaveat.h"

namespace scalewright {
namespace {

void compareWithRate(StoredResult& result, Kpi& figure, BytesPerSecond expected, const ReferenceSystem& reference,
                     found::LinkGap::Link link) {
    const BytesPerSecond measured(figure.measured);
    if (result.health() == Health::Invalid) {
        return;
    }
    if (measured > expected * reference.design().rules.impossibleShare) {
        result.findings.push_back(findingOf(found::RatePastCeiling{measured, expected, reference.name()}));
        return;
    }
    figure.predicted = expected.value;
    result.comparison.share = std::min(result.comparison.share.value_or(measured / expected), measured / expected);
    result.isHeldToStandard = true;
    if (measured < expected * reference.design().rules.healthyShare) {
        result.findings.push_back(findingOf(found::LinkGap{link, figure, expected, reference.name()}));
    }
}

} // namespace

BytesPerSecond expectedPeerCopy(const FabricModel& fabric, const Profile& profile) {
    const Count gpus = fabric.gpusPerNode * fabric.scaleUpNodes;
    const bool areAllBridged = gpus <= fabric.gpu.bridged;
    if (gpus == 1 || (fabric.gpu.interconnect == Interconnect::Pcie && !areAllBridged)) {
        return {};
    }
    return rateToPeers(fabric.gpu, profile, noCorrection, 1, areAllBridged);
}

BytesPerSecond portRateOf(const NodeType& node, const Catalog& catalog) {
    const NicType* nic = findById(catalog.nics, node.nic);
    return nic == nullptr || node.nics == 0 ? BytesPerSecond() : inBytes(nic->portSpeed);
}

void judgeTransfer(StoredResult& result, const ReferenceSystem& reference) {
    const auto& curve = result.measured<TransferCurve>();
    const BytesPerSecond port = portRateOf(reference.node(), reference.design().catalog);
    if (result.has(FindingKind::FailedRun)) {
        return;
    }
    if (result.figure(kpi::bandwidth) == nullptr) {
        result.comparison.add({caveat::OnlyLatency{}});
        return;
    }
    if (port.value == 0) {
        result.comparison.add({caveat::NoNic{reference.name()}});
        return;
    }
    // 64 KiB is perftest's default size, and is enough to fill a link.
    if (std::ranges::max(curve.points, {}, &TransferPoint::size).size < 64 * kibibyte) {
        result.comparison.add({caveat::SmallMessages{}});
        return;
    }
    result.comparison.add({caveat::TakenAsOnePort{}});
    compareWithRate(result, result.figures.front(), port * (curve.isBidirectional ? 2 : 1), reference,
                    found::LinkGap::Link::NicPort);
}

void judgeNodeLinks(StoredResult& result, const ReferenceSystem& reference) {
    const BytesPerSecond expected = expectedPeerCopy(*reference.fabric(), reference.design().profile);
    if (expected.value == 0) {
        result.comparison.add({caveat::NoScaleUpLink{reference.name()}});
        return;
    }
    for (Kpi& figure : result.figures) {
        if (std::ranges::count(betweenDevicesTests, figure.of) > 0) {
            compareWithRate(result, figure, expected, reference, found::LinkGap::Link::ScaleUp);
        }
    }
}

void judgeCompute(StoredResult& result, const ReferenceSystem& reference) {
    const Kpi* rate = result.figure(kpi::workRate);
    const FlopsPerSecond peak = reference.fabric()->gpu.peakFp64 * real(result.label.ranks.value_or(0));
    if (rate == nullptr || peak.value == 0) {
        return;
    }
    result.label.nodes = result.label.nodes.value_or(reference.fabric()->nodesFor(*result.label.ranks));
    result.comparison.add({caveat::OneGpuPerRank{}});
    if (const double share = rate->measured / peak.value; share > 1) {
        result.findings.push_back(findingOf(found::PastFp64Peak{share}));
    } else {
        result.add(kpi::shareOfPeak, share);
    }
}

} // namespace scalewright
