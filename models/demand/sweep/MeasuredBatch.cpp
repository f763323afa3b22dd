#include "models/demand/sweep/MeasuredBatch.h"

#include <cmath>

namespace scalewright {
namespace {

ScalingSweep slowestRunsOf(const ScalingSweep& runs) {
    ScalingSweep slowest;
    for (const SweepSize& size : sizesOf(runs)) {
        slowest.points.push_back({size.size, size.slowest});
    }
    return slowest;
}

} // namespace

MeasuredBatch::MeasuredBatch(const ScalingSweep& runs, const CalibrationConstants& constants)
    : m_typical(runs, constants), m_slowest(slowestRunsOf(runs), constants) {}

SweptSize MeasuredBatch::at(Count gpus) const {
    const SweepForecast typical = m_typical.at(real(gpus));
    const SweepSize& first = m_typical.sizes().front();
    const auto measured = std::ranges::find(m_typical.sizes(), gpus, &SweepSize::size);
    SweptSize size{.gpus = gpus, .isMeasured = measured != m_typical.sizes().end(), .typical = typical.time};
    size.slowest = size.isMeasured ? measured->slowest : std::max(m_slowest.at(real(gpus)).high, typical.high);
    size.range = {(size.isMeasured ? measured->fastest : typical.low) / typical.time,
                  (size.isMeasured ? size.slowest : typical.high) / typical.time};
    size.efficiency = first.median * real(first.size) / (typical.time * real(gpus));
    return size;
}

Rung MeasuredBatch::rungOf(const SweptSize& size, const DecisionRules& rules) const {
    Rung rung{.ranks = size.gpus,
              .efficiency = size.efficiency,
              .leastEfficiency = size.efficiency / size.range.high,
              .mostEfficiency = std::min(size.efficiency / size.range.low, std::max(1.0, size.efficiency)),
              .steps = 1,
              .range = size.range,
              .isMeasured = size.isMeasured};
    const auto [a, b, c] = m_typical.coefficients();
    const Seconds divided = a / real(size.gpus);
    const double computeShare = divided.value > 0 ? divided / (divided + b + c * std::log2(real(size.gpus))) : 0;
    rung.step.ranks = size.gpus;
    rung.step.terms[Term::Compute] = size.typical * computeShare;
    rung.step.terms[Term::Serial] = size.typical * (1 - computeShare);
    rung.bottleneck = computeShare > rules.computeBoundShare ? Constraint::Compute : Constraint::Serial;
    rung.run.wallTime = rung.run.parts[RunPart::Useful] = size.typical;
    return rung;
}

std::vector<Count> MeasuredBatch::measuredSizes() const {
    std::vector<Count> sizes;
    std::ranges::transform(m_typical.sizes(), std::back_inserter(sizes), &SweepSize::size);
    return sizes;
}

std::vector<DerivationLine> MeasuredBatch::derivationOf(const SweptSize& size) const {
    std::vector<DerivationLine> lines;
    const Derivation derivation = Derivation(lines).about("Measured run times");
    const auto [a, b, c] = m_typical.coefficients();
    derivation.note("a", "of the fit a / n + b + c log2 n to the medians", a);
    derivation.note("b", "of the same", b);
    derivation.note("c", "of the same", c);
    derivation.note(
        "run", size.isMeasured ? "the median of the measured runs" : "the fit, through the nearest measured medians",
        size.typical);
    derivation.note("slowest run",
                    size.isMeasured ? "as measured"
                                    : "the slow end of the 80% range of the same fit to the slowest runs",
                    size.slowest);
    return lines;
}

Need needOf(const Workload& workload, const SweptSize& size) {
    return {.gpus = size.gpus,
            .held = size.typical,
            .period = workload.period,
            .run = RunTimes{size.typical, size.shortestRun(), size.longestRun(), std::max(size.slowest, size.typical),
                            size.isMeasured ? LimitingRun::SlowestMeasured : LimitingRun::SlowestForecast},
            .range = size.range};
}

} // namespace scalewright
