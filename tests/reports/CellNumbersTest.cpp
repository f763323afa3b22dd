#include "models/core/QuantityText.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/memo/Sections.h"
#include "tests/support/Testing.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

namespace scalewright {
namespace {

/// The size, in the base unit, of the unit that follows a number. It is 1 for any other word.
double sizeOfShownUnit(const std::string& symbol, TextUnit unit) {
    // Energy and mass have no Unit: their cells hold kilowatt-hours and kilograms.
    const std::map<std::string, double> others{{"kWh", 1}, {"MWh", 1e3}, {"GWh", 1e6}, {"TWh", 1e9},
                                               {"kg", 1},  {"t", 1e3},   {"kt", 1e6},  {"Mt", 1e9}};
    return others.contains(symbol) ? others.at(symbol) : parseQuantity("1 " + symbol, unit).value_or(1);
}

/// Reads the first figure in the text, and compares it with the number to the precision that is shown. Signs are not
/// compared, since a text may give one in words: "2 h late".
bool showsItsNumber(const Cell& cell, const Design& design) {
    const auto& [value, unit] = *cell.number;
    if (unit == Unit::Time && cell.text == finishText(design, Seconds(value))) {
        return true;
    }
    static const QRegularExpression figure(R"((\d[\d,]*(?:\.(\d+))?(?:e[-+]?\d+)?) ?([\p{L}%/]*))");
    const QRegularExpressionMatch match = figure.match(qText(cell.text));
    if (!match.hasMatch()) {
        return value == 0;
    }
    const double scale = sizeOfShownUnit(match.captured(3).toStdString(), unit);
    const double shown = match.captured(1).remove(',').toDouble() * scale;
    if (cell.text.starts_with('<') || cell.text.starts_with("under ")) {
        return std::abs(value) <= shown;
    }
    if (cell.text.starts_with('>') || cell.text.starts_with("over ")) {
        return std::abs(value) >= shown;
    }
    // Rounding to three significant digits moves a value by at most 0.5%.
    const double lastPlace = scale / std::pow(10.0, static_cast<double>(match.capturedLength(2)));
    return std::abs(shown - std::abs(value)) <= 0.501 * std::max(lastPlace, shown / 100);
}

bool readsAsOneFigure(const std::string& text, Formatter format) {
    constexpr std::array units{Unit::None, Unit::Share,    Unit::Time,  Unit::Data,   Unit::DataRate, Unit::LinkSpeed,
                               Unit::Work, Unit::WorkRate, Unit::Power, Unit::Length, Unit::Currency};
    return std::ranges::any_of(units, [&](Unit unit) { return parseQuantity(text, format.unit(unit)).has_value(); });
}

/// One line for each cell whose number is wrong, or is missing from a column of figures.
std::string faultyCellsOf(const Table& table, const Design& design) {
    std::string faults;
    for (const Row& row : table.rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const Cell& cell = row.cells[column];
            const bool isRight =
                cell.number ? showsItsNumber(cell, design)
                            : !table.columns.at(column).isFigure || !readsAsOneFigure(cell.text, Formatter(design));
            if (!isRight) {
                faults +=
                    fmt::format("{}, {}: '{}' holds {}\n", row.cells.front().text, table.columns.at(column).heading,
                                cell.text, cell.number ? fmt::format("{}", cell.number->value) : "no number");
            }
        }
    }
    return faults;
}

} // namespace

class CellNumbersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theCheckFindsAWrongOrAMissingNumber() {
        const Design design = builtInLibrary().defaults;
        const auto passes = [&](const Cell& cell) {
            Table table{{{"Figure", true}}};
            table.add({cell});
            return faultyCellsOf(table, design).empty();
        };
        QVERIFY(passes(numberCell(5400, Unit::Time, "1.5 h")));
        QVERIFY(!passes(numberCell(1.5, Unit::Time, "1.5 h")));
        QVERIFY(passes(numberCell(0.3549, Unit::Share, "35.5%")));
        QVERIFY(!passes(numberCell(0.36, Unit::Share, "35.5%")));
        QVERIFY(!passes(numberCell(0.002, Unit::Share, "<0.1%")));
        QVERIFY(!passes(Cell{"1,024"}));
        QVERIFY(!passes(Cell{"$1.2M"}));
        QVERIFY(passes(Cell{"4.9 to 6.1 s"}));
    }

    static void everyFigureInTheMemoHoldsItsNumber_data() {
        QTest::addColumn<QString>("sample");
        for (const QString& sample : samplePaths()) {
            QTest::newRow(qPrintable(sample)) << sample;
        }
    }

    static void everyFigureInTheMemoHoldsItsNumber() {
        QFETCH(const QString, sample);
        AssessCache cache;
        const Evaluation evaluation = evaluateWithRisk(openProject(sample).value().project, cache).value();
        BlockList memo(750);
        addMemoSections(memo, evaluation, Volume::BoardPaper);
        addMemoSections(memo, evaluation, Volume::Appendix);
        std::string faults;
        Count numbers = 0;
        for (const Table& table : memo.tables()) {
            faults += faultyCellsOf(table, evaluation.design);
            for (const Row& row : table.rows) {
                numbers += std::ranges::count_if(row.cells, [](const Cell& cell) { return cell.number.has_value(); });
            }
        }
        QVERIFY2(faults.empty(), faults.c_str());
        QVERIFY(numbers > 50);
    }
};

REGISTER_TEST(CellNumbersTest);

} // namespace scalewright

#include "CellNumbersTest.moc"
