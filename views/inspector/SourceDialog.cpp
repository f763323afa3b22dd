#include "views/inspector/SourceDialog.h"

#include "models/design/QuantityText.h"
#include "views/common/Style.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace scalewright {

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
    auto* source = new QLineEdit(qText(before.source));
    source->setAccessibleName(QObject::tr("Source"));
    auto* date = new QLineEdit(qText(before.date));
    QLabel* error = makeLabel(LabelRole::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(dialog);
    form->addRow(makeLabel(LabelRole::Heading, qText(fmt::format("{}: {}", view.parameter->label, view.text()))));
    form->addRow(QObject::tr("&Basis"), basis);
    form->addRow(QObject::tr("&Source"), source);
    form->addRow(QObject::tr("&Date"), date);
    form->addRow(error);
    form->addRow(buttons);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const auto done = apply({static_cast<Basis>(basis->currentIndex()), source->text().trimmed().toStdString(),
                                 date->text().trimmed().toStdString(), before.low, before.high});
        if (done) {
            dialog->accept();
        } else {
            error->setText(qText(done.error().message));
        }
    });
    dialog->open();
}

} // namespace scalewright
