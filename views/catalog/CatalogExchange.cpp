#include "views/catalog/CatalogExchange.h"

#include "models/core/QuantityText.h"
#include "models/design/catalog/CatalogEntries.h"
#include "models/project/files/CatalogFiles.h"
#include "views/catalog/CatalogTables.h"
#include "views/common/FileDialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace scalewright {
namespace {

std::string entriesText(std::size_t count) {
    return counted(static_cast<Count>(count), "entry", "entries");
}

std::string clashText(const Design& design, const Catalog& incoming, const std::vector<std::string>& clashes) {
    constexpr std::size_t mostEntries = 6;
    constexpr std::size_t mostChanges = 3;
    const std::vector<RecordView> theirs = entriesOf(incoming);
    std::string text = fmt::format("The file would change {} of this project:\n", entriesText(clashes.size()));
    for (std::size_t index = 0; index < std::min(clashes.size(), mostEntries); ++index) {
        const RecordView own = *findRecord(design, clashes[index]);
        std::vector<std::string> changes = changesBetween(own, *std::ranges::find(theirs, own.path, &RecordView::path));
        if (changes.empty()) {
            changes.emplace_back("only its sources");
        } else if (changes.size() > mostChanges) {
            const std::size_t more = changes.size() - mostChanges;
            changes.resize(mostChanges);
            changes.push_back(fmt::format("{} more", more));
        }
        text += fmt::format("\n{} ({})", excerpt(own.label()), fmt::join(changes, "; "));
    }
    return clashes.size() > mostEntries ? fmt::format("{}\nand {} more", text, clashes.size() - mostEntries) : text;
}

/// Returns nothing if the user cancels.
std::optional<OnClash> askAboutClashes(QWidget* parent, const std::string& text) {
    QMessageBox question(QMessageBox::NoIcon, QObject::tr("Import catalog entries"), qText(text), QMessageBox::Cancel,
                         parent);
    question.setTextFormat(Qt::PlainText);
    question.setInformativeText(QObject::tr("Entries that the project lacks are added either way."));
    QPushButton* keep = question.addButton(QObject::tr("&Keep mine"), QMessageBox::AcceptRole);
    const QPushButton* replace = question.addButton(QObject::tr("&Replace"), QMessageBox::DestructiveRole);
    question.setDefaultButton(keep);
    question.exec();
    if (question.clickedButton() == replace) {
        return OnClash::Replace;
    }
    return question.clickedButton() == keep ? std::optional(OnClash::Keep) : std::nullopt;
}

} // namespace

CatalogExchange::CatalogExchange(Session& session, QWidget* window, Report report)
    : QObject(window), m_session(session), m_window(window), m_report(std::move(report)) {
    connect(&session.document(), &Document::replaced, this, [this] { m_jobs.cancel(); });
}

void CatalogExchange::exportEntries(const Catalog& entries, const std::string& title) {
    const QString path = askWhereToSave(m_window, tr("Export catalog entries"), title, tr("Catalog files"), "json");
    if (!path.isEmpty()) {
        m_report(exportCatalog(path, entries).map([&] {
            return fmt::format("Wrote {} to {}.", entriesText(entriesOf(entries).size()),
                               QFileInfo(path).fileName().toStdString());
        }));
    }
}

void CatalogExchange::chooseAndImport() {
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Import catalog entries"), {},
                                                      tr("Catalog files (*.json);;All files (*)"));
    if (path.isEmpty()) {
        return;
    }
    m_jobs.add([path](const std::stop_token&) { return openCatalog(path); },
               [this](const Result<Catalog>& read) {
                   if (read) {
                       take(*read);
                   } else {
                       m_report(passOn(read));
                   }
               });
}

void CatalogExchange::take(const Catalog& incoming) {
    const std::vector<std::string> clashes = differingEntries(m_session.design().catalog, incoming);
    const auto onClash =
        clashes.empty() ? OnClash::Keep : askAboutClashes(m_window, clashText(m_session.design(), incoming, clashes));
    if (!onClash) {
        return;
    }
    std::size_t added = 0;
    const auto done = m_session.document().edit(tr("Import Catalog Entries"), [&](Design& design) {
        const std::size_t before = entriesOf(design.catalog).size();
        mergeEntries(design.catalog, incoming, *onClash);
        added = entriesOf(design.catalog).size() - before;
        return Result<>();
    });
    if (done) {
        std::vector<std::string> paths;
        std::ranges::transform(entriesOf(incoming), std::back_inserter(paths), &RecordView::path);
        Q_EMIT imported(paths);
    }
    m_report(done.map([&] {
        const std::size_t replaced = onClash == OnClash::Replace ? clashes.size() : 0;
        return fmt::format("The file has {}: {} added, {} replaced.", entriesText(entriesOf(incoming).size()), added,
                           replaced);
    }));
}

} // namespace scalewright
