#include "reports/content/memo/RevisionContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Version.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/schema/ValueText.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/json/AssessmentJson.h"
#include "reports/wording/VerdictWording.h"

#include <map>

namespace scalewright {
namespace {

/// A stored revision names each figure by its option and its label, so a label that two tables share is frozen once.
void freezeFigures(std::vector<FrozenFigure>& frozen, const Table& table, const Assessment& assessment) {
    for (const Row& row : table.rows) {
        // A limit's label ends with its value, which is an input.
        const std::string label = row.cells.front().text.substr(0, row.cells.front().text.find(" ("));
        if (std::ranges::count(frozen, label, &FrozenFigure::label) == 0) {
            for (std::size_t index = 0; index < assessment.options.size(); ++index) {
                frozen.push_back(
                    {assessment.options[index].id, assessment.options[index].name, label, row.cells[index + 1].text});
            }
        }
    }
}

std::string headingOf(const Revision& revision) {
    return revision.id.empty() ? "Now" : "In " + revision.id;
}

Table changedFigures(const Revision& before, const Revision& after) {
    std::map<std::pair<std::string, std::string>, std::string> earlier;
    for (const FrozenFigure& figure : before.figures) {
        earlier[{figure.optionId, figure.label}] = figure.text;
    }
    std::vector<FrozenFigure> later = after.figures;
    std::ranges::stable_sort(later, {}, [&](const FrozenFigure& figure) {
        return std::ranges::find(after.figures, figure.optionId, &FrozenFigure::optionId);
    });
    Table table{{{"Option"}, {"Figure"}, {headingOf(before), true}, {headingOf(after), true}}};
    for (const FrozenFigure& figure : later) {
        if (const auto was = earlier.find({figure.optionId, figure.label});
            was != earlier.end() && was->second != figure.text) {
            table.add({figure.option, figure.label, was->second, figure.text});
        }
    }
    return table;
}

Table changedInputs(const std::vector<InputChange>& changes, const Revision& before, const Revision& after) {
    Table table{{{"Input"}, {headingOf(before), true}, {headingOf(after), true}}};
    for (const InputChange& change : changes) {
        table
            .add({change.label, change.before.empty() ? noFigure : change.before,
                  change.after.empty() ? noFigure : change.after})
            .path = change.path;
    }
    return table;
}

} // namespace

Revision revisionOf(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    Revision revision{.programVersion = std::string(programVersion()),
                      .verdict = verdictText(design, assessment),
                      .designJson = writeDesign(design),
                      .resultsJson = assessmentJson(design, assessment)};
    freezeFigures(revision.figures, comparisonTable(design, assessment), assessment);
    freezeFigures(revision.figures, tcoTable(assessment, Formatter(design)), assessment);
    if (assessment.risk) {
        freezeFigures(revision.figures, riskTable(design, assessment), assessment);
    }
    std::ranges::transform(design.evidence, std::back_inserter(revision.files), &EvidenceRef::sha256);
    return revision;
}

std::string madeAtText(const Revision& revision) {
    const auto date = revision.madeAt.size() >= 16 ? parseDate(revision.madeAt.substr(0, 10)) : std::nullopt;
    return date ? fmt::format("{}, {} UTC", dateText(*date), revision.madeAt.substr(11, 5)) : revision.madeAt;
}

Table revisionTable(const std::vector<SharedRevision>& revisions) {
    Table table{{{"Revision"}, {"Made"}, {"By version"}, {"Verdict"}}};
    for (std::size_t left = revisions.size(); left > 0; --left) {
        const Revision& revision = *revisions[left - 1];
        table.add({revision.id, madeAtText(revision), revision.programVersion, revision.verdict}).path = revision.id;
    }
    return table;
}

Result<RevisionChanges> compareRevisions(const Revision& before, const Revision& after) {
    const auto earlier = readDesign(before.designJson, builtInLibrary());
    const auto later = readDesign(after.designJson, builtInLibrary());
    if (!earlier || !later) {
        return fail("The design of revision {} is damaged: {}", (earlier ? after : before).id,
                    (earlier ? later : earlier).error().message);
    }
    const bool isSameVerdict = before.verdict == after.verdict;
    Passages passages{Prose{ProseRole::Finding, isSameVerdict ? "The verdict is the same" : "The verdict changed"},
                      Prose{ProseRole::Body, isSameVerdict
                                                 ? after.verdict
                                                 : fmt::format("{}: {}\n{}: {}", headingOf(before), before.verdict,
                                                               headingOf(after), after.verdict)}};
    const auto add = [&](const Table& table, const char* noun) {
        passages.emplace_back(Prose{ProseRole::Finding, table.rows.empty()
                                                            ? fmt::format("No {} changed", noun)
                                                            : counted(std::ssize(table.rows), noun) + " changed"});
        if (!table.rows.empty()) {
            passages.emplace_back(table);
        }
        return table;
    };
    RevisionChanges changes{add(changedInputs(changesBetween(*earlier, *later), before, after), "input"),
                            add(changedFigures(before, after), "figure")};
    if (before.programVersion != after.programVersion) {
        passages.emplace_back(
            Prose{ProseRole::Caption, fmt::format("They were made by versions {} and {}, whose models may differ too.",
                                                  before.programVersion, after.programVersion)});
    }
    changes.passages = std::move(passages);
    return changes;
}

} // namespace scalewright
