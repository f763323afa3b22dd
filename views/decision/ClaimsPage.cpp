#include "views/decision/ClaimsPage.h"

#include "models/core/Ids.h"
#include "reports/content/decision/ReviewContent.h"
#include "views/common/PassageView.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace scalewright {

ClaimsPage::ClaimsPage(Session& session)
    : m_session(session), m_claims(new QComboBox), m_remove(makeLink(tr("Remove"), tr("Remove this claim."))),
      m_sheet(new PassageView(session, tr("Worksheet"))) {
    m_claims->setAccessibleName(tr("Claim"));
    m_claims->setFixedWidth(360);
    QPushButton* add = makeButton(tr("Add a claim"), tr("Start a worksheet for a speed-up that a vendor claims."));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addWidget(makeRow({add, m_claims, m_remove, nullptr}));
    rows->addWidget(m_sheet, 1);

    connect(add, &QPushButton::clicked, this, &ClaimsPage::addClaim);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_session.edit(tr("Remove Claim"), [id = chosen()->id](Design& design) {
            std::erase_if(design.claims, [&](const VendorClaim& claim) { return claim.id == id; });
            return Result<>();
        });
    });
    connect(m_claims, &QComboBox::activated, this, [this] {
        m_chosenId = m_claims->currentData().toString().toStdString();
        refresh();
        Q_EMIT claimChosen();
    });
}

const VendorClaim* ClaimsPage::chosen() const {
    const std::vector<VendorClaim>& claims = m_session.design().claims;
    const VendorClaim* claim = findById(claims, m_chosenId);
    return claim != nullptr || claims.empty() ? claim : &claims.front();
}

std::string ClaimsPage::chosenPath() const {
    return chosen() ? "claims." + chosen()->id : "";
}

void ClaimsPage::addClaim() {
    commitTyping();
    m_chosenId = unusedId(m_session.design().claims, "claim");
    m_session.edit(tr("Add Claim"), [this](Design& design) {
        design.claims.push_back({m_chosenId, unusedName(design.claims, "A vendor's claim")});
        return Result<>();
    });
}

void ClaimsPage::refresh() {
    const VendorClaim* claim = chosen();
    m_claims->setVisible(claim != nullptr);
    m_remove->setVisible(claim != nullptr);
    m_claims->clear();
    for (const VendorClaim& each : m_session.design().claims) {
        m_claims->addItem(qText(labelOf(each)), qText(each.id));
    }
    if (claim) {
        m_claims->setCurrentIndex(m_claims->findData(qText(claim->id)));
        m_sheet->setPassages(claimPassages(*claim, m_session.design().limits));
    } else {
        m_sheet->setMessage("A vendor claims a speed-up: does it hold for your work? Add a claim, and enter what the "
                            "vendor has said. The worksheet shows what to ask next, and goes into the memo.");
    }
}

} // namespace scalewright
