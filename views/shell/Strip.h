#pragma once

#include "reports/content/decision/OptionContent.h"
#include "views/common/Session.h"

#include <QWidget>

namespace scalewright {

/// What the option in view is compared with: its ghost if it has one, and otherwise the first option. Null if it is
/// that option itself.
const OptionAssessment* comparedWith(const Session& session);
/// Says so. Empty if it is compared with nothing.
std::string comparisonNote(const Session& session);

/// The headline figures of the option in view, each with its change.
class Strip : public QWidget {
    Q_OBJECT

public:
    explicit Strip(Session& session);

    /// The text that is shown for this metric. Empty before the first result, or if the strip does not show it.
    std::string figure(const Metric& metric) const;

    /// The figures as they are drawn. Where the width is short, notes go first, and then the last figures; the
    /// ranges stay.
    std::vector<Headline> fittedHeadlines() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::vector<Headline> headlines() const;
    /// How each figure differs from that of the option it is compared with.
    std::vector<Cell> changes() const;
    std::vector<double> widthsOf(const std::vector<Headline>& shown) const;

    Session& m_session;
};

} // namespace scalewright
