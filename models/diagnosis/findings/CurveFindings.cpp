#include "models/diagnosis/findings/CurveFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/evidence/nccl/Settings.h"

#include <map>

namespace scalewright {
namespace {

using RatePoints = std::span<const RatePoint>;

/// Three doubling sizes span 4, less rounding. Sizes that lie closer are level on any curve.
constexpr double narrowestFlatSpan = 3.5;

std::string pointText(const RatePoint& point) {
    return fmt::format("{} at {}", text(point.rate), binarySizeText(point.size));
}

/// In order of size.
std::vector<RatePoint> medianOfEachSize(RatePoints points) {
    std::map<Bytes, std::vector<double>> repeats;
    for (const RatePoint& point : points) {
        repeats[point.size].push_back(point.rate.value);
    }
    std::vector<RatePoint> medians;
    medians.reserve(repeats.size());
    for (auto& [size, rates] : repeats) {
        medians.push_back({size, BytesPerSecond(quantileOf(std::move(rates), 0.5))});
    }
    return medians;
}

/// The deepest.
std::optional<Finding> findDip(RatePoints points, const ReviewRules& rules) {
    std::vector<const RatePoint*> highestAfter(points.size(), &points.back());
    for (std::size_t index = points.size() - 1; index-- > 0;) {
        const RatePoint* later = highestAfter[index + 1];
        highestAfter[index] = points[index + 1].rate > later->rate ? &points[index + 1] : later;
    }
    std::optional<Finding> dip;
    double deepest = rules.dipFall;
    const RatePoint* high = points.data();
    for (std::size_t index = 1; index < points.size(); ++index) {
        const RatePoint& point = points[index];
        high = point.rate > high->rate ? &point : high;
        const double fall = high->rate.value > 0 ? 1 - point.rate / high->rate : 0;
        if (fall > deepest && highestAfter[index]->rate >= high->rate * (1 - rules.dipFall)) {
            deepest = fall;
            dip = {FindingKind::Dip,
                   fmt::format("It dips by {}, from {} to {}, and recovers to {}.", percentText(fall), pointText(*high),
                               pointText(point), text(highestAfter[index]->rate)),
                   "Repeat that size with NCCL_ALGO and NCCL_PROTO forced in turn, to see whether the library picks "
                   "the wrong one there."};
        }
    }
    return dip;
}

/// The first.
std::optional<Finding> findFlat(RatePoints points, const RatePoint& peak, const ReviewRules& rules) {
    for (auto first = points.begin(); first != points.end(); ++first) {
        BytesPerSecond least = first->rate;
        BytesPerSecond most = first->rate;
        auto end = first;
        for (; end != points.end(); ++end) {
            least = std::min(least, end->rate);
            most = std::max(most, end->rate);
            if (most > least * (1 + rules.flatBand) || most >= peak.rate * rules.lowShareOfPeak) {
                break;
            }
        }
        if (end - first >= 3 && (end - 1)->size >= first->size * narrowestFlatSpan) {
            return Finding{FindingKind::Flat,
                           fmt::format("It stays near {} from {} to {}, though it reaches {}.", text(first->rate),
                                       binarySizeText(first->size), binarySizeText((end - 1)->size), pointText(peak)),
                           "Repeat those sizes with more channels, a larger NCCL_BUFFSIZE and each protocol forced."};
        }
        // Any later start of a stretch that reached the end is shorter still.
        if (end == points.end()) {
            break;
        }
    }
    return std::nullopt;
}

std::string collectiveTitle(const CollectiveRun& run) {
    std::string name(run.collective ? nameOf(*run.collective) : "A collective");
    if (!run.ranks) {
        return name;
    }
    return fmt::format("{} on {}{}", name, counted(*run.ranks, "GPU"),
                       run.nodes ? ", " + counted(*run.nodes, "node") : "");
}

} // namespace

std::vector<Finding> shapeFindings(std::vector<RatePoint> points, const ReviewRules& rules) {
    // Sizes are rounded down to whole shares, so 1 MiB may be a little less.
    std::erase_if(points, [](const RatePoint& point) { return point.size < 0.99 * mebibyte; });
    points = medianOfEachSize(points);
    std::vector<Finding> findings;
    if (points.size() < 2) {
        return findings;
    }
    const RatePoint& peak = *std::ranges::max_element(points, {}, &RatePoint::rate);
    for (const auto& finding : {findDip(points, rules), findFlat(points, peak, rules)}) {
        if (finding) {
            findings.push_back(*finding);
        }
    }
    if (points.back().rate < peak.rate * rules.lowShareOfPeak) {
        findings.push_back({FindingKind::Collapse,
                            fmt::format("It collapses from {} to {}.", pointText(peak), pointText(points.back())),
                            "Read the ports' pause, ECN and discard counters before and after a repeat, and run "
                            "ib_write_bw between the same nodes."});
    }
    return findings;
}

std::vector<Finding> findingsOf(const CollectiveRun& run, const ReviewRules& rules) {
    std::vector<RatePoint> points;
    points.reserve(run.rows.size());
    for (const CollectiveRow& row : run.rows) {
        points.push_back({row.size, row.timing().busbw});
    }
    std::vector<Finding> findings =
        run.isOfOneRank() ? std::vector<Finding>() : shapeFindings(std::move(points), rules);
    if (run.failedValidation) {
        const auto wrong = std::ranges::count_if(run.rows, [](const CollectiveRow& row) {
            return std::ranges::any_of(std::array{row.outOfPlace, row.inPlace},
                                       [](const auto& timing) { return timing && timing->wrong > 0; });
        });
        findings.insert(
            findings.begin(),
            {FindingKind::ValidationFailed,
             wrong > 0 ? fmt::format("The data came back wrong in {} of {}, so its speed means nothing.", wrong,
                                     counted(std::ssize(run.rows), "row"))
                       : "The test says that the data came back wrong, so its speed means nothing.",
             "Halve the set of nodes until the faulty GPU or link is found, and read its ECC and link errors."});
    }
    if (run.stopsEarly && !run.rows.empty()) {
        findings.push_back({FindingKind::Incomplete,
                            fmt::format("It stops early, after {}.", binarySizeText(run.rows.back().size)),
                            "Run it again to its end, with NCCL_DEBUG=WARN."});
    }
    return findings;
}

std::string forcedText(const CollectiveRun& run) {
    const bool isForced =
        nccl::allowedBy(run.settings, run.collective.value_or(Collective::AllReduce)) != AllowedAlgorithms();
    return isForced ? "with " + run.settings : "";
}

void describeCollective(StoredResult& result, const ReviewRules& rules) {
    const CollectiveRun& run = result.run;
    result.title = collectiveTitle(run);
    result.test = run.device;
    result.hosts = run.hosts;
    result.findings = findingsOf(run, rules);
    result.add(kpi::peakBusbw, run.peakBusbw().value);
    if (!run.rows.empty()) {
        const auto [smallest, largest] = std::ranges::minmax_element(run.rows, {}, &CollectiveRow::size);
        const std::string forced = forcedText(run);
        result.workload = fmt::format(
            "sizes to {}{}{}{}", binarySizeText(largest->size), run.dataType.empty() ? "" : " of " + run.dataType,
            run.split == GroupSplit::None ? "" : ", in groups that ran at once", forced.empty() ? "" : ", " + forced);
        result.add(kpi::lastBusbw, largest->timing().busbw.value, "at " + binarySizeText(largest->size));
        result.add(kpi::messageTime, smallest->timing().time.value, "at " + binarySizeText(smallest->size));
    }
}

void describeTransfer(StoredResult& result, const ReviewRules& rules) {
    const TransferCurve& curve = result.source->curves[result.index];
    const auto [smallest, largest] = std::ranges::minmax_element(curve.points, {}, &TransferPoint::size);
    std::vector<RatePoint> rates;
    for (const TransferPoint& point : curve.points) {
        if (point.bandwidth) {
            rates.push_back({point.size, *point.bandwidth});
        }
    }
    rates = medianOfEachSize(rates);
    result.title = curve.test.empty() ? "A transfer" : curve.test;
    result.workload = "sizes to " + binarySizeText(largest->size);
    if (!rates.empty()) {
        result.add(kpi::bandwidth, std::ranges::max(rates, {}, &RatePoint::rate).rate.value,
                   curve.isBidirectional ? "at its peak, both ways" : "at its peak");
    }
    if (const auto time = smallest->meanTime ? smallest->meanTime : smallest->medianTime) {
        result.add(kpi::messageTime, time->value, "at " + binarySizeText(smallest->size));
    }
    result.findings = shapeFindings(std::move(rates), rules);
}

} // namespace scalewright
