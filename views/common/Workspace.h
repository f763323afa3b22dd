#pragma once

#include "views/common/Session.h"

#include <QWidget>

#include <map>

class QVBoxLayout;

namespace scalewright {

/// What the inspector shows.
struct Inspection {
    /// The paths to show, from the top down. Each names a record, or one input to add under the heading before it.
    std::vector<std::string> paths;
    /// Adds to a design any of those records that exist only once they are edited. The function may be empty.
    std::function<void(Design&)> prepare;
    /// The paths of records that each have a panel under "More".
    std::vector<std::string> morePaths;
    /// Shown after the main inputs.
    std::string note;
    /// By the path of an input: a line that stands under it. An empty one takes no room.
    std::map<std::string, std::string> remarks;
};

enum class EditCommand { Cut, Copy, Paste, Delete, SelectAll };

/// One page of the window. It refreshes only while it is in view.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// `icon` names a file of resources/icons.
    Workspace(Session& session, const QString& title, QString icon);

    const QString& icon() const { return m_icon; }

    virtual Inspection inspection() const = 0;
    /// Selects the thing at a parameter path, if this is the page for it.
    virtual bool reveal(const std::string& /*path*/) { return false; }
    /// By default, Copy copies the table that has the focus, or else the first in view.
    virtual void perform(EditCommand command);

Q_SIGNALS:
    void inspectionChanged();

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    Session& session() const { return m_session; }
    QVBoxLayout& column() const { return *m_column; }
    /// What to say in place of a result that the option in view does not have.
    std::string whyNoResult() const;

private:
    Session& m_session;
    QString m_icon;
    QVBoxLayout* m_column;
};

} // namespace scalewright
