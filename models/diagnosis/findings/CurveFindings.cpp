#include "models/diagnosis/findings/CurveFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/evidence/nccl/Settings.h"

#include <map>

namespace scalewright {
namespace {

using RatePoints = std::span<const RatePoint>;

/// The medians are in order of size.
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

/// Finds the deepest dip.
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
            dip = findingOf(found::Dip{fall, *high, point, highestAfter[index]->rate});
        }
    }
    return dip;
}

/// Finds the first flat stretch.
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
        if (end - first >= 3 && (end - 1)->size >= first->size * rules.findings.narrowestFlatSpan) {
            return findingOf(found::Plateau{*first, (end - 1)->size, peak});
        }
        // This stretch reached the last point, so any that starts later is shorter still.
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

/// Dips, flat stretches and a collapse, among the sizes from 1 MiB. The points may be in any order, and those of one
/// size count as their median.
std::vector<Finding> shapeFindings(std::vector<RatePoint> points, const ReviewRules& rules) {
    // nccl-tests rounds a size down to divide evenly among the ranks, so 1 MiB may appear as a little less.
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
        findings.push_back(findingOf(found::Collapse{peak, points.back()}));
    }
    return findings;
}

std::vector<Finding> collectiveFindings(const CollectiveRun& run, const ReviewRules& rules) {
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
        findings.insert(findings.begin(), findingOf(found::CorruptCollective{wrong, std::ssize(run.rows)}));
    }
    if (run.stopsEarly && !run.rows.empty()) {
        findings.push_back(findingOf(found::StopsEarly{run.rows.back().size}));
    }
    return findings;
}

} // namespace

bool hasForcedAlgorithm(const CollectiveRun& run) {
    return nccl::allowedBy(run.settings, run.collective.value_or(Collective::AllReduce)) != AllowedAlgorithms();
}

void describeCollective(StoredResult& result, const ReviewRules& rules) {
    const CollectiveRun& run = result.run;
    result.title = collectiveTitle(run);
    result.test = run.device;
    result.hosts = run.hosts;
    result.findings = collectiveFindings(run, rules);
    result.add(kpi::peakBusbw, run.peakBusbw().value);
    if (!run.rows.empty()) {
        const auto [smallest, largest] = std::ranges::minmax_element(run.rows, {}, &CollectiveRow::size);
        result.workload = fmt::format("sizes to {}{}{}{}", binarySizeText(largest->size),
                                      run.dataType.empty() ? "" : " of " + run.dataType,
                                      run.split == GroupSplit::None ? "" : ", in groups that ran at once",
                                      hasForcedAlgorithm(run) ? ", with " + run.settings : "");
        result.add(kpi::lastBusbw, largest->timing().busbw.value, "at " + binarySizeText(largest->size));
        result.add(kpi::messageTime, smallest->timing().time.value, "at " + binarySizeText(smallest->size));
    }
}

void describeTransfer(StoredResult& result, const ReviewRules& rules) {
    const auto& curve = result.measured<TransferCurve>();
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
