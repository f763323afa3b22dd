#include "views/common/ServicePages.h"

#include "reports/drawing/Pen.h"
#include "views/common/PassageView.h"

#include <QTabBar>

namespace scalewright {

bool isShownAsFleet(const Workload& workload) {
    switch (timingOf(workload)) {
    case Timing::Service:
        return true;
    case Timing::Stepped:
    case Timing::Sweep:
        break;
    }
    return false;
}

bool isBlankWorkload(const Workload& workload) {
    return timingOf(workload) == Timing::Stepped && workload.phases.empty();
}

ServicePages::ServicePages(Session& session, const QString& name, std::vector<Page> pages)
    : m_session(session), m_pages(std::move(pages)) {
    tabBar()->setAccessibleName(name);
    for (const Page& page : m_pages) {
        addTab(new PassageView(session, page.title), page.title);
    }
    connect(this, &QTabWidget::currentChanged, this, &ServicePages::showCurrent);
}

void ServicePages::refresh(std::string whyNoResult) {
    m_whyNoResult = std::move(whyNoResult);
    for (int index = 0; index < std::ssize(m_pages); ++index) {
        setTabVisible(index, !m_pages[index].isOfLanguageOnly || m_session.workload().service.isLanguage());
    }
    showCurrent();
}

void ServicePages::showCurrent() {
    if (currentIndex() >= std::ssize(m_pages)) {
        return;
    }
    auto* view = static_cast<PassageView*>(currentWidget());
    if (const OptionAssessment* assessed = m_session.assessed();
        assessed != nullptr && assessed->work.service() != nullptr) {
        view->setPassages(m_pages[currentIndex()].passagesOf(*assessed->work.service()));
    } else {
        view->setMessage(m_whyNoResult);
    }
}

} // namespace scalewright
