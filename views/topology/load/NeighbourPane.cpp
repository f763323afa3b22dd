#include "views/topology/load/NeighbourPane.h"

#include "models/project/BuiltIn.h"
#include "reports/content/topology/NeighbourContent.h"
#include "reports/content/topology/TransportContent.h"
#include "views/common/PassageView.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {

NeighbourPane::NeighbourPane(Session& session)
    : SimulationPane(session,
                     tr("Run a busy hour's jobs together, packed and fragmented, at several oversubscriptions."),
                     [this](const std::shared_ptr<const Subject>& subject, const Workers& workers,
                            const std::function<void(double)>& progress) {
                         return simulateNeighbours(subject->design, subject->option, subject->assessment,
                                                   builtInLibrary().catalog, workers, progress)
                             .map([&](const Neighbours& neighbours) -> Keep {
                                 return [this, placement = placementPassages(neighbours, subject->design),
                                         ratios = oversubscriptionPassages(neighbours, subject->design)] {
                                     m_placementFound = placement;
                                     m_ratiosFound = ratios;
                                 };
                             });
                     }),
      m_tabs(new QTabWidget), m_placement(new PassageView(session, tr("Neighbours"))),
      m_ratios(new PassageView(session, tr("Oversubscription"))) {
    m_tabs->tabBar()->setAccessibleName(tr("Findings about neighbours"));
    m_ratios->allowShortPlots();
    m_tabs->addTab(m_placement, tr("Placement"));
    m_tabs->addTab(m_ratios, tr("Oversubscription"));
    QFrame* card = makeCard({m_tabs});
    card->layout()->setContentsMargins(2 * gap, gap / 4, gap, gap);
    results().addWidget(card);
}

std::string NeighbourPane::showResult(bool hasResult) {
    const Option& option = session().option();
    Passages placement = hasResult ? m_placementFound : Passages();
    append(placement, transportPassages(option, session().design().catalog));
    m_placement->setPassages(placement);
    if (hasResult && !m_ratiosFound.empty()) {
        m_ratios->setPassages(m_ratiosFound);
    } else {
        m_ratios->setMessage(hasResult
                                 ? "This network has no oversubscription to choose."
                                 : "The simulation shows what each oversubscription saves, and the time it loses.");
    }
    return hasResult ? fmt::format("Routing is {}.", routingText(option.cluster, session().design().catalog))
                     : "Run the demand's jobs together, to see what placement is worth and how far to oversubscribe.";
}

} // namespace scalewright
