// The words for findings on collectives and point-to-point transfers.

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"
#include "reports/wording/findings/FindingWords.h"

namespace scalewright {
namespace {

std::string ratePointText(const RatePoint& point) {
    return fmt::format("{} at {}", text(point.rate), binarySizeText(point.size));
}

} // namespace

FindingWords wordsFor(const found::Dip& facts) {
    return {fmt::format("It dips by {}, from {} to {}, and recovers to {}.", percentText(facts.fall),
                        ratePointText(facts.from), ratePointText(facts.to), text(facts.recoversTo)),
            "Repeat that size with NCCL_ALGO and NCCL_PROTO forced in turn, to see whether the library picks the wrong "
            "one there."};
}

FindingWords wordsFor(const found::Plateau& facts) {
    return {fmt::format("It stays near {} from {} to {}, though it reaches {}.", text(facts.first.rate),
                        binarySizeText(facts.first.size), binarySizeText(facts.lastSize), ratePointText(facts.peak)),
            "Repeat those sizes with more channels, a larger NCCL_BUFFSIZE and each protocol forced."};
}

FindingWords wordsFor(const found::Collapse& facts) {
    return {fmt::format("It collapses from {} to {}.", ratePointText(facts.peak), ratePointText(facts.last)),
            "Read the ports' pause, ECN and discard counters before and after a repeat, and run ib_write_bw between "
            "the same nodes."};
}

FindingWords wordsFor(const found::CorruptCollective& facts) {
    return {facts.wrongRows > 0 ? fmt::format("The data came back wrong in {} of {}, so its speed means nothing.",
                                              facts.wrongRows, counted(facts.rows, "row"))
                                : "The test says that the data came back wrong, so its speed means nothing.",
            "Halve the set of nodes until the faulty GPU or link is found, and read its ECC and link errors."};
}

FindingWords wordsFor(const found::StopsEarly& facts) {
    return {fmt::format("It stops early, after {}.", binarySizeText(facts.lastSize)),
            "Run it again to its end, with NCCL_DEBUG=WARN."};
}

FindingWords wordsFor(const found::CollectiveGap& facts) {
    return {fmt::format("At {} it gives {}, which is {} of the {} that “{}” should reach there. The ceiling is {}.",
                        binarySizeText(facts.reached.size), text(facts.reached.rate),
                        percentText(facts.reached.rate / facts.expected), text(facts.expected), facts.system,
                        text(facts.ceiling)),
            facts.crossesNetwork ? "Run it with NCCL_DEBUG=INFO, and check that the network plug-in, every NIC and "
                                   "GPUDirect RDMA are in use. Then run ib_write_bw on each NIC."
                                 : "Run nvbandwidth (TransferBench on AMD GPUs) on the node, and check with "
                                   "NCCL_DEBUG=INFO that peer-to-peer copies and NVLink SHARP (NVLS) are on."};
}

FindingWords wordsFor(const found::RatePastCeiling& facts) {
    return {fmt::format("It reaches {}, far above the {} of “{}”, so it cannot have run on that system.",
                        text(facts.measured), text(facts.ceiling), facts.system),
            "Check its ranks and nodes, and the links that the system is drawn with."};
}

FindingWords wordsFor(const found::CorruptTransfer& /*facts*/) {
    return {"The data that arrived was not what was sent.",
            "Run it again on each pair of nodes, and read the ports' error counters."};
}

FindingWords wordsFor(const found::SlowNic& facts) {
    return {fmt::format("{} reaches {}, against a median of {} over the file's {} runs of this test.", facts.device,
                        text(facts.rate), text(facts.median), facts.runs),
            "Check that NIC's port speed, cable and PCIe width, and those of the NIC at the other end."};
}

FindingWords wordsFor(const found::SilentNics& facts) {
    return {fmt::format("The test began on {}, and gave no result.", excerpt(facts.devices)),
            "Check the port's state with ibstat, and run the test on it again."};
}

} // namespace scalewright
