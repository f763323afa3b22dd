#include "views/topology/DoublingDialog.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/project/JobQueue.h"
#include "reports/content/topology/DoublingContent.h"
#include "reports/wording/CostWording.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

#include <optional>

namespace scalewright {
namespace {

class DoublingDialog : public QDialog {
public:
    DoublingDialog(QWidget* parent, const Session& session)
        : QDialog(parent), m_finding(makeLabel(LabelRole::Heading, tr("Comparing…"))),
          m_parts(new TableView(tr("Parts"))), m_card(makeCard({m_parts}, gap)), m_remark(makeLabel(LabelRole::Muted)),
          m_theme(session.theme()), m_format(session.format()) {
        setWindowTitle(tr("Double it"));
        setMinimumWidth(680);
        m_finding->setAccessibleName(tr("Finding"));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        m_add = buttons->addButton(tr("&Add as an option"), QDialogButtonBox::AcceptRole);
        m_add->setToolTip(tr("Keep this option, and add the doubled cluster beside it to see how the job scales."));
        m_add->setEnabled(false);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
        column->setSpacing(gap);
        column->addWidget(m_finding);
        column->addWidget(m_card, 1);
        column->addWidget(m_remark);
        column->addWidget(buttons);
        m_card->hide();
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        m_jobs.add([design = session.design(),
                    option = session.option()](const std::stop_token&) { return planDoubling(design, option); },
                   [this](Result<Doubling> doubling) { showResult(std::move(doubling)); });
    }

    /// Requires that the dialog was accepted.
    const Cluster& doubled() const { return m_doubled; }

private:
    void showResult(Result<Doubling> doubling) {
        if (!doubling) {
            m_finding->setText(tr("This cluster cannot be doubled"));
            const std::string& reason = doubling.error().message;
            m_remark->setText(qText(capitalised(reason) + (reason.ends_with('.') ? "" : ".")));
            return;
        }
        m_finding->setText(qText(doublingText(*doubling, m_format)));
        m_parts->setTable(doublingTable(*doubling, m_format), m_theme);
        m_remark->setText(tr("Moved cables are kept, and the work of moving them is not priced. Nothing is got back "
                             "for a replaced part."));
        m_doubled = std::move(doubling->doubled);
        m_card->show();
        m_add->setEnabled(true);
        m_add->setDefault(true);
        m_add->setFocus();
        resize(width(), layout()->totalHeightForWidth(width()));
    }

    QLabel* m_finding;
    TableView* m_parts;
    QFrame* m_card;
    QLabel* m_remark;
    QPushButton* m_add = nullptr;
    Theme m_theme;
    Formatter m_format;
    Cluster m_doubled;
    JobQueue m_jobs;
};

} // namespace

void showDoubling(QWidget* parent, Session& session) {
    commitTyping();
    DoublingDialog dialog(parent, session);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    Option option = session.option();
    option.id = unusedId(session.design().options, "doubled");
    option.name = unusedName(session.design().options, labelOf(session.option()) + ", doubled");
    option.ranks = 0;
    option.cluster = dialog.doubled();
    const bool isAdded = session.edit(QObject::tr("Double the Cluster"), [&](Design& design) {
        design.options.push_back(option);
        return Result<>();
    });
    if (isAdded) {
        session.showOption(option.id);
    }
}

} // namespace scalewright
