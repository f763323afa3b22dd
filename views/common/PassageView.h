#pragma once

#include "reports/content/Passage.h"
#include "views/common/Session.h"

#include <QScrollArea>

namespace scalewright {

/// Shows passages from top to bottom, on a page that scrolls. Opening a figure in a table shows its arithmetic, and
/// opening a row reveals its record.
class PassageView : public QScrollArea {
    Q_OBJECT

public:
    /// `name` is the accessible name of the view, and of its first table.
    PassageView(Session& session, const QString& name);

    /// If the passages are of the same kinds as before, the widgets are reused, which keeps the focus and the scroll
    /// position. A lone sentence is shown as a message.
    void setPassages(const Passages& passages);
    /// Shows a text in the middle of the page, in place of any passages.
    void setMessage(const std::string& text);

    /// For a page that must fit without scrolling. Call it before setPassages.
    void allowShortPlots() { m_hasShortPlots = true; }

private:
    void rebuild(const Passages& passages);
    QWidget* widgetFor(const Passage& passage, bool isFirstTable);

    Session& m_session;
    std::vector<std::size_t> m_kinds;
    std::vector<QWidget*> m_widgets;
    bool m_hasShortPlots = false;
};

} // namespace scalewright
