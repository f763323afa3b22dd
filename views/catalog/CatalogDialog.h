#pragma once

#include "views/common/Session.h"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QPushButton;
class QTabBar;

namespace scalewright {

class CatalogExchange;
class Inspector;
class TableView;

/// The built-in entries and the project's own, by kind: where their figures are from, and a form to change them.
/// It is not modal, so that the figures in the main window can be watched as an entry changes.
class CatalogDialog : public QDialog {
    Q_OBJECT

public:
    CatalogDialog(Session& session, QWidget* parent);
    ~CatalogDialog() override;
    CatalogDialog(const CatalogDialog&) = delete;
    CatalogDialog& operator=(const CatalogDialog&) = delete;

    void reject() override;

private:
    QBoxLayout* makeButtons();
    void refresh();
    void showChosen();
    void choose(const std::vector<std::string>& paths);
    std::vector<std::string> chosenPaths() const;
    void report(const Result<std::string>& outcome);

    void addCopy();
    void removeChosen();
    void restoreChosen();
    void exportChosen();

    Session& m_session;
    /// The design, with every built-in entry that it lacks.
    Design m_offered;
    QTabBar* m_kinds;
    TableView* m_entries;
    QLabel* m_heading;
    TableView* m_sources;
    Inspector* m_inspector;
    QLabel* m_notice;
    QLabel* m_error;
    CatalogExchange* m_exchange;
    QPushButton* m_copy = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_restore = nullptr;
    QPushButton* m_export = nullptr;
};

/// Opens the catalog, or raises it if this window has it open already.
void showCatalog(QWidget* parent, Session& session);

} // namespace scalewright
