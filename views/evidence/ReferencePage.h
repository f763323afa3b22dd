#pragma once

#include "models/decision/reference/StoredLists.h"
#include "views/common/Session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTabWidget;

namespace scalewright {

class PassageView;
class TableView;

/// The imported TOP500, Green500 and HPCG lists: the options among their entries, and the worksheet of one entry.
class ReferencePage : public QWidget {
    Q_OBJECT

public:
    explicit ReferencePage(Session& session);

    /// Shows the list at a parameter path. Returns false if the path is of no list.
    bool choose(const std::string& path);
    void refresh();

private:
    /// Both are null if there is none.
    const StoredList* chosenList() const;
    const RankingEntry* chosenEntry() const;

    void arrange();
    void listLists();
    void listEntries(const StoredList& stored);
    void showEntry();
    void editList(const QString& label, const std::function<void(EvidenceRef&)>& change);
    void changeEdition();
    void removeList();
    void startCluster();

    Session& m_session;
    std::vector<StoredList> m_lists;
    std::string m_chosenId;
    Count m_chosenRank = 0;
    /// What the table of entries was made from. Measuring its rows is slow, so it is made again only if this changes.
    std::tuple<std::shared_ptr<const RankingList>, QString, Theme> m_listed;

    QWidget* m_empty;
    QWidget* m_body;
    QComboBox* m_list;
    QLineEdit* m_search;
    TableView* m_entries;
    QTabWidget* m_tabs;
    PassageView* m_placement;
    PassageView* m_worksheet;
    QCheckBox* m_inMemo;
    QPushButton* m_start;
};

} // namespace scalewright
