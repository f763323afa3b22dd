#include "views/memo/SectionList.h"

#include "models/core/Ids.h"
#include "reports/memo/Logo.h"
#include "reports/memo/Sections.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>

namespace scalewright {
namespace {

std::string partIdOf(const QListWidgetItem& item) {
    return item.data(Qt::UserRole).toString().toStdString();
}

void showVolumeTitle(QListWidgetItem& item, const QString& title) {
    item.setText(title);
    item.setFont(fontOf(TextSize::Body, QFont::DemiBold));
    item.setFlags(Qt::NoItemFlags);
    item.setData(Qt::CheckStateRole, {});
}

void showPart(QListWidgetItem& item, const MemoPart& part) {
    item.setText(qText(titleOf(part)));
    item.setData(Qt::FontRole, {});
    item.setData(Qt::UserRole, qText(part.id));
    item.setFlags((Qt::ItemIsEnabled | Qt::ItemIsSelectable).setFlag(Qt::ItemIsUserCheckable, part.id != decisionPart));
    item.setCheckState(part.isLeftOut ? Qt::Unchecked : Qt::Checked);
}

} // namespace

SectionList::SectionList(Session& session)
    : m_session(session), m_list(new QListWidget), m_up(makeLink(tr("Up"), tr("Move this section up."))),
      m_down(makeLink(tr("Down"), tr("Move this section down."))),
      m_remove(makeLink(tr("Remove"), tr("Remove this section of your own."))),
      m_logo(makeLink({}, tr("An image for the top of page one."))) {
    m_list->setAccessibleName(tr("Sections"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setToolTip(tr("A ticked section is printed if it applies to the design."));
    QPushButton* add = makeLink(tr("Add text"), tr("Add a section of your own after this one."));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(0);
    rows->addWidget(m_list, 1);
    rows->addWidget(makeRow({m_up, m_down, nullptr, m_logo}));
    rows->addWidget(makeRow({add, m_remove, nullptr}));

    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        const std::string id = row < 0 ? "" : partIdOf(*m_list->item(row));
        commitTyping();
        m_chosenId = id;
        refresh();
        Q_EMIT sectionChosen();
    });
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        editParts(tr("Choose Sections"), [&](std::vector<MemoPart>& parts, std::size_t) {
            findById(parts, partIdOf(*item))->isLeftOut = item->checkState() != Qt::Checked;
        });
    });
    connect(m_up, &QPushButton::clicked, this, [this] {
        editParts(tr("Move Section"),
                  [](std::vector<MemoPart>& parts, std::size_t at) { std::swap(parts.at(at), parts.at(at - 1)); });
    });
    connect(m_down, &QPushButton::clicked, this, [this] {
        editParts(tr("Move Section"),
                  [](std::vector<MemoPart>& parts, std::size_t at) { std::swap(parts.at(at), parts.at(at + 1)); });
    });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        editParts(tr("Remove Section"), [](std::vector<MemoPart>& parts, std::size_t at) {
            parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at));
        });
    });
    connect(add, &QPushButton::clicked, this, &SectionList::addText);
    connect(m_logo, &QPushButton::clicked, this, &SectionList::chooseOrRemoveLogo);
}

MemoPart SectionList::chosen() const {
    const std::vector<MemoPart> parts = arrangedParts(m_session.design().memo);
    const MemoPart* part = findById(parts, m_chosenId);
    return part ? *part : parts.front();
}

void SectionList::editParts(const QString& label,
                            const std::function<void(std::vector<MemoPart>&, std::size_t)>& change) {
    m_session.edit(label, [&, id = chosen().id](Design& design) {
        std::vector<MemoPart>& parts = design.memo.parts = arrangedParts(design.memo);
        change(parts, findById(parts, id) - parts.data());
        return Result<>();
    });
}

void SectionList::addText() {
    commitTyping();
    editParts(tr("Add Section"), [this](std::vector<MemoPart>& parts, std::size_t at) {
        m_chosenId = unusedId(parts, "text");
        parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(at) + 1, {m_chosenId, unusedName(parts, "Remarks")});
    });
}

void SectionList::chooseOrRemoveLogo() {
    Result<std::string> logo;
    if (m_session.design().memo.logo.empty()) {
        const QString path = QFileDialog::getOpenFileName(window(), tr("Choose a logo"), {},
                                                          tr("Images (*.png *.jpg *.jpeg *.svg);;All files (*)"));
        logo = path.isEmpty() ? logo : readLogo(path);
    }
    m_session.edit(tr("Change Logo"), [&](Design& design) {
        return logo.map([&](const std::string& image) { design.memo.logo = image; });
    });
}

void SectionList::refresh() {
    const QSignalBlocker quiet(m_list);
    const std::vector<MemoPart> parts = arrangedParts(m_session.design().memo);
    const auto count = static_cast<int>(parts.size());
    const auto inPaper = static_cast<int>(boardPaperPartCount(parts));
    // Each volume has a row for its title.
    const auto rowOf = [&](int part) { return part + (part < inPaper ? 1 : 2); };
    while (m_list->count() > count + 2) {
        delete m_list->takeItem(m_list->count() - 1);
    }
    while (m_list->count() < count + 2) {
        m_list->addItem(QString());
    }
    showVolumeTitle(*m_list->item(0), tr("Board paper"));
    showVolumeTitle(*m_list->item(inPaper + 1), tr("Technical appendix"));
    for (int part = 0; part < count; ++part) {
        showPart(*m_list->item(rowOf(part)), parts[part]);
    }
    const auto at = static_cast<int>(findById(parts, chosen().id) - parts.data());
    m_list->setCurrentRow(rowOf(at));
    // Only a section of the user's own can move to the other volume.
    const bool isOwn = isOwnPart(parts[at]);
    m_up->setEnabled(at > 1 && at != inPaper);
    m_down->setEnabled(at > 0 && at + 1 < count && (isOwn || at + 1 != inPaper));
    m_remove->setEnabled(isOwn);
    m_logo->setText(m_session.design().memo.logo.empty() ? tr("Logo…") : tr("Remove logo"));
}

} // namespace scalewright
