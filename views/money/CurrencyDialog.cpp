#include "views/money/CurrencyDialog.h"

#include "models/core/QuantityText.h"
#include "models/design/finance/ChangeCurrency.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace scalewright {
namespace {

Result<> convertDesign(Session& session, const std::string& code, const std::string& typedRate) {
    if (code.size() != 3 || !std::ranges::all_of(code, [](char letter) { return letter >= 'A' && letter <= 'Z'; })) {
        return fail("Write the currency as a code of three letters, such as EUR.");
    }
    if (code == session.design().catalog.currency) {
        return fail("The project is in {} already.", code);
    }
    const auto rate = parseQuantity(typedRate, Unit::None);
    if (!rate || *rate <= 0) {
        return fail("Write the rate as a number above zero, such as 0.92.");
    }
    return session.document().edit(QObject::tr("Change Currency"), [&](Design& design) {
        changeCurrency(design, code, *rate);
        return Result<>();
    });
}

} // namespace

void askForCurrency(QWidget* parent, Session& session) {
    commitTyping();
    const QString now = qText(session.design().catalog.currency);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Currency"));
    dialog->setMinimumWidth(420);
    auto* code = new QLineEdit;
    code->setPlaceholderText("EUR");
    code->setAccessibleName(QObject::tr("Currency"));
    auto* rate = new QLineEdit;
    rate->setAccessibleName(QObject::tr("Rate"));
    QLabel* error = makeLabel(LabelRole::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(makeLabel(LabelRole::Body, QObject::tr("The project is in %1. Every price and limit is converted at "
                                                        "your rate, and so is any part that is added later.")
                                                .arg(now)));
    form->addRow(QObject::tr("New &currency"), code);
    form->addRow(QObject::tr("&Units of it for 1 %1").arg(now), rate);
    form->addRow(error);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &session] {
        if (const auto done =
                convertDesign(session, code->text().trimmed().toUpper().toStdString(), rate->text().toStdString())) {
            dialog->accept();
        } else {
            error->setText(qText(done.error().message));
        }
    });
    dialog->open();
}

} // namespace scalewright
