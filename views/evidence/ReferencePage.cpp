#include "views/evidence/ReferencePage.h"

#include "models/core/Ids.h"
#include "models/project/BuiltIn.h"
#include "reports/content/evidence/ReferenceContent.h"
#include "reports/wording/ReferenceWording.h"
#include "views/common/EmptyState.h"
#include "views/common/FigureView.h"
#include "views/common/PassageView.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/evidence/EditionDialog.h"
#include "views/evidence/ResultEdits.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

constexpr int entryListWidth = 336;
constexpr int placementChartHeight = 320;

std::string storedListTitle(const StoredList& stored) {
    return stored.edition ? listTitle(*stored.list, *stored.edition) : labelOf(stored.file);
}

} // namespace

ReferencePage::ReferencePage(Session& session)
    : m_session(session),
      m_empty(
          new EmptyState(tr("See where the options would rank"),
                         tr("Import a TOP500, Green500 or HPCG list from top500.org, as a spreadsheet, CSV or XML. The "
                            "options are then set among its entries, and an entry can start a cluster."))),
      m_body(new QWidget), m_list(new QComboBox), m_search(new QLineEdit), m_entries(new TableView(tr("Entries"))),
      m_tabs(new QTabWidget), m_placement(new PassageView(session, tr("Options among the entries"))),
      m_worksheet(new PassageView(session, tr("Worksheet"))), m_inMemo(new QCheckBox(tr("Worksheet in the memo"))),
      m_start(makeButton(tr("Start a cluster"), tr("Add an option of catalog parts that is like this entry."))) {
    arrange();
    connect(m_list, &QComboBox::activated, this, [this](int index) { choose(pathOf(m_lists.at(index).file)); });
    connect(m_search, &QLineEdit::textChanged, this, &ReferencePage::refresh);
    connect(m_entries, &TableView::rowChosen, this, [this] {
        if (const Row* row = m_entries->selectedRow()) {
            m_chosenRank = std::stoll(row->path);
            m_tabs->setCurrentWidget(m_worksheet);
            showEntry();
        }
    });
    connect(m_inMemo, &QCheckBox::clicked, this, [this](bool isInMemo) {
        editList(tr("Choose Worksheet"), [&](EvidenceRef& file) { file.worksheetRank = isInMemo ? m_chosenRank : 0; });
    });
    connect(m_start, &QPushButton::clicked, this, &ReferencePage::startCluster);
}

void ReferencePage::arrange() {
    m_list->setAccessibleName(tr("List"));
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_search->setAccessibleName(tr("Search the entries"));
    m_search->setPlaceholderText(tr("Search by name, site or part"));
    m_search->setClearButtonEnabled(true);
    m_entries->setSelectionMode(QAbstractItemView::SingleSelection);
    m_tabs->tabBar()->setAccessibleName(tr("Views of the list"));
    m_tabs->addTab(m_placement, tr("Options among the entries"));
    m_tabs->addTab(m_worksheet, tr("Worksheet"));
    QPushButton* edition = makeButton(tr("Edition…"), tr("Correct the edition of this list."));
    QPushButton* remove = makeButton(tr("Remove list"), tr("Take this list out of the project."));
    connect(edition, &QPushButton::clicked, this, &ReferencePage::changeEdition);
    connect(remove, &QPushButton::clicked, this, &ReferencePage::removeList);

    QWidget* entries = makeColumn({m_list, m_search, m_entries, makeRow({edition, remove, nullptr})});
    entries->setFixedWidth(entryListWidth);
    auto* abreast = new QHBoxLayout(m_body);
    abreast->setContentsMargins(0, 0, 0, 0);
    abreast->setSpacing(2 * gap);
    abreast->addWidget(entries);
    abreast->addWidget(makeColumn({m_tabs, makeRow({m_inMemo, nullptr, m_start})}), 1);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addWidget(m_empty);
    rows->addWidget(m_body);
    m_body->hide();
}

const StoredList* ReferencePage::chosenList() const {
    const auto found = std::ranges::find(m_lists, m_chosenId, [](const StoredList& each) { return each.file.id; });
    return found == m_lists.end() ? nullptr : &*found;
}

const RankingEntry* ReferencePage::chosenEntry() const {
    const StoredList* stored = chosenList();
    return stored != nullptr && stored->edition ? entryRanked(*stored->list, m_chosenRank) : nullptr;
}

bool ReferencePage::choose(const std::string& path) {
    const EvidenceRef* file = fileAt(m_session.design(), path);
    if (file == nullptr || !m_session.document().project().files.at(file->sha256)->reading.ranking) {
        return false;
    }
    m_chosenId = file->id;
    m_chosenRank = 0;
    refresh();
    return true;
}

void ReferencePage::listLists() {
    m_lists = storedLists(m_session.design(), m_session.document().project().readings());
    if (chosenList() == nullptr) {
        m_chosenId = m_lists.empty() ? "" : m_lists.front().file.id;
        m_chosenRank = 0;
    }
    QStringList titles;
    for (const StoredList& stored : m_lists) {
        titles.append(qText(storedListTitle(stored)));
    }
    QStringList shown;
    for (int index = 0; index < m_list->count(); ++index) {
        shown.append(m_list->itemText(index));
    }
    if (titles != shown) {
        m_list->clear();
        m_list->addItems(titles);
    }
}

void ReferencePage::listEntries(const StoredList& stored) {
    if (entryRanked(*stored.list, m_chosenRank) == nullptr) {
        const RankingEntry* inMemo = entryRanked(*stored.list, stored.file.worksheetRank);
        m_chosenRank = (inMemo != nullptr ? *inMemo : stored.list->entries.front()).rank;
    }
    const QSignalBlocker quiet(m_entries);
    if (const std::tuple wanted{stored.list, m_search->text(), m_session.theme()};
        std::exchange(m_listed, wanted) != wanted) {
        m_entries->setTable(entryTable(*stored.list, m_search->text().toStdString()), m_session.theme());
    }
    const std::vector<Row>& rows = m_entries->table().rows;
    if (const auto row = std::ranges::find(rows, std::to_string(m_chosenRank), &Row::path); row == rows.end()) {
        m_entries->clearSelection();
    } else if (m_entries->selectedRow() != &*row) {
        m_entries->selectRow(static_cast<int>(row - rows.begin()));
    }
}

void ReferencePage::refresh() {
    listLists();
    const StoredList* stored = chosenList();
    m_empty->setVisible(stored == nullptr);
    m_body->setVisible(stored != nullptr);
    if (stored != nullptr) {
        m_list->setCurrentIndex(static_cast<int>(stored - m_lists.data()));
        listEntries(*stored);
        showEntry();
    }
}

void ReferencePage::showEntry() {
    const StoredList& stored = *chosenList();
    const RankingEntry* entry = chosenEntry();
    m_start->setEnabled(entry != nullptr);
    m_inMemo->setEnabled(entry != nullptr);
    m_inMemo->setChecked(stored.file.worksheetRank == m_chosenRank);
    if (entry == nullptr) {
        const std::string message = capitalised(stored.edition.error().message) + ". Give it with Edition…";
        m_worksheet->setMessage(message);
        m_placement->setMessage(message);
        return;
    }
    const std::string title = storedListTitle(stored);
    m_worksheet->setPassages(worksheetPassages(*entry, *stored.list, title));
    const Evaluation* evaluation = m_session.evaluation();
    const auto options = evaluation != nullptr ? placeOptions(*stored.list, evaluation->design, evaluation->assessment,
                                                              builtInLibrary().catalog)
                                               : std::vector<PlacedOption>();
    m_placement->setPassages(placementPassages(options, m_session.option().id, *stored.list, title, entry));
    auto* chart = m_placement->findChild<FigureView*>();
    chart->setFixedHeight(placementChartHeight);
    chart->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void ReferencePage::editList(const QString& label, const std::function<void(EvidenceRef&)>& change) {
    m_session.edit(label, [&](Design& design) {
        change(*findById(design.evidence, m_chosenId));
        return Result<>();
    });
}

void ReferencePage::removeList() {
    if (const StoredList* stored = chosenList()) {
        m_session.edit(tr("Remove List"), [paths = std::vector{pathOf(stored->file)}](Design& design) {
            removeFiles(design, paths);
            return Result<>();
        });
    }
}

void ReferencePage::changeEdition() {
    // A copy, since the page is refreshed while the dialog is open.
    const StoredList stored = *chosenList();
    if (const auto edition = askForEdition(this, *stored.list, stored.file)) {
        editList(tr("Set Edition"), [&](EvidenceRef& file) { file.edition = edition->key(); });
    }
}

void ReferencePage::startCluster() {
    const RankingEntry entry = *chosenEntry();
    const auto drawn = drawEntry(entry, m_session.design(), builtInLibrary().catalog);
    if (!drawn) {
        Q_EMIT m_session.failure(
            qText(fmt::format("{} cannot start a cluster: {}.", entry.label(), drawn.error().message)));
        return;
    }
    const std::string note = entryClusterNote(entry, storedListTitle(*chosenList()), *drawn);
    std::string id;
    if (m_session.edit(tr("Start Cluster"), [&](Design& design) {
            id = addEntryOption(design, *drawn, m_session.option().id, entryOptionName(entry), note);
            return Result<>();
        })) {
        m_session.showOption(id);
        Q_EMIT m_session.revealRequested(qText(pathOf(m_session.option()) + ".cluster"));
        showMessage(window(), qText(note));
    }
}

} // namespace scalewright
