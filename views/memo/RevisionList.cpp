#include "views/memo/RevisionList.h"

#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/RevisionContent.h"
#include "views/common/FileDialogs.h"
#include "views/common/PassageDialog.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace scalewright {

RevisionList::RevisionList(Session& session)
    : m_session(session), m_note(makeLabel(LabelRole::Muted)), m_list(new QListWidget) {
    m_list->setAccessibleName(tr("Revisions"));
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    QPushButton* compare = makeLink(
        tr("Compare…"), tr("Show which inputs changed, and what that did: between two revisions, or from one to now."));
    QPushButton* save = makeLink(tr("Save PDF…"), tr("Write this revision's PDF again, exactly as it was."));
    QPushButton* restore = makeLink(tr("Restore"), tr("Make this revision's inputs the project's. It can be undone."));
    m_buttons = makeRow({compare, save, restore, nullptr});
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addWidget(m_note);
    rows->addWidget(m_list, 1);
    rows->addWidget(m_buttons);
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        m_buttons->setEnabled(chosen() != nullptr);
        Q_EMIT revisionChosen();
    });
    connect(compare, &QPushButton::clicked, this, &RevisionList::compare);
    connect(save, &QPushButton::clicked, this, &RevisionList::savePdf);
    connect(restore, &QPushButton::clicked, this, &RevisionList::restore);
}

std::vector<SharedRevision> RevisionList::selected() const {
    std::vector<SharedRevision> revisions;
    for (int row = m_list->count() - 1; row >= 0; --row) {
        if (m_list->item(row)->isSelected()) {
            revisions.push_back(m_listed[m_listed.size() - 1 - row]);
        }
    }
    return revisions;
}

SharedRevision RevisionList::chosen() const {
    const std::vector<SharedRevision> revisions = selected();
    return revisions.empty() ? nullptr : revisions.back();
}

void RevisionList::refresh() {
    const Document& document = m_session.document();
    if (m_listed != document.project().revisions) {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        m_listed = document.project().revisions;
        for (const SharedRevision& revision : m_listed) {
            auto* item = new QListWidgetItem(qText(fmt::format("{}\n{}", revision->id, madeAtText(*revision))));
            item->setToolTip(plainToolTip(qText(revision->verdict)));
            m_list->insertItem(0, item);
        }
        m_list->setCurrentRow(0);
    }
    m_buttons->setEnabled(chosen() != nullptr);
    const QString ifNone = document.storePath().isEmpty()
                               ? tr("Save this as a project, and each memo that you export is frozen in it.")
                               : tr("Each memo that you export is frozen here.");
    m_note->setText(m_listed.empty() ? ifNone : tr("Select two to compare them, or one to compare it with now."));
}

void RevisionList::compare() {
    const std::vector<SharedRevision> revisions = selected();
    if (revisions.size() == 1 && !m_session.evaluator().isCurrent()) {
        Q_EMIT m_session.notice(tr("The present figures are out of date."));
        return;
    }
    const auto changes = compareRevisions(
        *revisions.front(), revisions.size() > 1 ? *revisions.back() : revisionOf(*m_session.evaluation()));
    if (changes) {
        showPassages(this, m_session, tr("What changed"), {{tr("Changes"), changes->passages}});
    } else {
        Q_EMIT m_session.failure(qText(changes.error().message));
    }
}

void RevisionList::savePdf() {
    const SharedRevision revision = chosen();
    const QString path =
        askWhereToSave(window(), tr("Save revision"), "Revision " + revision->id, tr("PDF files"), "pdf");
    if (const auto written = path.isEmpty() ? Result<>() : writeBytes(path, revision->pdf); !written) {
        Q_EMIT m_session.failure(qText(written.error().message));
    }
}

void RevisionList::restore() {
    m_session.edit(tr("Restore Revision"), [revision = chosen()](Design& design) {
        return readDesign(revision->designJson, builtInLibrary()).and_then([&](Design&& frozen) -> Result<> {
            if (!std::ranges::all_of(frozen.evidence, [&](const EvidenceRef& file) {
                    return std::ranges::count(revision->files, file.sha256) > 0;
                })) {
                return fail("Revision {} is damaged: one of its imported files is missing.", revision->id);
            }
            design = std::move(frozen);
            return {};
        });
    });
}

} // namespace scalewright
