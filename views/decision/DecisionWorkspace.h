#pragma once

#include "views/common/Workspace.h"

class QTabWidget;

namespace scalewright {

class ClaimsPage;
class SearchPage;
class StaleVeil;
class VerdictPage;

/// The verdict, the options side by side, and what could change the answer.
class DecisionWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit DecisionWorkspace(Session& session);

    Inspection inspection() const override;
    /// The design as a whole, and its limits, are shown here.
    bool reveal(const std::string& path) override;

protected:
    void refresh() override;

private:
    void followStaleness();

    VerdictPage* m_verdict;
    SearchPage* m_search;
    ClaimsPage* m_claims;
    QTabWidget* m_tabs;
    /// One veil for each of the first tabs, which are the ones that show the evaluation.
    std::vector<StaleVeil*> m_veils;
};

} // namespace scalewright
