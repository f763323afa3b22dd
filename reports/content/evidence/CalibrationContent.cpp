#include "reports/content/evidence/CalibrationContent.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/PlanRules.h"
#include "reports/wording/acceptance/SpendWording.h"

#include <fmt/ranges.h>

#include <set>

namespace scalewright {
namespace {

auto labelledFactorsOf(const Correction& correction) {
    return std::to_array<std::pair<const char*, double>>({
        {"Scale-up bandwidth", correction.scaleUpRate},
        {"Scale-up latency", correction.scaleUpLatency},
        {"Network bandwidth", correction.networkRate},
        {"Network latency", correction.networkLatency},
        {"Scale-up bandwidth, when crossing the network", correction.mixedRate},
        {"Kernel time", correction.kernelTime},
        {"Serial time", correction.serialTime},
        {"Exposed traffic", correction.trafficTime},
        {"Storage's read rate", correction.storageRead.total},
        {"Storage's write rate", correction.storageWrite.total},
        {"One node's read rate", correction.storageRead.perNode},
        {"One node's write rate", correction.storageWrite.perNode},
    });
}

std::string useOf(const FitRecord& record, const StoredResult& result) {
    if (record.isInAsMeasured != record.isInRetuned) {
        return record.isInAsMeasured ? "as measured" : "if re-tuned";
    }
    if (record.isInAsMeasured) {
        return "as measured and if re-tuned";
    }
    return result.label.purpose == Purpose::Benchmark ? "neither: a production run is used instead"
                                                      : "neither: a benchmark is used instead";
}

/// A sentence that starts with a space, if the search runs the job another way once it is re-tuned.
std::string plansNote(const EvidenceReview& review) {
    const auto& measured = review.outlook(Calibrate::AsMeasured).job;
    const auto& retuned = review.outlook(Calibrate::IfRetuned).job;
    if (!measured || !retuned || (measured->plan == retuned->plan && measured->ranks == retuned->ranks)) {
        return "";
    }
    return fmt::format(" Each column has its own fastest plan: as measured, {}; if re-tuned, {}.",
                       planText(measured->plan, measured->ranks), planText(retuned->plan, retuned->ranks));
}

} // namespace

Ink inkOf(Spend spend) {
    if (spend == Spend::Nothing) {
        return Ink::Good;
    }
    return spend == Spend::Retune || spend == Spend::Placement ? Ink::Warning : Ink::Accent;
}

std::string moneyText(const EvidenceReview& review, Formatter format) {
    const SpendAdvice money = spendAdvice(review, format);
    return fmt::format("{}. {} {}", money.headline, money.reason, money.next);
}

Table correctionTable(const EvidenceReview& review) {
    std::vector<const CalibratedOutlook*> outlooks{&review.outlook(Calibrate::Off),
                                                   &review.outlook(Calibrate::AsMeasured)};
    Table table{{{""}, {"Model alone", true}, {"As measured", true}}};
    if (review.hasTwoOutlooks()) {
        outlooks.push_back(&review.outlook(Calibrate::IfRetuned));
        table.columns.push_back({"If re-tuned", true});
    } else if (outlooks.back()->correction == noCorrection) {
        return table;
    }
    const auto cellsOf = [&](const char* label, const auto& cellOf) {
        std::vector<ListedCell> cells{label};
        std::ranges::transform(outlooks, std::back_inserter(cells), cellOf);
        return cells;
    };
    if (outlooks.front()->job) {
        table.add(cellsOf("Step", [](const CalibratedOutlook* each) { return quantityCell(each->job->step); }))
            .isStressed = true;
        table.add(cellsOf("Run", [](const CalibratedOutlook* each) { return quantityCell(each->job->run); }))
            .isStressed = true;
    }
    const auto factors = labelledFactorsOf(noCorrection);
    for (std::size_t index = 0; index < factors.size(); ++index) {
        const auto cells = cellsOf(factors.at(index).first, [&](const CalibratedOutlook* each) {
            const double value = labelledFactorsOf(each->correction).at(index).second;
            return numberCell(value, Unit::None, fmt::format("× {:.3g}", value));
        });
        const auto differsFromModel = [&](const ListedCell& each) { return each.cell.text != cells[1].cell.text; };
        if (std::ranges::any_of(std::span(cells).subspan(2), differsFromModel)) {
            table.add(cells);
        }
    }
    return table;
}

Table fitTable(const Study& study) {
    Table table{
        {{"Result"}, {"Corrects the figures"}, {"Error before calibration", true}, {"Error after calibration", true}}};
    const auto missCell = [](std::optional<double> miss) {
        if (!miss) {
            return Cell{noFigure};
        }
        return *miss < 1 ? numberCell(*miss, Unit::Share, fmt::format("{:.1f}%", 100 * *miss))
                         : numberCell(1 + *miss, Unit::None, fmt::format("× {:.3g}", 1 + *miss));
    };
    for (const FitRecord& record : study.records) {
        const StoredResult& result = *study.results[record.result];
        table
            .add({fmt::format("{} ({})", result.title, result.name()), useOf(record, result),
                  missCell(record.missBefore), missCell(record.missAfter)})
            .path = result.path();
    }
    return table;
}

std::string calibrationNote(const Study& study, const EvidenceReview& review) {
    const Correction& correction = review.correction();
    if (review.mode == Calibrate::Off) {
        return "Calibration is off: the option's figures are from the model alone.";
    }
    if (const ServingCalibration* serving = study.serving.find(review.calibrationKey)) {
        return fmt::format("{} a replica's times: prefill by a factor of {:.3g}, and decode by {:.3g}.",
                           counted(std::ssize(serving->runs), "serving result corrects", "serving results correct"),
                           serving->correction.prefill, serving->correction.decode);
    }
    if (!review.isCalibrated() && !review.hasTwoOutlooks()) {
        return study.records.empty()
                   ? "No result corrects the model yet. To calibrate it, import a collective benchmark, a job's log, a "
                     "trace, a scaling test or a storage test of all the nodes, and say what it was measured on."
                   : "The results were measured on other parts, so they do not correct this option.";
    }
    std::string note =
        fmt::format("The option's figures are {}, and follow later edits.{}",
                    review.mode == Calibrate::AsMeasured ? "as measured" : "as if re-tuned", plansNote(review));
    std::set<Count> measured;
    for (const StepAnchor& anchor : correction.steps) {
        measured.insert(anchor.ranks);
    }
    if (measured.empty()) {
        return note + " No step of this job was measured, so its compute time keeps the model's uncalibrated range.";
    }
    const std::string sizes = measured.size() == 1 ? "" : countText(*measured.begin()) + " to ";
    return fmt::format(
        "{} Its step was measured on {}{}; the range is narrow there, and widens at larger and smaller sizes.", note,
        sizes, counted(*measured.rbegin(), "GPU"));
}

} // namespace scalewright
