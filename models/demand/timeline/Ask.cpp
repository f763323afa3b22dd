#include "models/demand/timeline/Ask.h"

#include "models/design/demand/DemandPlan.h"

#include <numeric>

namespace scalewright {
namespace {

double meanOfDay(const ByHour<double>& byHour) {
    return std::reduce(byHour.begin(), byHour.end()) / hoursInDay;
}

PlanBasis::Unit unitOf(const EntryNeed& entry) {
    return {entry.need.fleet ? meanOfDay(entry.byHour) : real(entry.need.gpus), entry.need.held, entry.need.stepShare};
}

/// In GPU-hours. The work of a run of fixed time is its steps, so slower steps make it longer.
double gpuTimeOf(const PlanBasis::Unit& unit, bool isFixed) {
    return unit.gpus * (unit.held / hour) * (isFixed && unit.stepShare > 0 ? unit.stepShare : 1);
}

/// A history's jobs keep their sizes, and their times follow the speed of the GPUs.
void takeHistory(Ask& ask, const Demand& stream) {
    double shares = 0;
    Seconds gpuTime;
    Count granule = 0;
    for (const JobClass& jobs : stream.history) {
        shares += jobs.share;
        gpuTime += jobs.meanTime * real(jobs.gpus) * jobs.share;
        granule = std::gcd(granule, jobs.gpus);
    }
    ask.gpus = ask.leastGpus = real(granule);
    ask.duration = gpuTime * ask.relative / shares / ask.gpus;
}

void setStream(Ask& ask, const Demand& stream, const EntryNeed& entry) {
    if (!stream.history.empty()) {
        takeHistory(ask, stream);
    }
    ask.kind = stream.longestWait.value > 0 ? AskKind::Queue : AskKind::Runs;
    ask.load = stream.jobsPerDay * ask.gpus * (ask.duration / day);
    ask.headroom = entry.headroom;
}

void setBatch(Ask& ask, const Demand& batch) {
    ask.load = ask.gpus * (ask.duration / batch.period);
    ask.leastGpus = ask.gpus;
    ask.firstHour = static_cast<std::size_t>(batch.firstHour);
    ask.window = batch.window;
    if (batch.period < day) {
        ask.kind = AskKind::Steady;
        ask.byHour.fill(ask.load);
    } else {
        ask.kind = batch.period == day ? AskKind::Batch : AskKind::Runs;
    }
}

void setSteady(Ask& ask, const Demand& steady, double gpusOfBaseline, bool waits) {
    const double gpusEach = (steady.ranks > 0 ? real(steady.ranks) : gpusOfBaseline) * ask.relative;
    for (double& inHour : ask.byHour) {
        inHour = std::ceil(real(steady.jobsAtOnce) * inHour - 1e-9) * gpusEach;
    }
    ask.kind = waits ? AskKind::Waiting : AskKind::Steady;
    ask.leastGpus = ask.gpus;
    ask.load = meanOfDay(ask.byHour);
}

void setJob(Ask& ask, const Demand& demand, const EntryNeed& entry, const PlanBasis::Unit& unit, const Option& option) {
    const Need& need = entry.need;
    const bool holdsSpares = demand.pattern != DemandPattern::Stream && demand.pattern != DemandPattern::Steady;
    ask.gpus = real(holdsSpares ? entry.heldGpus() : need.gpus);
    ask.leastGpus = entry.leastGpus > 0 ? real(entry.leastGpus) : ask.gpus;
    // The work of a run of fixed time is the steps that the baseline gets through in it.
    ask.duration = need.held * (need.run->isFixed && unit.stepShare > 0 ? need.stepShare / unit.stepShare : 1);
    ask.margin = need.run->limiting - need.run->expected;
    ask.relative = real(need.gpus) * (ask.duration / unit.held) / unit.gpus;
    switch (demand.pattern) {
    case DemandPattern::Once:
        ask.kind = AskKind::OneRun;
        ask.start = demand.start;
        ask.due = demand.due;
        ask.growth = 0;
        break;
    case DemandPattern::Runs:
        ask.load = demand.runsPerYear * ask.gpus * (ask.duration / year);
        break;
    case DemandPattern::Stream:
        setStream(ask, demand, entry);
        break;
    case DemandPattern::Batch:
        setBatch(ask, demand);
        break;
    case DemandPattern::Steady:
        setSteady(ask, demand, unit.gpus, entry.canWait && option.queuesBatchWork);
        break;
    }
}

/// Sets only the times and the growth. The first entry starts in time for the deadline, given that its first run takes
/// `firstRun`, so that another option's slow delivery does not make it late.
Ask datedAsk(const Design& design, const Demand& demand, std::size_t index, Seconds workStart, Seconds firstRun) {
    const Seconds horizon = horizonOf(design);
    Seconds start = std::min(workStart, horizon / 2);
    if (const Seconds deadline = design.limits.deadline; index == 0 && deadline.value > 0) {
        start = std::clamp(deadline - firstRun, Seconds(), start);
    }
    const bool endsEarly = demand.end.value > 0 && (demand.pattern != DemandPattern::Once);
    return {.start = demand.start.value > 0 ? demand.start : start,
            .end = endsEarly ? std::min(demand.end, horizon) : horizon,
            .growth = demand.growth};
}

void setFleetGrowth(Ask& ask, const FleetSensitivity& fleet, Count standbyGpus) {
    if (ask.growth == 0 || fleet.sizes.empty() || ask.start >= ask.end) {
        return;
    }
    ask.fleet = std::make_shared<const FleetSensitivity>(fleet);
    ask.standbyGpus = real(standbyGpus);
    Seconds gpuTime;
    for (auto passed = static_cast<Count>(ask.start / month); month * real(passed) < ask.end; ++passed) {
        const Seconds from = std::max(ask.start, month * real(passed));
        const Seconds to = std::min(ask.end, month * real(passed + 1));
        gpuTime += (to - from) * meanOfDay(ask.grownByHour(ask.placedGrowth(from, to)));
    }
    ask.load = gpuTime / (ask.end - ask.start) / ask.meanGrowth(ask.start, ask.end);
}

Ask askOf(const Design& design, const Option& option, std::size_t index, const EntryNeed& entry,
          const PlanBasis& basis) {
    const Demand demand = entryFor(design, option, index);
    // The second keeps rounding from taking a run past the deadline.
    const std::optional<RunTimes>& run = entry.need.run;
    const Seconds firstRun = run ? entry.need.held + run->limiting - run->expected + Seconds(1) : Seconds();
    Ask ask = datedAsk(design, demand, index, basis.workStart, firstRun);
    ask.byHour = entry.byHour;
    ask.isLeftOut = leavesOut(design, option, index);
    ask.perGpu = entry.perGpu;
    if (!entry.runs()) {
        return ask;
    }
    const bool baselineRuns = index < basis.units.size() && basis.units[index].gpus > 0;
    const PlanBasis::Unit unit = baselineRuns ? basis.units[index] : unitOf(entry);
    if (const auto& fleet = entry.need.fleet) {
        ask.kind = AskKind::Service;
        ask.gpus = ask.leastGpus = real(fleet->replicaGpus);
        ask.load = meanOfDay(ask.byHour);
        setFleetGrowth(ask, *fleet, entry.standbyGpus);
        ask.relative = ask.load / unit.gpus;
    } else {
        setJob(ask, demand, entry, unit, option);
    }
    if (const auto& present = basis.present;
        present && index < present->units.size() && present->units[index].gpus > 0) {
        const bool isFixed = entry.need.run && entry.need.run->isFixed;
        ask.againstPresent = gpuTimeOf(unitOf(entry), isFixed) / gpuTimeOf(present->units[index], isFixed);
    }
    if (const Seconds deadline = design.limits.deadline;
        index == 0 && ask.kind == AskKind::OneRun && deadline.value > 0) {
        ask.due = ask.due.value > 0 ? std::min(ask.due, deadline) : deadline;
    }
    return ask;
}

/// Leaves the owned part of each job to be placed.
void burstBeyond(double ownedGpus, Ask& ask) {
    if (ask.kind != AskKind::Service && ask.leastGpus > ownedGpus) {
        const double owned = ownedGpus / ask.gpus;
        ask.burstRatio = 1 / owned - 1;
        ask.gpus = ask.leastGpus = ownedGpus;
        ask.load *= owned;
        ask.againstPresent *= owned;
        for (double& inHour : ask.byHour) {
            inHour *= owned;
        }
    }
}

/// More of the same mix of work, up to the utilisation on the baseline.
Ask furtherWork(const Design& design, std::span<const Ask> planned, const PlanBasis& basis) {
    double own = 0;
    double ofBaseline = 0;
    double ofPresent = 0;
    bool runsOnPresent = true;
    for (const Ask& ask : planned) {
        runsOnPresent = runsOnPresent && ask.againstPresent > 0;
        ofPresent += runsOnPresent ? ask.gpuHours() / ask.againstPresent : 0;
        own += ask.gpuHours();
        ofBaseline += ask.gpuHours() / ask.relative;
    }
    const Seconds horizon = horizonOf(design);
    Ask further{
        .kind = AskKind::Further, .start = std::min(basis.workStart, horizon / 2), .end = horizon, .leastGpus = 0};
    const double lacking =
        design.economics.utilisation * basis.baselineGpus - ofBaseline / ((horizon - further.start) / hour);
    further.load = ofBaseline > 0 ? std::max(0.0, lacking) * own / ofBaseline : 0;
    further.againstPresent = runsOnPresent && ofPresent > 0 ? own / ofPresent : 0;
    return further;
}

} // namespace

double Ask::meanGrowth(Seconds from, Seconds to) const {
    if (growth == 0) {
        return 1;
    }
    const double rate = std::log1p(growth);
    const double exponent = rate * ((to - from) / year);
    return std::exp(rate * ((from - start) / year)) * (exponent == 0 ? 1 : std::expm1(exponent) / exponent);
}

double Ask::gpuHours() const {
    if (kind == AskKind::OneRun) {
        return gpus * (duration / hour);
    }
    return start < end ? load * meanGrowth(start, end) * ((end - start) / hour) : 0;
}

double Ask::placedGrowth(Seconds from, Seconds to) const {
    if (!fleet) {
        return meanGrowth(from, to);
    }
    const double passed = std::floor((from + to) / 2 / month);
    return growthAt(growth > 0 ? std::min(end, month * (passed + 1)) : std::max(start, month * passed));
}

ByHour<double> Ask::grownByHour(double grown) const {
    ByHour<double> wanted = byHour;
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        if (!fleet) {
            wanted.at(at) *= grown;
        } else if (at > 0 && fleet->shares.at(at) == fleet->shares.at(at - 1) && byHour.at(at) == byHour.at(at - 1)) {
            wanted.at(at) = wanted.at(at - 1);
        } else if (const double share = fleet->shares.at(at); share > 0 && grown != 1) {
            const double sized = fleet->gpusAt(share * grown) + standbyGpus;
            wanted.at(at) = grown > 1 ? std::max(byHour.at(at), sized) : std::min(byHour.at(at), sized);
        }
    }
    return wanted;
}

double mostGrowthOf(const Design& design, const Option& option, std::size_t entry, Seconds workStart) {
    if (design.demand.empty() || design.demand[entry].growth <= 0) {
        return 1;
    }
    const Ask ask = datedAsk(design, entryFor(design, option, entry), entry, workStart, Seconds());
    return std::max(1.0, ask.growthAt(ask.end));
}

bool growsWithLoad(const Design& design, const Option& option) {
    return growsToFleet(design, option) && (option.terms.tenure == Tenure::OnDemand || !option.terms.mayOverflow());
}

std::vector<PlanBasis::Unit> unitsOf(std::span<const EntryNeed> needs) {
    std::vector<PlanBasis::Unit> units(needs.size());
    std::ranges::transform(needs, units.begin(), unitOf);
    return units;
}

std::vector<Ask> asksOf(const Design& design, const Option& option, std::span<const EntryNeed> needs,
                        const PlanBasis& basis, double ownedGpus) {
    std::vector<Ask> asks;
    asks.reserve(needs.size() + 1);
    for (std::size_t index = 0; index < needs.size(); ++index) {
        asks.push_back(askOf(design, option, index, needs[index], basis));
    }
    if (design.economics.utilisation > 0) {
        asks.push_back(furtherWork(design, asks, basis));
    }
    if (option.terms.tenure == Tenure::OwnAndBurst) {
        for (Ask& ask : asks) {
            burstBeyond(ownedGpus, ask);
        }
    }
    return asks;
}

} // namespace scalewright
