#pragma once

#include "models/project/JobQueue.h"
#include "views/common/RecordsPage.h"
#include "views/common/Workspace.h"

class QMenu;

namespace scalewright {

/// The project's demand plan, and its timeline on the option in view.
class DemandPage : public RecordsPage {
    Q_OBJECT

public:
    explicit DemandPage(Session& session);

    /// `whyNoResult` stands in for a timeline that there is none of.
    void refresh(const std::string& whyNoResult);
    Inspection inspection() const;
    /// Asks for a file of jobs, and adds them to the plan.
    void importHistory();

Q_SIGNALS:
    /// The chosen entry has become the main work, for its workload to be shown.
    void workloadRequested();

private:
    /// The chosen entry, or else the main work.
    std::size_t chosenEntry() const;
    void fillAddMenu();
    /// `change` returns the id of the entry that it adds.
    void add(const QString& label, const std::function<std::string(Design&)>& change);
    void openWorkload();
    void remove();

    QMenu* m_addMenu;
    QPushButton* m_remove = nullptr;
    JobQueue m_reading;
};

} // namespace scalewright
