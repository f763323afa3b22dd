#pragma once

#include "reports/content/Passage.h"
#include "views/common/Session.h"

#include <QTabWidget>

#include <functional>

namespace scalewright {

/// Whether the window shows a fleet for this workload, in place of a job's phases and ladder.
bool isShownAsFleet(const Workload& workload);

/// Whether nothing has been drawn or chosen for it yet.
bool isBlankWorkload(const Workload& workload);

/// Tabs of passages about the service of the option in view. Tabs that are added after them look after themselves.
class ServicePages : public QTabWidget {
    Q_OBJECT

public:
    struct Page {
        QString title;
        std::function<Passages(const ServiceResult&)> passagesOf;
        bool isOfLanguageOnly = false;
    };

    /// `name` is that of the tab bar.
    ServicePages(Session& session, const QString& name, std::vector<Page> pages);

    /// `whyNoResult` stands in for the passages if the option has no fleet.
    void refresh(std::string whyNoResult);

private:
    void showCurrent();

    const Session& m_session;
    std::vector<Page> m_pages;
    std::string m_whyNoResult;
};

} // namespace scalewright
