#include "models/diagnosis/findings/TelemetryFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"

#include <cmath>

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

void addTo(RunningMean& mean, std::optional<double> value) {
    mean.sum += value.value_or(0);
    mean.count += value ? 1 : 0;
}

/// An idle GPU lowers its clock, which is no fault.
bool isUnderLoad(const DeviceSample& sample) {
    return sample.busy >= 0.5 || sample.tensorActive >= 0.1;
}

std::vector<double> clocksUnderLoad(const DeviceSeries& device) {
    std::vector<double> clocks;
    for (const DeviceSample& sample : device.samples) {
        if (sample.smClockMegahertz && isUnderLoad(sample)) {
            clocks.push_back(*sample.smClockMegahertz);
        }
    }
    return clocks;
}

std::string deviceName(const DeviceSeries& device) {
    return fmt::format("{}{}", device.gpu.empty() ? "The GPU" : "GPU " + device.gpu,
                       device.host.empty() ? "" : " of " + device.host);
}

void findSlowClocks(StoredResult& result, const ReviewRules& rules) {
    /// The start and the end of a series are each this part of it.
    constexpr std::ptrdiff_t parts = 5;
    std::vector<double> medians;
    std::pair<double, const DeviceSeries*> slowest{};
    for (const DeviceSeries& device : result.source->devices) {
        const std::vector<double> clocks = clocksUnderLoad(device);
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
            result.findings.push_back(
                {FindingKind::Throttling,
                 fmt::format("{} slows under load, from {:.0f} to {:.0f} MHz.", deviceName(device), start, end),
                 "Log the reasons for its clock events, with its power and temperature."});
        }
    }
    if (medians.size() >= 3 && slowest.first < quantileOf(medians, 0.5) * (1 - rules.likePartsBand)) {
        result.findings.push_back({FindingKind::Straggler,
                                   fmt::format("{} runs at {:.0f} MHz under load, against a median of {:.0f}.",
                                               deviceName(*slowest.second), slowest.first, quantileOf(medians, 0.5)),
                                   "Log the reasons for its clock events, and check its cooling and power limit."});
    }
}

void addOfu(StoredResult& result, double tensorClockMegahertz) {
    RunningMean cycles;
    double highest = 0;
    for (const DeviceSeries& device : result.source->devices) {
        for (const DeviceSample& sample : device.samples) {
            highest = std::max(highest, sample.smClockMegahertz.value_or(0));
            if (sample.tensorActive && sample.smClockMegahertz) {
                addTo(cycles, *sample.tensorActive * *sample.smClockMegahertz);
            }
        }
    }
    if (cycles.count > 0 && highest > 0) {
        result.add(kpi::ofu, *cycles.value() / (tensorClockMegahertz > 0 ? tensorClockMegahertz : highest));
    }
}

std::string wholeText(double count) {
    return count < 0x1p53 ? countText(std::llround(count)) : roundedText(count, Unit::None);
}

} // namespace

void describeTelemetry(StoredResult& result, const ReviewRules& rules, double tensorClockMegahertz) {
    const std::vector<DeviceSeries>& devices = result.source->devices;
    RunningMean tensor;
    RunningMean busy;
    RunningMean clock;
    RunningMean power;
    for (const DeviceSeries& device : devices) {
        addTo(tensor, device.tensorActive.value());
        addTo(clock, device.smClockMegahertz.value());
        std::optional<Seconds> loadedFrom;
        for (const DeviceSample& sample : device.samples) {
            addTo(busy, sample.busy);
            addTo(power, sample.power ? std::optional(sample.power->value) : std::nullopt);
            if (sample.at && isUnderLoad(sample)) {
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

void describeCounters(StoredResult& result, const ReviewRules& /*rules*/) {
    const std::vector<PortCounters>& ports = result.source->ports;
    result.title = "Counters of " + counted(std::ssize(ports), "port");
    for (const PortCounters& port : ports) {
        result.test += port.port + " ";
    }
    for (const WatchedCounter& counter : watchedCounters) {
        RunningMean all;
        for (const PortCounters& port : ports) {
            addTo(all, port.*counter.member);
        }
        if (all.count > 0) {
            result.add(counter.kind, all.sum);
        }
        if (all.sum > 0) {
            const std::string& worst = std::ranges::max_element(ports, {}, counter.member)->port;
            result.findings.push_back(
                {counter.finding,
                 fmt::format("{}: {} since the counters were reset{}.", counter.kind.label, wholeText(all.sum),
                             ports.size() > 1 && !worst.empty() ? ", most on " + worst : ""),
                 fmt::format("Take a second snapshot after a run, to see whether it still rises. {}",
                             firstChecks(counter.kind.symptom))});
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
            rises.push_back({counter.finding,
                             fmt::format("{} rose by {} since {}.", counter.kind.label,
                                         wholeText(now->measured - before->measured), earlier.name()),
                             std::string(firstChecks(counter.kind.symptom))});
        }
    }
    later.isHeldToStandard = rises.empty();
    later.findings = std::move(rises);
}

} // namespace scalewright
