#include "models/diagnosis/judge/JudgeLinks.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/PartFindings.h"

namespace scalewright {
namespace {

void holdToRate(StoredResult& result, Kpi& figure, BytesPerSecond expected, const ReferenceSystem& reference,
                std::string next) {
    const BytesPerSecond measured(figure.measured);
    if (result.health() == Health::Invalid) {
        return;
    }
    if (measured > expected * reference.design().rules.impossibleShare) {
        result.findings.push_back(impossibleRate(measured, expected, reference));
        return;
    }
    figure.predicted = expected.value;
    result.comparison.share = std::min(result.comparison.share.value_or(measured / expected), measured / expected);
    result.isHeldToStandard = true;
    if (measured < expected * reference.design().rules.healthyShare) {
        result.findings.push_back(
            {FindingKind::Gap,
             fmt::format("{} is {}: {} of the {} that {} should reach.", figure.label(), text(measured),
                         percentText(measured / expected), text(expected), reference.quotedName()),
             std::move(next)});
    }
}

} // namespace

Finding impossibleRate(BytesPerSecond measured, BytesPerSecond ceiling, const ReferenceSystem& reference) {
    return {FindingKind::OtherSystem,
            fmt::format("It reaches {}, far past the {} of {}, so it is not of that system.", text(measured),
                        text(ceiling), reference.quotedName()),
            "Check its ranks and nodes, and the links that the system is drawn with."};
}

BytesPerSecond expectedPeerCopy(const FabricModel& fabric, const Profile& profile) {
    const Count gpus = fabric.gpusPerNode * fabric.scaleUpNodes;
    const bool areAllBridged = gpus <= fabric.gpu.bridged;
    if (gpus == 1 || (fabric.gpu.interconnect == Interconnect::Pcie && !areAllBridged)) {
        return {};
    }
    return rateToPeers(fabric.gpu, profile, 1, areAllBridged);
}

BytesPerSecond portRateOf(const NodeType& node, const Catalog& catalog) {
    const NicType* nic = findById(catalog.nics, node.nic);
    return nic == nullptr || node.nics == 0 ? BytesPerSecond() : inBytes(nic->portSpeed);
}

void judgeTransfer(StoredResult& result, const ReferenceSystem& reference) {
    const TransferCurve& curve = result.source->curves[result.index];
    const BytesPerSecond port = portRateOf(reference.node(), reference.design().catalog);
    if (result.has(FindingKind::FailedRun)) {
        return;
    }
    if (result.figure(kpi::bandwidth) == nullptr) {
        result.comparison.add("It gives only latency, for which the model has no pass mark. Run a bandwidth test too.");
        return;
    }
    if (port.value == 0) {
        result.comparison.add(fmt::format("{} has no NIC to hold it to.", reference.quotedName()));
        return;
    }
    // perftest's own default size, which fills a link.
    if (std::ranges::max(curve.points, {}, &TransferPoint::size).size < 64 * kibibyte) {
        result.comparison.add("Its messages are too small to fill a link. Run it with 64 KiB or more.");
        return;
    }
    result.comparison.add("It is taken to be between two nodes, over one port of each.");
    holdToRate(result, result.figures.front(), port * (curve.isBidirectional ? 2 : 1), reference,
               "Check the port's speed and the NIC's PCIe width, and repeat with the process pinned beside the NIC.");
}

void judgeNodeLinks(StoredResult& result, const ReferenceSystem& reference) {
    const BytesPerSecond expected = expectedPeerCopy(*reference.fabric(), reference.design().profile);
    if (expected.value == 0) {
        result.comparison.add(
            fmt::format("{} has no scale-up link between every pair of GPUs, and copies over PCIe have no pass mark.",
                        reference.quotedName()));
        return;
    }
    for (Kpi& figure : result.figures) {
        if (std::ranges::count(betweenDevicesTests, figure.of) > 0) {
            holdToRate(result, figure, expected, reference,
                       "Check that every scale-up link is up, and that peer-to-peer copies are on.");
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
    result.comparison.add("Each rank is taken to have one GPU.");
    if (const double share = rate->measured / peak.value; share > 1) {
        result.findings.push_back({FindingKind::Impossible,
                                   fmt::format("It claims {} of the FP64 peak of its GPUs.", percentText(share)),
                                   "Check its ranks, and whether it ran in mixed or emulated precision."});
    } else {
        result.add(kpi::shareOfPeak, share);
    }
}

} // namespace scalewright
