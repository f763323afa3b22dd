// What people read: it fits their terminal, and it uses the field's words.

#include "models/design/RecordTypes.h"
#include "models/project/BuiltIn.h"
#include "reports/terminal/Wrapping.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// Words of the program's own making, for which the field or finance has a usual term.
const QRegularExpression& privateWords() {
    static const QRegularExpression words(
        R"(\b(binds|binding constraint|mend(s|ed)?|dearer|dearest|(the|seeded|\d) draws|do(es)? (no|the) sums)"
        R"(|(?<!time to |to its )first token|later tokens|prove the p\d+|held to no standard|needs money|sweeps?|swept)"
        R"(|stands still|least pause|whole cost|lifetime cost|wait to own|wait for owned|last worth|in-switch)"
        R"(|rungs?|ladder|guess(es|ed)?|not judged)\b|% use\b)",
        QRegularExpression::CaseInsensitiveOption);
    return words;
}

/// Each private word, with the text around it.
QString privateWordsIn(const std::string& text) {
    const QString flowing = qText(text).simplified();
    QStringList found;
    for (const QRegularExpressionMatch& match : privateWords().globalMatch(flowing)) {
        found.append(flowing.mid(std::max<qsizetype>(0, match.capturedStart() - 30), 70));
    }
    return found.join('\n');
}

std::string labelsAndHelpOf(const RecordType& type) {
    std::string text = fmt::format("{}. ", type.label);
    for (const Parameter& parameter : type.parameters) {
        text += fmt::format("{}. {} {}. ", parameter.label, parameter.help, parameter.zeroMeans);
        for (const Choice& choice : parameter.choices) {
            text += choice.label + ". ";
        }
    }
    for (const Child& child : type.children) {
        text += labelsAndHelpOf(*child.type);
    }
    return text;
}

/// An empty `columns` leaves the width unstated.
testing::Finished runInColumns(const QStringList& arguments, const QByteArray& columns = {}) {
    const auto restore = qScopeGuard([usual = qgetenv("COLUMNS")] { qputenv("COLUMNS", usual); });
    qputenv("COLUMNS", columns);
    return testing::runScalewright(arguments);
}

/// The lines that are too wide, and the private words. Shell commands, which are in `copied`, are exempt.
QString faultsOfOutput(const std::string& output, std::size_t width = 80, const QStringList& copied = {}) {
    QStringList lines = qText(output).split('\n');
    lines.removeIf([&](const QString& line) { return copied.contains(line); });
    QString faults = privateWordsIn(lines.join('\n').toStdString());
    for (const QString& line : lines) {
        if (columnsOf(line.toStdString()) > width) {
            faults += '\n' + line;
        }
    }
    return faults;
}

/// Unwrapped, each command of a test plan follows the comment that describes it.
QStringList shellCommandsIn(const std::string& unwrapped) {
    const QStringList lines = qText(unwrapped).split('\n');
    QStringList commands;
    for (qsizetype line = 1; line < lines.size(); ++line) {
        if (lines[line - 1].startsWith("# ")) {
            commands.append(lines[line]);
        }
    }
    return commands;
}

void addSampleRows() {
    QTest::addColumn<QString>("sample");
    for (const QString& sample : samplePaths()) {
        QTest::newRow(qPrintable(QFileInfo(sample).baseName())) << sample;
    }
}

} // namespace

class ReadableOutputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void privateWordsAreRecognised() {
        QVERIFY(!privateWordsIn("It misses in 23% of the\n  draws.").isEmpty());
        QVERIFY(!privateWordsIn("4 years at 78% use.").isEmpty());
        QCOMPARE(privateWordsIn("It draws 1 MW. We recommend it for its time to first token."), QString());
    }

    static void theParameterTableUsesPlainWords() {
        QCOMPARE(privateWordsIn(labelsAndHelpOf(designType())), QString());
    }

    static void papersAndSlidesUsePlainWords_data() { addSampleRows(); }
    static void papersAndSlidesUsePlainWords() {
        QFETCH(const QString, sample);
        const QTemporaryDir folder;
        for (const QString command : {"memo", "slides"}) {
            const QString pdf = folder.filePath(command + ".pdf");
            QCOMPARE(testing::runScalewright({command, sample, "-o", pdf}).status, 0);
            static const QRegularExpression slurmJobName(R"((-J\s+|--name=|>\s+)sweep)");
            const QString faults = privateWordsIn(qText(testing::pdfText(pdf)).remove(slurmJobName).toStdString());
            QVERIFY2(faults.isEmpty(), qPrintable(faults));
        }
    }

    static void reportsOnASampleAreReadable_data() { addSampleRows(); }
    static void reportsOnASampleAreReadable() {
        QFETCH(const QString, sample);
        const QStringList copied = shellCommandsIn(testing::runScalewright({"acceptance", sample}).output);
        QVERIFY(!copied.isEmpty());
        for (QStringList arguments : QList<QStringList>{
                 {"evaluate"}, {"acceptance"}, {"specification"}, {"simulate"}, {"map", "--steps", "2"}}) {
            arguments.insert(1, sample);
            const testing::Finished finished = runInColumns(arguments);
            // Only some kinds of work have a specification or a step to simulate.
            QVERIFY(finished.status == 0 || arguments[0] == "specification" || arguments[0] == "simulate" ||
                    arguments[0] == "map");
            const QString faults = faultsOfOutput(finished.output, 80, copied) + privateWordsIn(finished.errors);
            QVERIFY2(faults.isEmpty(), qPrintable(arguments[0] + ": " + faults));
            const QStringList lines = qText(finished.output).split('\n');
            QVERIFY(arguments[0] != "acceptance" ||
                    std::ranges::all_of(copied, [&](const QString& command) { return lines.contains(command); }));
        }
    }

    static void theOtherReportsAreReadable() {
        const QString evidence = ":/sample_projects/evidence/";
        const QString design = ":/sample_projects/train-70b.json";
        QList<QStringList> commands{{"search", design},
                                    {"boundary", "--explain"},
                                    {"fabric", "--nodes", "512"},
                                    {"replay", evidence + "trace-made-up.json"},
                                    {"reference", design, "--list", evidence + "top500-made-up-202506.csv"},
                                    {"predict", ":/resources/measured/training_blind.csv"}};
        for (const char* file :
             {"h100-10-nodes.txt", "nightly-var-made-up.csv", "ior-made-up.txt", "trace-made-up.json"}) {
            commands.append({"inspect", evidence + file});
        }
        for (const QStringList& arguments : commands) {
            const testing::Finished finished = runInColumns(arguments);
            QVERIFY2(finished.status == 0, finished.errors.c_str());
            const QString faults = faultsOfOutput(finished.output);
            QVERIFY2(faults.isEmpty(), qPrintable(arguments[0] + ": " + faults));
        }
    }

    static void helpIsReadable() {
        const std::string overview = runInColumns({"--help"}).output;
        QCOMPARE(faultsOfOutput(overview), QString());
        static const QRegularExpression listed(R"(\n  ([a-z][a-z-]+) )");
        int subcommands = 0;
        for (const QRegularExpressionMatch& match : listed.globalMatch(qText(overview))) {
            QCOMPARE(faultsOfOutput(runInColumns({match.captured(1), "--help"}).output), QString());
            ++subcommands;
        }
        QVERIFY(subcommands > 20);
    }

    static void columnsSetsTheWidthOfTextButNotOfJson() {
        const QString design = ":/sample_projects/nightly-var.json";
        QCOMPARE(faultsOfOutput(runInColumns({"evaluate", design}, "50").output, 50), QString());
        QVERIFY(!faultsOfOutput(runInColumns({"evaluate", design}, "200").output).isEmpty());
        for (const QStringList& arguments : QList<QStringList>{{"evaluate", design, "--json"}, {"schema"}}) {
            QCOMPARE(runInColumns(arguments, "50").output, testing::runScalewright(arguments).output);
        }
    }

    static void aPathWithSpacesStaysWhole() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("the design for the board, second draft.json");
        VERIFY_CONTAINS(runInColumns({"export", ":/sample_projects/train-70b.json", "-o", path}, "40").output,
                        path.toStdString());
    }
};

REGISTER_TEST(ReadableOutputTest);

} // namespace scalewright

#include "ReadableOutputTest.moc"
