#pragma once

#include "models/evidence/Results.h"
#include "reports/content/evidence/ResultsSummary.h"
#include "tests/models/evidence/EvidenceSamples.h"

#include <QByteArray>
#include <QStringList>

#include <algorithm>
#include <string>
#include <utility>

namespace scalewright::testing {

/// `expected` lists parts of the outcome, separated by "; ": "format=osu", "rows=2", "warning: ..." or "error: ...".
/// A warning that is not listed fails the test.
inline void addResult(const char* name, const QByteArray& input, const char* expected) {
    QTest::newRow(name) << input << QString(expected);
}

inline void addResultColumns() {
    QTest::addColumn<QByteArray>("input");
    QTest::addColumn<QString>("expected");
}

inline std::string outcomeOf(const Result<Reading>& reading) {
    if (!reading) {
        return "\nerror: " + reading.error().message;
    }
    std::string outcome = fmt::format("\nformat={}\n", reading->format);
    if (reading->results) {
        for (const SummaryFigure& figure : summariseResults(*reading).headline) {
            outcome += fmt::format("{}={}\n", figure.key, figure.text());
        }
    }
    for (const std::string& warning : reading->warnings) {
        outcome += fmt::format("warning: {}\n", warning);
    }
    return outcome;
}

/// Also checks that the outcome is the same when the file comes a byte at a time.
inline void verifyResult() {
    QFETCH(QByteArray, input);
    QFETCH(QString, expected);
    const std::string outcome = outcomeOf(readingOf(input));
    for (const QString& part : expected.split("; ")) {
        const bool isMessage = part.startsWith("warning: ") || part.startsWith("error: ");
        VERIFY_CONTAINS(outcome, "\n" + part.toStdString() + (isMessage ? "" : "\n"));
    }
    QVERIFY2(QString::fromStdString(outcome).count("\nwarning: ") == expected.count("warning: "), outcome.c_str());

    // The start of a file is gathered into one piece, so padding takes its place.
    const std::string padded = std::string(2000, ' ') + input.toStdString();
    const auto byByte = [rest = std::string_view(padded)]() mutable -> Result<std::string_view> {
        const std::string_view piece = rest.substr(0, 1);
        rest.remove_prefix(piece.size());
        return piece;
    };
    QCOMPARE(outcomeOf(readEvidence(byByte).map([](const InspectedFile& file) { return file.reading; })), outcome);
}

inline QByteArray prefixed(const QByteArray& text, const QByteArray& prefix) {
    return prefix + replaced(text.trimmed(), "\n", "\n" + prefix) + "\n";
}

/// The file's measurements of one kind. Empty if it gives no Results.
template <class Kind>
std::vector<Kind> measuredIn(const QByteArray& input) {
    const auto reading = readingOf(input);
    if (!reading || reading->results == nullptr) {
        return {};
    }
    const auto found = measurementsOf<Kind>(*reading->results);
    return {found.begin(), found.end()};
}

/// The matrices of all the file's runs.
inline std::vector<LinkMatrix> matricesIn(const QByteArray& input) {
    std::vector<LinkMatrix> matrices;
    for (const NodeLinkRun& run : measuredIn<NodeLinkRun>(input)) {
        matrices.insert(matrices.end(), run.matrices.begin(), run.matrices.end());
    }
    return matrices;
}

} // namespace scalewright::testing
