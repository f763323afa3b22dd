#include "views/inspector/SourceDialog.h"

#include "models/core/QuantityText.h"
#include "models/decision/risk/DefaultRanges.h"
#include "models/schema/ValueText.h"
#include "views/common/Style.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace scalewright {

namespace {

/// Empty if nothing is typed.
Result<std::optional<double>> rangeEnd(const Parameter& parameter, const QLineEdit& field, Currency currency) {
    if (field.text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    return parseValue(parameter, field.text().toStdString(), currency)
        .map([](const Value& value) { return std::optional(std::get<double>(value)); })
        .map_error([&](const Error& error) {
            return Error{fmt::format("{}: {}", field.accessibleName().toStdString(), error.message)};
        });
}

QLineEdit* sourceField(const QString& name, const std::string& text, const QString& ifEmpty) {
    auto* field = new QLineEdit(qText(text));
    field->setAccessibleName(name);
    field->setPlaceholderText(ifEmpty);
    return field;
}

} // namespace

void askForSource(QWidget* parent, const ParameterView& view, const std::function<Result<>(const Provenance&)>& apply) {
    const Provenance before = view.provenance();
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Where this figure is from"));
    dialog->setMinimumWidth(520);

    auto* basis = new QComboBox;
    for (const std::string_view name : basisNames) {
        basis->addItem(qText(capitalised(name)));
    }
    basis->setCurrentIndex(static_cast<int>(before.basis));
    const Parameter* parameter = view.parameter;
    const Currency currency = view.record.currency;
    const auto endText = [&](std::optional<double> end) { return end ? exactText(*end, view.unit()) : ""; };
    QLineEdit* source = sourceField(QObject::tr("Source"), before.source, {});
    QLineEdit* date = sourceField(QObject::tr("Date"), before.date, {});
    QLineEdit* expires = sourceField(QObject::tr("Quote holds until"), before.expires, QObject::tr("YYYY-MM-DD"));
    const QString ifEmpty = isYearlyGrowth(*parameter) || parameter->unit == Unit::Currency
                                ? QObject::tr("no range of its own")
                                : QObject::tr("certain");
    QLineEdit* low = sourceField(QObject::tr("At least"), endText(before.low), ifEmpty);
    QLineEdit* high = sourceField(QObject::tr("At most"), endText(before.high), ifEmpty);
    QLabel* error = makeLabel(LabelRole::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(dialog);
    form->addRow(makeLabel(LabelRole::Heading, qText(fmt::format("{}: {}", view.parameter->label, view.text()))));
    form->addRow(QObject::tr("&Basis"), basis);
    form->addRow(QObject::tr("&Source"), source);
    form->addRow(QObject::tr("&Date"), date);
    form->addRow(QObject::tr("Quote holds &until"), expires);
    form->setRowVisible(expires, parameter->unit == Unit::Currency);
    form->addRow(QObject::tr("At &least"), low);
    form->addRow(QObject::tr("At &most"), high);
    form->addRow(
        makeLabel(LabelRole::Muted,
                  QObject::tr("With a range, the figure is drawn from it under Risk, most often near its value.")));
    form->addRow(error);
    form->addRow(buttons);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const auto done = rangeEnd(*parameter, *low, currency).and_then([&](std::optional<double> least) {
            return rangeEnd(*parameter, *high, currency).and_then([&](std::optional<double> most) {
                return apply({static_cast<Basis>(basis->currentIndex()), source->text().trimmed().toStdString(),
                              date->text().trimmed().toStdString(), least, most,
                              expires->text().trimmed().toStdString()});
            });
        });
        if (done) {
            dialog->accept();
        } else {
            error->setText(qText(done.error().message));
        }
    });
    dialog->open();
}

} // namespace scalewright
