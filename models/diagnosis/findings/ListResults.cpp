#include "models/diagnosis/findings/ListResults.h"

#include "models/core/Ids.h"
#include "models/diagnosis/findings/CurveFindings.h"
#include "models/diagnosis/findings/JobFindings.h"
#include "models/diagnosis/findings/PartFindings.h"
#include "models/diagnosis/findings/ServingFindings.h"
#include "models/diagnosis/findings/SweepFindings.h"
#include "models/diagnosis/findings/TelemetryFindings.h"
#include "models/evidence/tables/MapTable.h"

namespace scalewright {
namespace {

class ResultList {
public:
    ResultList(const EvidenceRef& file, const Design& design) : m_file(file), m_design(design) {}

    StoredResult& add(ResultKind kind) {
        ResultLabel label{m_file.id,       labelOf(m_file), std::ssize(m_results) + 1, m_file.system, m_file.date,
                          m_file.software, m_file.purpose,  m_file.isBaseline};
        if (const RunNote* note = noteOn(label)) {
            label.isLeftOut = note->isLeftOut;
            label.ranks = note->ranks > 0 ? std::optional(note->ranks) : std::nullopt;
            label.nodes = note->nodes > 0 ? std::optional(note->nodes) : std::nullopt;
        }
        return m_results.emplace_back(StoredResult{std::move(label), kind});
    }

    void addCollective(const CollectiveRun& run) {
        StoredResult& result = add(ResultKind::Collective);
        result.run = run;
        if (const RunNote* note = noteOn(result.label); note != nullptr && !note->collective.empty()) {
            result.run.collective = collectiveNamed(note->collective);
        }
        result.run.ranks = result.label.ranks = result.label.ranks ? result.label.ranks : run.ranks;
        result.run.nodes = result.label.nodes = result.label.nodes ? result.label.nodes : run.nodes;
        describeCollective(result, m_design.rules);
    }

    void addAll(const std::shared_ptr<const Results>& source) {
        const auto addEach = [&](ResultKind kind, std::size_t count, const auto& describe) {
            for (std::size_t index = 0; index < count; ++index) {
                StoredResult& result = add(kind);
                result.source = source;
                result.index = index;
                describe(result, m_design.rules);
            }
        };
        const auto asOne = [](const auto& list) { return std::min<std::size_t>(list.size(), 1); };
        const std::size_t firstTransfer = m_results.size();
        addEach(ResultKind::Transfer, source->curves.size(), describeTransfer);
        compareNics(std::span(m_results).subspan(firstTransfer), m_design.rules);
        if (!source->curves.empty() && !source->curves.back().silentDevices.empty()) {
            addEach(ResultKind::Transfer, 1, describeSilentNics);
        }
        addEach(ResultKind::NodeLinks, nodeLinkRuns(*source), describeNodeLinks);
        addEach(ResultKind::Compute, source->computeResults.size(), describeCompute);
        addEach(ResultKind::Job, source->jobs.size(), describeJob);
        addEach(ResultKind::Serving, source->servingResults.size(), describeServing);
        addEach(ResultKind::Telemetry, asOne(source->devices), [&](StoredResult& result, const ReviewRules& rules) {
            describeTelemetry(result, rules, m_file.tensorClockMegahertz);
        });
        addEach(ResultKind::Trace, source->traces.size(), describeTrace);
        addEach(ResultKind::Counters, asOne(source->ports), describeCounters);
        addEach(ResultKind::Sweep, source->sweeps.size(), [&](StoredResult& result, const ReviewRules& rules) {
            describeSweep(result, rules, m_design.profile.calibration);
        });
        addEach(ResultKind::Survey, source->surveys.size(), describeSurvey);
        addEach(ResultKind::Latencies, source->latencies.size(), describeLatencies);
    }

    std::vector<StoredResult> done() {
        if (m_results.empty()) {
            add(ResultKind::Nothing).title = "No result";
        }
        return std::move(m_results);
    }

private:
    const RunNote* noteOn(const ResultLabel& label) const {
        return findById(m_file.runs, std::to_string(label.number));
    }

    const EvidenceRef& m_file;
    const Design& m_design;
    std::vector<StoredResult> m_results;
};

} // namespace

std::vector<StoredResult> listResults(const EvidenceRef& file, const Reading& reading, const Design& design,
                                      std::vector<std::string>& warnings) {
    ResultList list(file, design);
    for (const CollectiveRun& run : reading.collectiveRuns) {
        list.addCollective(run);
    }
    if (reading.results) {
        list.addAll(reading.results);
    }
    if (!reading.table) {
        return list.done();
    }
    if (auto mapped = mapTable(*reading.table, file.table)) {
        std::ranges::move(mapped->warnings, std::back_inserter(warnings));
        list.addAll(std::make_shared<const Results>(std::move(mapped->results)));
    } else {
        const std::string_view key = mapped.error().key;
        StoredResult& result = list.add(ResultKind::Nothing);
        result.title = "A table with a question";
        result.findings = {{FindingKind::Question, mapped.error().text,
                            key.empty()
                                ? "Mend the file, and import it again."
                                : fmt::format("Answer with Map columns in the window, or with --map {}=ANSWER.", key)}};
    }
    return list.done();
}

} // namespace scalewright
