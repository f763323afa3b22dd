#include "views/memo/PinList.h"

#include "models/core/Ids.h"
#include "models/decision/Pins.h"
#include "models/design/inputs/Inputs.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>

namespace scalewright {

PinList::PinList(Session& session) : m_session(session), m_filter(new QLineEdit), m_list(new QListWidget) {
    m_filter->setAccessibleName(tr("Find an input"));
    m_filter->setPlaceholderText(tr("Find an input"));
    m_list->setAccessibleName(tr("Pinned inputs"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addWidget(
        makeLabel(LabelRole::Muted,
                  tr("While you present, type any input and its value. Tick up to %1 here to give them sliders too.")
                      .arg(mostPins)));
    rows->addWidget(m_filter);
    rows->addWidget(m_list, 1);
    connect(m_filter, &QLineEdit::textChanged, this, &PinList::refresh);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        // The edit is queued, since it rebuilds the list that is emitting this signal.
        QMetaObject::invokeMethod(
            this,
            [this, path = item->data(Qt::UserRole).toString().toStdString(),
             isPinned = item->checkState() == Qt::Checked] { setPinned(path, isPinned); },
            Qt::QueuedConnection);
    });
}

void PinList::setPinned(const std::string& path, bool isPinned) {
    m_session.edit(tr("Pin Input"), [&](Design& design) -> Result<> {
        std::vector<std::string> paths = pinnedPaths(design);
        std::erase(paths, path);
        if (isPinned) {
            paths.push_back(path);
        }
        if (paths.size() > mostPins) {
            return fail("At most {} inputs can be pinned. Untick one first.", mostPins);
        }
        design.memo.pins.clear();
        for (const std::string& each : paths) {
            design.memo.pins.push_back({unusedId(design.memo.pins, "pin"), each});
        }
        return {};
    });
    refresh();
}

void PinList::refresh() {
    const Design& design = m_session.design();
    const QSignalBlocker quiet(m_list);
    const int row = m_list->currentRow();
    const std::vector<std::string> pinned = pinnedPaths(design);
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    for (const std::string& path : pinnablePaths(design)) {
        if (const QString label = qText(qualifiedLabel(design, *findParameter(design, path)));
            label.contains(m_filter->text().trimmed(), Qt::CaseInsensitive)) {
            auto* item = new QListWidgetItem(label, m_list);
            item->setData(Qt::UserRole, qText(path));
            item->setCheckState(std::ranges::count(pinned, path) > 0 ? Qt::Checked : Qt::Unchecked);
        }
    }
    m_list->setCurrentRow(row);
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
}

} // namespace scalewright
