// The subcommands that write PDFs, and read the revisions that memos leave.

#include "app/cli/AssessArguments.h"
#include "models/core/Text.h"
#include "models/project/ImportedTraces.h"
#include "reports/content/memo/RevisionContent.h"
#include "reports/json/AssessmentJson.h"
#include "reports/memo/Memo.h"
#include "reports/slides/SlidePainter.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

/// Checks that the PDF can be written before the evaluation starts, since that may take a while.
Result<OpenedProject> openForPdf(const AssessArguments& arguments, const std::string& output) {
    auto opened = openWithSettings(arguments);
    if (const auto allowed = opened ? checkReplaceable(qText(output), FileKind::Other) : Result<>(); !allowed) {
        return tl::unexpected(errorInFile(qText(output), allowed.error()));
    }
    return opened;
}

Result<Evaluation> evaluateToPrint(const Project& project) {
    AssessCache cache;
    return evaluateForBoard(project, cache);
}

Result<Output> writeMemoOf(const OpenedProject& opened, const std::string& path, PdfKind kind, bool isDraft) {
    return evaluateToPrint(opened.project).and_then([&](Evaluation&& evaluation) -> Result<Output> {
        evaluation.assessment.tracedJobs = ImportedTraces().replayForMemo(opened.project);
        if (isDraft || opened.storePath.isEmpty()) {
            return writeWholeFile(qText(path), [&](QIODevice& pdf) { return writeMemo(evaluation, pdf, kind); })
                .map([&] {
                    return Output{fmt::format("Wrote {}\n", path), memoJson(path, ""),
                                  problemLines(evaluation.assessment)};
                });
        }
        return freezeMemo(evaluation, kind).and_then([&](const Revision& revision) {
            return publishRevision(qText(path), opened.storePath, revision, opened.project).map([&] {
                return Output{fmt::format("Wrote {}, and froze it as revision {}\n", path, revision.id),
                              memoJson(path, revision.id), problemLines(evaluation.assessment)};
            });
        });
    });
}

struct RevisionArguments {
    std::string file;
    std::vector<std::string> ids;
    std::string output;
};

Result<const Revision*> revisionNamed(const Project& project, const std::string& id) {
    const auto found = std::ranges::find_if(
        project.revisions, [&](const SharedRevision& revision) { return sameIgnoringCase(revision->id, id); });
    if (found == project.revisions.end()) {
        return fail("there is no revision '{}'; with no id, the revisions are listed", excerpt(id));
    }
    return found->get();
}

KeyedTable keyed(std::string key, std::vector<std::string> columnKeys, const Table& table, bool startsWithPath) {
    KeyedTable rows{std::move(key), std::move(columnKeys)};
    for (const Row& row : table.rows) {
        std::vector<std::string>& cells = rows.rows.emplace_back(startsWithPath ? 1 : 0, row.path);
        std::ranges::transform(row.cells, std::back_inserter(cells), &Cell::text);
    }
    return rows;
}

Output listRevisions(const Project& project) {
    KeyedTable listed{"revisions", {"id", "made_at", "program_version", "verdict"}};
    for (const SharedRevision& revision : project.revisions) {
        listed.rows.push_back({revision->id, revision->madeAt, revision->programVersion, revision->verdict});
    }
    return {project.revisions.empty() ? "There are no revisions. A memo of a project freezes one.\n"
                                      : alignedText(revisionTable(project.revisions)),
            tablesJson({listed})};
}

Result<Output> showRevisions(const Project& project, const RevisionArguments& arguments) {
    if (!arguments.output.empty() && arguments.ids.size() != 1) {
        return fail("-o writes the PDF of one revision, so give one id");
    }
    if (arguments.ids.empty()) {
        return listRevisions(project);
    }
    const auto first = revisionNamed(project, arguments.ids.front());
    const auto last = revisionNamed(project, arguments.ids.back());
    if (!first || !last) {
        return passOn(first ? last : first);
    }
    if (arguments.ids.size() > 1) {
        return compareRevisions(**first, **last).map([](const RevisionChanges& changes) {
            return Output{
                plainText(changes.passages).substr(1),
                tablesJson({keyed("inputs", {"path", "input", "before", "after"}, changes.inputs, true),
                            keyed("figures", {"option", "figure", "before", "after"}, changes.figures, false)})};
        });
    }
    const Revision& revision = **first;
    if (!arguments.output.empty()) {
        return writeBytes(qText(arguments.output), revision.pdf).map([&] {
            return Output{fmt::format("Wrote {}\n", arguments.output), memoJson(arguments.output, revision.id)};
        });
    }
    Table figures{{{"Option"}, {"Figure"}, {"Value", true}}};
    for (const FrozenFigure& figure : revision.figures) {
        figures.add({figure.option, figure.label, figure.text});
    }
    return Output{fmt::format("{}\n\n{}", revision.verdict, alignedText(figures)), revision.resultsJson};
}

} // namespace

Run declareMemo(CLI::App& parser) {
    const auto arguments = declareAssessArguments(parser);
    const auto output = std::make_shared<std::string>();
    const auto isDraft = std::make_shared<bool>(false);
    parser.add_option("-o,--output", *output, "The PDF to write")->required();
    const auto only = std::make_shared<std::string>();
    parser.add_option("--only", *only, "Write the board paper or the technical appendix alone")
        ->check(CLI::IsMember({"paper", "appendix"}));
    parser.add_flag("--draft", *isDraft, "Freeze no revision in the project");
    return [=] {
        return openForPdf(*arguments, *output).and_then([&](const OpenedProject& opened) {
            const PdfKind alone = *only == "paper" ? PdfKind::BoardPaper : PdfKind::Appendix;
            return writeMemoOf(opened, *output, only->empty() ? PdfKind::Memo : alone, *isDraft);
        });
    };
}

Run declareSlides(CLI::App& parser) {
    const auto arguments = declareAssessArguments(parser);
    const auto output = std::make_shared<std::string>();
    parser.add_option("-o,--output", *output, "The PDF to write")->required();
    return [=] {
        return openForPdf(*arguments, *output)
            .and_then([](const OpenedProject& opened) { return evaluateToPrint(opened.project); })
            .and_then([&](const Evaluation& evaluation) {
                return writeWholeFile(qText(*output), [&](QIODevice& pdf) { return writeSlides(evaluation, pdf); })
                    .map([&] {
                        return Output{fmt::format("Wrote {}\n", *output), writtenJson(*output),
                                      problemLines(evaluation.assessment)};
                    });
            });
    };
}

Run declareRevisions(CLI::App& parser) {
    const auto arguments = std::make_shared<RevisionArguments>();
    parser.add_option("PROJECT", arguments->file, "A project")->required();
    parser.add_option("ID", arguments->ids, "One revision to show, or two to compare")->expected(0, 2);
    parser.add_option("-o,--output", arguments->output, "Write the one revision's PDF");
    return [arguments] {
        return openProject(qText(arguments->file)).and_then([&](const OpenedProject& opened) {
            return showRevisions(opened.project, *arguments);
        });
    };
}

} // namespace scalewright
