#include "views/memo/MemoWorkspace.h"

#include "models/core/QuantityText.h"
#include "models/design/demand/DemandEdits.h"
#include "models/design/demand/DemandPlan.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/RevisionContent.h"
#include "reports/memo/Memo.h"
#include "reports/memo/Sections.h"
#include "views/common/FileDialogs.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"
#include "views/memo/PdfPreview.h"
#include "views/memo/PinList.h"
#include "views/memo/RevisionList.h"
#include "views/memo/SectionList.h"
#include "views/present/Presenter.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPdfDocument>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {

MemoWorkspace::MemoWorkspace(Session& session, QString program)
    : Workspace(session, tr("Memo"), "memo"), m_program(std::move(program)), m_preview(new PdfPreview),
      m_sections(new SectionList(session)), m_pins(new PinList(session)), m_revisions(new RevisionList(session)),
      m_volumes(new QComboBox), m_mainWorkLabel(makeLabel(LabelRole::Muted, tr("The technical pages are about"))),
      m_mainWork(new QComboBox), m_tabs(new QTabWidget), m_status(makeLabel(LabelRole::Muted)),
      m_veil(new StaleVeil(m_preview)) {
    QPushButton* exportMemo =
        makeButton(tr("Export PDF…"), tr("Write the memo to a file. In a saved project, that freezes a revision."));
    exportMemo->setProperty("role", "primary");
    QPushButton* exportSlides = makeButton(tr("Export slides…"), tr("Write the presentation as a 16:9 PDF."));
    QPushButton* startShow = makeButton(
        tr("Present"), tr("Show the slides full screen. Type there to answer a question from the floor. (F5)"));
    m_volumes->setAccessibleName(tr("What to export"));
    m_volumes->setToolTip(tr("What the preview shows, and Export PDF writes."));
    // In the order of PdfKind.
    m_volumes->addItems({tr("Paper and appendix"), tr("Board paper alone"), tr("Appendix alone")});
    m_tabs->tabBar()->setAccessibleName(tr("Memo pages"));
    m_tabs->addTab(m_sections, tr("Sections"));
    m_tabs->addTab(m_pins, tr("Slides"));
    m_tabs->addTab(m_revisions, tr("Revisions"));
    m_mainWork->setAccessibleName(tr("Main work"));
    m_mainWork->setToolTip(
        tr("The work whose scaling or latency the paper and the slides show. The costs cover all the work."));
    m_mainWork->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QFrame* side = makeCard({m_mainWorkLabel, m_mainWork, m_tabs}, gap);
    side->setFixedWidth(260);
    auto* body = new QHBoxLayout;
    body->addWidget(side);
    body->addWidget(m_preview, 1);
    m_status->setIndent(gap);
    column().addWidget(makeRow({m_volumes, exportMemo, exportSlides, startShow, m_status}));
    column().addLayout(body, 1);

    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &MemoWorkspace::renderPreview);
    connect(exportMemo, &QPushButton::clicked, this, [this] { exportPdf(chosenVolumes()); });
    connect(m_volumes, &QComboBox::currentIndexChanged, this, &MemoWorkspace::refresh);
    connect(m_mainWork, &QComboBox::activated, this, &MemoWorkspace::chooseMainWork, Qt::QueuedConnection);
    connect(exportSlides, &QPushButton::clicked, this, [this] { exportPdf(PdfKind::Slides); });
    connect(startShow, &QPushButton::clicked, this, [this, &session] { present(this, session); });
    connect(m_sections, &SectionList::sectionChosen, this, &Workspace::inspectionChanged);
    connect(m_revisions, &RevisionList::revisionChosen, this, &MemoWorkspace::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MemoWorkspace::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &Workspace::inspectionChanged);
    connect(&session.document(), &Document::revisionAdded, m_revisions, &RevisionList::refresh);
    connect(&session.document(), &Document::saved, m_revisions, &RevisionList::refresh);
}

PdfKind MemoWorkspace::chosenVolumes() const {
    return static_cast<PdfKind>(m_volumes->currentIndex());
}

Inspection MemoWorkspace::inspection() const {
    Inspection inspection{.paths = {"memo"}, .morePaths = {""}};
    if (m_tabs->currentWidget() == m_sections) {
        const MemoPart part = m_sections->chosen();
        inspection.paths.push_back(fmt::format("memo.sections.{}{}", part.id, isOwnPart(part) ? "" : ".text"));
        inspection.note = isOwnPart(part) ? "" : fmt::format("Your text ends the section “{}”.", titleOf(part));
        inspection.prepare = [](Design& design) { design.memo.parts = arrangedParts(design.memo); };
    }
    return inspection;
}

void MemoWorkspace::showMainWork() {
    const Design& design = session().design();
    m_mainWork->clear();
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        m_mainWork->addItem(qText(entryLabelOf(design, entry)));
    }
    m_mainWork->setCurrentIndex(static_cast<int>(mainEntryOf(design)));
    m_mainWork->setVisible(m_mainWork->count() > 1);
    m_mainWorkLabel->setVisible(m_mainWork->count() > 1);
}

void MemoWorkspace::chooseMainWork(int entry) {
    commitTyping();
    session().edit(tr("Change Main Work"), [&](Design& design) {
        if (entry >= 0 && entry < std::ssize(design.demand)) {
            makeMainWork(design, std::string(design.demand[static_cast<std::size_t>(entry)].id));
        }
        return Result<>();
    });
}

void MemoWorkspace::refresh() {
    showMainWork();
    m_sections->refresh();
    m_revisions->refresh();
    if (m_tabs->currentWidget() == m_pins) {
        m_pins->refresh();
    }
    if (const SharedRevision revision = m_tabs->currentWidget() == m_revisions ? m_revisions->chosen() : nullptr) {
        showRevision(*revision);
        return;
    }
    if (std::pair wanted{m_tabs->currentWidget() == m_pins ? PdfKind::Slides : chosenVolumes(), session().design()};
        m_previewed != wanted) {
        m_previewed = std::move(wanted);
        m_previews.cancel();
        m_veil->setStale(true);
        m_status->setText(tr("Updating the preview…"));
        m_pause.start();
    }
}

void MemoWorkspace::showRevision(const Revision& revision) {
    m_pause.stop();
    m_previews.cancel();
    m_previewed.reset();
    m_veil->setStale(false);
    if (m_preview->pdf() != revision.pdf) {
        m_preview->setPdf(revision.pdf);
    }
    m_status->setText(qText(fmt::format("Revision {}, as version {} froze it on {}", revision.id,
                                        revision.programVersion, madeAtText(revision))));
}

void MemoWorkspace::renderPreview() {
    m_previewed->second = session().design();
    const PdfKind kind = m_previewed->first;
    const std::string paper = session().design().memo.paper == Paper::A4 ? "A4" : "Letter";
    m_previews.add(
        [kind, program = m_program, snapshot = session().document().project()](const std::stop_token& stop) {
            return renderInChild(program, snapshot, kind, stop);
        },
        [this, kind, paper](const Result<QByteArray>& pdf) {
            if (!pdf) {
                m_status->setText(qText(pdf.error().message));
                return;
            }
            m_preview->setPdf(*pdf);
            m_veil->setStale(false);
            const int pages = m_preview->document()->pageCount();
            m_status->setText(qText(kind != PdfKind::Slides ? fmt::format("{}, {}", counted(pages, "page"), paper)
                                                            : counted(pages, "slide")));
        });
}

void MemoWorkspace::exportPdf(PdfKind kind) {
    commitTyping();
    const bool isMemo = kind != PdfKind::Slides;
    // In the order of PdfKind.
    constexpr std::array endings{"", " board paper", " appendix", " slides"};
    const QString path = askWhereToSave(window(), isMemo ? tr("Export memo") : tr("Export slides"),
                                        memoTitle(session().design()) + endings.at(static_cast<std::size_t>(kind)),
                                        tr("PDF files"), "pdf");
    if (path.isEmpty()) {
        return;
    }
    Q_EMIT session().notice(tr("Writing the PDF…"));
    if (isMemo && !session().document().storePath().isEmpty()) {
        freezeAndWrite(path, kind);
        return;
    }
    m_exports.add(
        [path, kind, program = m_program, snapshot = session().document().project()](const std::stop_token& stop) {
            return renderInChild(program, snapshot, kind, stop).and_then([&](const QByteArray& pdf) {
                return writeBytes(path, pdf);
            });
        },
        [this, path, isMemo](const Result<>& written) {
            if (written) {
                Q_EMIT session().notice(
                    (isMemo ? tr("Wrote %1 as a draft. Save this as a project, and its memos are frozen as revisions.")
                            : tr("Wrote %1."))
                        .arg(path));
            } else {
                Q_EMIT session().failure(qText(written.error().message));
            }
        });
}

void MemoWorkspace::freezeAndWrite(const QString& path, PdfKind kind) {
    const QString store = session().document().storePath();
    m_exports.add(
        [path, store, kind, program = m_program,
         snapshot = session().document().project()](const std::stop_token& stop) {
            return freezeInChild(program, snapshot, kind, stop).and_then([&](const SharedRevision& revision) {
                return publishRevision(path, store, *revision, snapshot).map([&] { return revision; });
            });
        },
        [this, path, store, files = session().document().project().files](const Result<SharedRevision>& revision) {
            if (!revision) {
                Q_EMIT session().failure(qText(revision.error().message));
                return;
            }
            if (session().document().storePath() == store) {
                session().document().addRevision(*revision, files);
            }
            Q_EMIT session().notice(tr("Wrote %1, and froze it as revision %2.").arg(path, qText((*revision)->id)));
        });
}

} // namespace scalewright
