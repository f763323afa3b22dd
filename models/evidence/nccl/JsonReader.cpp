#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/nccl/Names.h"
#include "models/evidence/nccl/RunCollector.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace scalewright {
namespace nccl {
namespace {

std::optional<Count> countOf(const Json& value) {
    const auto amount = amountOf(value);
    return amount && *amount < 1e18 ? std::optional(static_cast<Count>(*amount)) : std::nullopt;
}

/// "devices" has one entry for each process, and not for each rank.
RankPlacement placementOf(const Json& config) {
    DeviceList devices;
    devices.setRanksPerProcess(amountOf(memberOf(config, "nthreads")).value_or(1) *
                               amountOf(memberOf(config, "ngpus")).value_or(1));
    for (const Json& entry : memberOf(config, "devices")) {
        if (const auto rank = countOf(memberOf(entry, "rank")); rank && *rank < mostRanks) {
            devices.add({.rank = *rank,
                         .group = countOf(memberOf(entry, "group")).value_or(0),
                         .host = textOf(memberOf(entry, "hostname")),
                         .index = countOf(memberOf(entry, "device")),
                         .name = textOf(memberOf(entry, "device_info"))});
        }
    }
    return devices.placement();
}

/// Reads what the -J option writes. Its versions differ only in keys that are not needed here.
class JsonReader : public Reader {
public:
    void readJson(const Json& document) override {
        if (!document.is_array()) {
            readReport(document);
            return;
        }
        for (const Json& report : document) {
            readReport(report);
        }
    }

    std::optional<Result<Reading>> finish() override {
        return m_isRecognised ? std::optional(m_runs.finish()) : std::nullopt;
    }

private:
    void readReport(const Json& report) {
        const Json& results = memberOf(report, "results");
        const Json& arguments = memberOf(report, "args");
        const auto isResult = [](const Json& result) { return memberOf(result, "in_place").contains("alg_bw"); };
        if ((!report.contains("nccl_version") || !arguments.is_array()) && std::ranges::none_of(results, isResult)) {
            return;
        }
        m_isRecognised = true;
        TestContext context{.placement = placementOf(memberOf(report, "config"))};
        if (arguments.is_array() && !arguments.empty() && arguments.front().is_string()) {
            const std::string_view program = arguments.front().get_ref<const std::string&>();
            context.stated = collectiveOfProgram(program.substr(program.rfind('/') + 1));
        }
        for (const Json& variable : memberOf(report, "env")) {
            if (variable.is_string()) {
                context.settings.assign(variable.get_ref<const std::string&>());
            }
        }
        std::vector<Sweep> sweeps = sweepsOf(results);
        const bool hasRows = !sweeps.empty();
        bool hasWrongRows = false;
        for (Sweep& sweep : sweeps) {
            hasWrongRows = m_runs.add(std::move(sweep), context) || hasWrongRows;
        }
        warnOfOutcome(report, hasRows, hasWrongRows);
    }

    std::vector<Sweep> sweepsOf(const Json& results) {
        std::vector<Sweep> sweeps;
        Count number = 0;
        for (const Json& result : results) {
            ++number;
            const auto row = rowOf(result);
            if (!row) {
                m_runs.warnings().add("result {} has no usable size and timing, and was left out", number);
                continue;
            }
            if (!memberOf(result, row->values.inPlace ? "out_of_place" : "in_place").is_null() &&
                (!row->values.outOfPlace || !row->values.inPlace)) {
                m_runs.warnings().add("result {} has a timing that is cut off or damaged, and was left out", number);
            }
            if (m_runs.admitsRow()) {
                addToSweeps(*row, sweeps);
            }
        }
        return sweeps;
    }

    std::optional<SweepRow> rowOf(const Json& result) {
        const auto size = amountOf(memberOf(result, "size"));
        if (!size) {
            return std::nullopt;
        }
        const SweepRow row{.kind = {.dataType = textOf(memberOf(result, "type")),
                                    .redop = textOf(memberOf(result, "redop")),
                                    .root = countOf(memberOf(result, "root")).value_or(-1)},
                           .elements = countOf(memberOf(result, "count")).value_or(0),
                           .values = {.size = Bytes(*size),
                                      .outOfPlace = timingOf(memberOf(result, "out_of_place"), Bytes(*size)),
                                      .inPlace = timingOf(memberOf(result, "in_place"), Bytes(*size))}};
        return row.values.outOfPlace || row.values.inPlace ? std::optional(row) : std::nullopt;
    }

    std::optional<CollectiveTiming> timingOf(const Json& half, Bytes size) {
        // A size of zero divided by a time of zero is written as "nan".
        const auto bandwidth = [&](std::string_view key) {
            const Json& value = memberOf(half, key);
            return size.value == 0 && value == "nan" ? std::optional(0.0) : amountOf(value);
        };
        const bool isHostTime = half.contains("cpu_time");
        const auto time = amountOf(memberOf(half, isHostTime ? "cpu_time" : "time"));
        const auto algbw = bandwidth("alg_bw");
        const auto busbw = bandwidth("bus_bw");
        // "nwrong" is written last, so without it the file may have been cut inside a number.
        if (!time || !algbw || !busbw || !half.contains("nwrong")) {
            return std::nullopt;
        }
        CollectiveTiming timing{*time * microsecond, *algbw * gigabytePerSecond, *busbw * gigabytePerSecond,
                                amountOf(memberOf(half, "nwrong"))};
        if (isHostTime) {
            timing.time = timeFromBandwidth(size, timing.algbw, timing.time);
            m_runs.warnOfHostTime();
        }
        return timing;
    }

    void warnOfOutcome(const Json& report, bool hasRows, bool hasWrongRows) {
        const Json& verdict = memberOf(report, "out_of_bounds");
        if (!hasRows) {
            m_runs.warnings().add("a test stops before its first row");
        } else if (verdict.is_null()) {
            m_runs.warnings().add("run {} stops before its summary", m_runs.runCount());
            m_runs.lastRun().stopsEarly = true;
        } else if (!hasWrongRows && textOf(memberOf(verdict, "okay")) == "false") {
            m_runs.warnings().add("run {} failed validation, by its summary", m_runs.runCount());
            m_runs.lastRun().failedValidation = true;
        }
        for (const Json& error : memberOf(report, "errors")) {
            if (const std::string text = textOf(error); !text.empty()) {
                m_runs.warnings().add("NCCL reported an error: {}", text);
            }
        }
    }

    RunCollector m_runs;
    bool m_isRecognised = false;
};

} // namespace
} // namespace nccl

std::unique_ptr<Reader> makeNcclJsonReader() {
    return std::make_unique<nccl::JsonReader>();
}

} // namespace scalewright
