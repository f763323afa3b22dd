#include "views/shell/ClusterGuide.h"

#include "models/project/BuiltIn.h"
#include "views/common/ServicePages.h"
#include "views/common/Style.h"
#include "views/evidence/ResultEdits.h"
#include "views/topology/NewClusterDialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <array>

namespace scalewright {

Design ownClusterDesign() {
    Design design = blankDesign(builtInLibrary());
    design.name = "Our cluster";
    design.options.front().name = "Our cluster";
    design.options.front().terms.tenure = Tenure::Existing;
    return design;
}

ClusterGuide::ClusterGuide(Session& session)
    : m_session(session), m_title(makeLabel(LabelRole::Heading)), m_text(makeLabel(LabelRole::Body)) {
    setObjectName("guide");
    setProperty("role", "card");
    m_title->setObjectName("guideStep");
    QWidget* words = makeColumn({m_title, m_text});
    words->layout()->setSpacing(0);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gap, gap / 2, gap, gap / 2);
    row->addWidget(words, 1);

    const auto reveal = [&session](const std::string& path) { Q_EMIT session.revealRequested(qText(path)); };
    const auto skipResults = [this] {
        m_skipsResults = true;
        refresh();
    };
    offer(Step::Cluster, makePrimaryButton(tr("Import its topology…"), {}), [this] { Q_EMIT topologyFileRequested(); });
    offer(Step::Cluster, makeButton(tr("Generate it…"), {}), [this, reveal] {
        if (askForNewCluster(this, m_session)) {
            reveal(pathOf(m_session.option()) + ".cluster");
        }
    });
    offer(Step::Results, makePrimaryButton(tr("Import results…"), {}), [this] { Q_EMIT resultFilesRequested(); });
    offer(Step::Results, makeButton(tr("Import a folder…"), {}), [this] { Q_EMIT resultFolderRequested(); });
    offer(Step::Results, makeLink(tr("Skip"), {}), skipResults);
    offer(Step::Origin, makePrimaryButton(tr("Yes, on this cluster"), {}), [this] { markResults(); });
    offer(Step::Origin, makeLink(tr("No"), {}), skipResults);
    offer(Step::Work, makePrimaryButton(tr("Import a job history…"), {}), [this] { Q_EMIT jobHistoryRequested(); });
    offer(Step::Work, makeButton(tr("Choose a workload"), {}),
          [this, reveal] { reveal(pathOf(m_session.workload())); });
    offer(Step::Done, makePrimaryButton(tr("See the verdict"), {}), [this, reveal] {
        hide();
        reveal("");
    });
    QPushButton* close = makeLink("×", tr("Close this guide. The File menu has the same imports."));
    close->setAccessibleName(tr("Close the guide"));
    row->addWidget(close);

    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(&session.document(), &Document::replaced, this, &QWidget::hide);
    connect(&session, &Session::changed, this, &ClusterGuide::refresh);
    hide();
}

void ClusterGuide::offer(Step when, QPushButton* button, const std::function<void()>& act) {
    layout()->addWidget(button);
    m_actions.emplace_back(when, button);
    connect(button, &QPushButton::clicked, this, act);
}

void ClusterGuide::begin() {
    m_skipsResults = false;
    refresh();
    show();
}

ClusterGuide::Step ClusterGuide::step() const {
    const Design& design = m_session.design();
    if (m_session.option().cluster.nodeCount() == 0) {
        return Step::Cluster;
    }
    if (!m_skipsResults && design.systems.empty()) {
        return design.evidence.empty() ? Step::Results : Step::Origin;
    }
    return isBlankWorkload(m_session.workload()) ? Step::Work : Step::Done;
}

void ClusterGuide::markResults() {
    m_session.edit(tr("Set System"), [this](Design& design) {
        std::vector<std::string> paths(design.evidence.size());
        std::ranges::transform(design.evidence, paths.begin(), [](const EvidenceRef& file) { return pathOf(file); });
        markMeasuredOn(design, paths, m_session.option());
        return Result<>();
    });
}

void ClusterGuide::refresh() {
    // In the order of Step.
    const std::array<std::pair<QString, QString>, 5> words{
        {{tr("Step 1 of 3: describe the cluster"),
          tr("Import the output of ibnetdiscover or a Slurm topology, or generate a cluster like it.")},
         {tr("Step 2 of 3: import its results"), tr("For example nccl-tests, training logs, DCGM or storage tests.")},
         {tr("Step 2 of 3: were these results measured on this cluster?"),
          tr("If so, they are compared with its model, and correct it.")},
         {tr("Step 3 of 3: say what it runs"),
          tr("Import the output of Slurm's sacct, or choose a model or a template.")},
         {tr("The cluster is ready"),
          tr("To compare an expansion, press Resize under Topology and add it as an option.")}}};
    const Step now = step();
    m_title->setText(words.at(static_cast<std::size_t>(now)).first);
    m_text->setText(words.at(static_cast<std::size_t>(now)).second);
    for (const auto& [when, button] : m_actions) {
        button->setVisible(when == now);
    }
}

} // namespace scalewright
