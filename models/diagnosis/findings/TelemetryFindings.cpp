#include "models/diagnosis/findings/TelemetryFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/FindingFacts.h"

namespace scalewright {
namespace {

struct WatchedCounter {
    std::optional<double> PortCounters::* member;
    KpiKind kind;
    FindingKind finding;
};

constexpr auto watchedCounters = std::to_array<WatchedCounter>({
    {&PortCounters::portDiscards,
     {"port_discards", "Port discards", Unit::None, Better::Lower, Symptom::Drops},
     FindingKind::Drops},
    {&PortCounters::hostBufferDrops,
     {"host_buffer_drops", "Host buffer drops", Unit::None, Better::Lower, Symptom::Drops},
     FindingKind::Drops},
    {&PortCounters::pauseFramesReceived,
     {"rx_pause_frames", "Pauses received", Unit::None, Better::Lower, Symptom::Pauses},
     FindingKind::Pauses},
    {&PortCounters::ecnMarked,
     {"ecn_marked", "ECN marks", Unit::None, Better::Lower, Symptom::Congestion},
     FindingKind::Congestion},
    {&PortCounters::cnpSent,
     {"cnp_sent", "CNPs sent", Unit::None, Better::Lower, Symptom::Congestion},
     FindingKind::Congestion},
    {&PortCounters::transmitWaitTicks,
     {"xmit_wait", "Transmit wait ticks", Unit::None, Better::Lower, Symptom::Congestion},
     FindingKind::Congestion},
});

void addToMean(RunningMean& mean, std::optional<double> value) {
    mean.sum += value.value_or(0);
    mean.count += value ? 1 : 0;
}

/// An idle GPU lowers its clock, which is no fault.
bool isUnderLoad(const DeviceSample& sample, const FindingRules& rules) {
    return sample.busy >= rules.leastBusyShare || sample.tensorActive >= rules.leastTensorShare;
}

std::vector<double> clocksUnderLoad(const DeviceSeries& device, const FindingRules& rules) {
    std::vector<double> clocks;
    for (const DeviceSample& sample : device.samples) {
        if (sample.smClockMegahertz && isUnderLoad(sample, rules)) {
            clocks.push_back(*sample.smClockMegahertz);
        }
    }
    return clocks;
}

void findSlowClocks(StoredResult& result, const ReviewRules& rules) {
    /// The first fifth of a series is compared with the last fifth.
    constexpr std::ptrdiff_t parts = 5;
    std::vector<double> medians;
    std::pair<double, const DeviceSeries*> slowest{};
    for (const DeviceSeries& device : result.measured<DeviceTelemetry>().devices) {
        const std::vector<double> clocks = clocksUnderLoad(device, rules.findings);
        if (clocks.empty()) {
            continue;
        }
        medians.push_back(quantileOf(clocks, 0.5));
        slowest =
            slowest.second == nullptr || medians.back() < slowest.first ? std::pair{medians.back(), &device} : slowest;
        const std::ptrdiff_t part = std::ssize(clocks) / parts;
        if (part < 2 || result.has(FindingKind::Throttling)) {
            continue;
        }
        result.isHeldToStandard = true;
        const double start = quantileOf({clocks.begin(), clocks.begin() + part}, 0.5);
        if (const double end = quantileOf({clocks.end() - part, clocks.end()}, 0.5);
            end < start * (1 - rules.likePartsBand)) {
            result.findings.push_back(findingOf(found::ClockFalls{device.host, device.gpu, start, end}));
        }
    }
    if (medians.size() >= 3 && slowest.first < quantileOf(medians, 0.5) * (1 - rules.likePartsBand)) {
        result.findings.push_back(findingOf(
            found::SlowClock{slowest.second->host, slowest.second->gpu, slowest.first, quantileOf(medians, 0.5)}));
    }
}

void addOfu(StoredResult& result, double tensorClockMegahertz) {
    RunningMean cycles;
    double highest = 0;
    for (const DeviceSeries& device : result.measured<DeviceTelemetry>().devices) {
        for (const DeviceSample& sample : device.samples) {
            highest = std::max(highest, sample.smClockMegahertz.value_or(0));
            if (sample.tensorActive && sample.smClockMegahertz) {
                addToMean(cycles, *sample.tensorActive * *sample.smClockMegahertz);
            }
        }
    }
    if (cycles.count > 0 && highest > 0) {
        result.add(kpi::ofu, *cycles.value() / (tensorClockMegahertz > 0 ? tensorClockMegahertz : highest));
    }
}

} // namespace

void describeTelemetry(StoredResult& result, const ReviewRules& rules, double tensorClockMegahertz) {
    const std::vector<DeviceSeries>& devices = result.measured<DeviceTelemetry>().devices;
    RunningMean tensor;
    RunningMean busy;
    RunningMean clock;
    RunningMean power;
    for (const DeviceSeries& device : devices) {
        addToMean(tensor, device.tensorActive.value());
        addToMean(clock, device.smClockMegahertz.value());
        std::optional<Seconds> loadedFrom;
        for (const DeviceSample& sample : device.samples) {
            addToMean(busy, sample.busy);
            addToMean(power, sample.power ? std::optional(sample.power->value) : std::nullopt);
            if (sample.at && isUnderLoad(sample, rules.findings)) {
                loadedFrom = loadedFrom.value_or(*sample.at);
                result.duration = std::max(result.duration, *sample.at - *loadedFrom);
            }
        }
    }
    result.title = "Telemetry of " + counted(std::ssize(devices), "GPU");
    result.test = devices.front().host;
    addOfu(result, tensorClockMegahertz);
    for (const auto& [kind, mean] :
         {std::pair{kpi::tensorActive, tensor}, {kpi::busy, busy}, {kpi::clock, clock}, {kpi::power, power}}) {
        if (mean.count > 0) {
            result.add(kind, *mean.value());
        }
    }
    findSlowClocks(result, rules);
}

void describeCounters(StoredResult& result) {
    const std::vector<PortCounters>& ports = result.measured<CounterSnapshot>().ports;
    result.title = "Counters of " + counted(std::ssize(ports), "port");
    for (const PortCounters& port : ports) {
        result.test += port.port + " ";
    }
    for (const WatchedCounter& counter : watchedCounters) {
        RunningMean all;
        for (const PortCounters& port : ports) {
            addToMean(all, port.*counter.member);
        }
        if (all.count > 0) {
            result.add(counter.kind, all.sum);
        }
        if (all.sum > 0) {
            const std::string& worst = std::ranges::max_element(ports, {}, counter.member)->port;
            result.findings.push_back(
                findingOf(found::CounterTotal{counter.finding, counter.kind, all.sum, ports.size() > 1 ? worst : ""}));
        }
    }
}

void compareCounters(StoredResult& later, const StoredResult& earlier) {
    std::vector<Finding> rises;
    for (const WatchedCounter& counter : watchedCounters) {
        const Kpi* now = later.figure(counter.kind);
        const Kpi* before = earlier.figure(counter.kind);
        if (now == nullptr || before == nullptr) {
            continue;
        }
        if (now->measured < before->measured) {
            return; // they were reset in between
        }
        if (now->measured > before->measured) {
            rises.push_back(findingOf(
                found::CounterRise{counter.finding, counter.kind, now->measured - before->measured, earlier.name()}));
        }
    }
    later.isHeldToStandard = rises.empty();
    later.findings = std::move(rises);
}

} // namespace scalewright
