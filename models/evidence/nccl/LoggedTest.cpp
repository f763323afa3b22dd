#include "models/evidence/nccl/LoggedTest.h"

#include <algorithm>

namespace scalewright::nccl {
namespace {

/// Returns whether it ended early.
bool warnOfEarlyEnd(const LoggedTest& test, Warnings& warnings) {
    const bool died = !test.failure.empty();
    std::string where = "before its first row";
    if (!test.sweeps.empty()) {
        const double lastSize = test.sweeps.back().rows.back().size.value;
        const bool stopsShort =
            test.stage != TestStage::Footer && lastSize * test.stepFactor + test.stepBytes <= test.maxBytes;
        if (!died && !stopsShort) {
            return test.lastRowIsCut && test.stage != TestStage::Footer;
        }
        where = fmt::format("after {:.0f} bytes", lastSize);
    }
    const std::string name = test.context.stated ? fmt::format("{} test", nameOf(*test.context.stated)) : "test";
    if (died) {
        warnings.add("line {}: the {} died {}: {}", test.firstLine, name, where, test.failure);
    } else {
        warnings.add("line {}: the {} stops {}", test.firstLine, name, where);
    }
    return true;
}

} // namespace

void collect(LoggedTest test, RunCollector& runs) {
    if (test.stage == TestStage::Nothing) {
        return;
    }
    const bool stopsEarly = warnOfEarlyEnd(test, runs.warnings());
    test.context.placement = test.devices.placement();
    if (test.wasMerged) {
        test.context.placement.hosts.clear();
    }
    if (std::ranges::any_of(test.sweeps, &Sweep::followsAnotherJob)) {
        runs.warnings().add("line {}: busbw / algbw changes within the table, so its rows are of different jobs, and "
                            "were read as {} runs",
                            test.firstLine, test.sweeps.size());
        // The device list then holds only for the rows that agree with it.
        test.context.placement.isContiguous = false;
    }
    bool hasWrongRows = false;
    for (Sweep& sweep : test.sweeps) {
        sweep.hasRedopHeading = test.layout ? std::optional(test.layout->hasRedop) : std::nullopt;
        hasWrongRows = runs.add(std::move(sweep), test.context) || hasWrongRows;
    }
    if (test.footerSaysFailed && !hasWrongRows) {
        runs.warnings().add("line {}: the test failed validation, by its footer", test.firstLine);
    }
    if (!test.sweeps.empty()) {
        runs.lastRun().stopsEarly = stopsEarly;
        runs.lastRun().failedValidation = runs.lastRun().failedValidation || (test.footerSaysFailed && !hasWrongRows);
    }
}

} // namespace scalewright::nccl
