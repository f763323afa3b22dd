#include "app/window/ProjectMenu.h"

#include "models/project/BuiltIn.h"
#include "models/project/store/ProjectStore.h"
#include "views/common/FileDialogs.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace scalewright {
namespace {

constexpr const char* recentFilesKey = "recentFiles";
constexpr qsizetype mostRecentFiles = 8;

void remember(const QString& path) {
    if (path.startsWith(':')) {
        return;
    }
    QSettings settings;
    QStringList recent = settings.value(recentFilesKey).toStringList();
    recent.prepend(QFileInfo(path).absoluteFilePath());
    recent.removeDuplicates();
    settings.setValue(recentFilesKey, recent.mid(0, mostRecentFiles));
}

bool mayReadOutsideFiles(QWidget* window, const QString& design, const QStringList& files) {
    constexpr qsizetype mostListed = 8;
    QStringList listed = files.mid(0, mostListed);
    for (QString& file : listed) {
        file = file.simplified();
    }
    QMessageBox question(QMessageBox::NoIcon, QObject::tr("Files outside the design's folder"),
                         QObject::tr("“%1” names files outside its own folder:").arg(QFileInfo(design).fileName()),
                         QMessageBox::Cancel, window);
    if (files.size() > mostListed) {
        listed.append(QObject::tr("and %1 more, which Show Details lists").arg(files.size() - mostListed));
        question.setDetailedText(files.join('\n'));
    }
    question.setTextFormat(Qt::PlainText);
    question.setText(QObject::tr("%1\n\n%2\n\nIf you open it, they are copied into any project or design that you save "
                                 "or export from it, and their results appear in the memo.")
                         .arg(question.text(), listed.join('\n')));
    const QPushButton* read = question.addButton(QObject::tr("&Open with These Files"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    return question.clickedButton() == read;
}

} // namespace

ProjectMenu::ProjectMenu(Session& session, QWidget* window)
    : QMenu(tr("&File"), window), m_session(session), m_recent(new QMenu(tr("Open &Recent"), this)),
      m_recovery(session.document(), Recovery::usualFolder()) {
    connect(&m_recovery, &Recovery::failed, &session, &Session::notice);
    addAction(tr("&New"), QKeySequence::New, this, &ProjectMenu::startEmpty);
    addAction(tr("&Open…"), QKeySequence::Open, this, &ProjectMenu::chooseAndOpen);
    addMenu(m_recent);
    QMenu* samples = addMenu(tr("Open a Samp&le"));
    for (const QString& path : samplePaths()) {
        samples->addAction(QFileInfo(path).completeBaseName(), this, [this, path] { open(path); });
    }
    addSeparator();
    addAction(tr("&Save"), QKeySequence::Save, this, &ProjectMenu::save);
    addAction(tr("Save &As…"), QKeySequence("Ctrl+Shift+S"), this, &ProjectMenu::saveAs);
    connect(this, &QMenu::aboutToShow, this, &ProjectMenu::listRecentFiles);
}

void ProjectMenu::startEmpty() {
    startWith(blankDesign(builtInLibrary()));
}

bool ProjectMenu::startWith(Design design) {
    if (!settleChanges()) {
        return false;
    }
    m_loads.cancel();
    m_session.document().reset({{std::move(design)}});
    return true;
}

void ProjectMenu::chooseAndOpen() {
    const QString kinds = tr("Projects and designs (*.%1 *.json);;All files (*)").arg(projectSuffix);
    if (const QString path = QFileDialog::getOpenFileName(parentWidget(), tr("Open"), {}, kinds); !path.isEmpty()) {
        open(path);
    }
}

bool ProjectMenu::offerRecovery() {
    while (std::optional<AbandonedWork> work = m_recovery.findAbandoned()) {
        const QString name =
            work->opened.storePath.isEmpty() ? qText(work->opened.project.design.name) : work->opened.storePath;
        QMessageBox question(QMessageBox::NoIcon, tr("Unsaved changes"),
                             tr("Scalewright ended before the changes to “%1” were saved. Restore them?").arg(name),
                             QMessageBox::Discard, parentWidget());
        question.setTextFormat(Qt::PlainText);
        QPushButton* restore = question.addButton(tr("&Restore"), QMessageBox::AcceptRole);
        question.setDefaultButton(restore);
        question.setEscapeButton(question.addButton(tr("&Not now"), QMessageBox::RejectRole));
        if (question.exec() == QMessageBox::Discard) {
            work->discard();
            if (QFileInfo::exists(work->file)) {
                return false;
            }
            continue;
        }
        const bool restores = question.clickedButton() == restore;
        if (restores) {
            m_recovery.restore(std::move(*work));
        }
        return restores;
    }
    return false;
}

QStringList ProjectMenu::recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

void ProjectMenu::listRecentFiles() {
    m_recent->clear();
    for (const QString& path : recentFiles()) {
        m_recent->addAction(withoutMnemonics(path), this, [this, path] { open(path); });
    }
    m_recent->setEnabled(!m_recent->isEmpty());
}

void ProjectMenu::open(const QString& path) {
    if (settleChanges()) {
        load(path, [](Design&) {});
    }
}

void ProjectMenu::startFromExample(const QString& path, const QString& name) {
    if (settleChanges()) {
        load(path, [name](Design& design) {
            design.name = name.toStdString();
            design.description.clear();
        });
    }
}

void ProjectMenu::load(const QString& path, const std::function<void(Design&)>& prepare, const QStringList& allowed) {
    m_loads.cancel();
    m_loads.add(
        [path, allowed](const std::stop_token& stop) {
            QStringList toAsk;
            auto opened = openProject(path, stop, [&](const QStringList& outside) {
                toAsk = outside == allowed ? QStringList() : outside;
                return toAsk.isEmpty();
            });
            return std::pair(std::move(opened), toAsk);
        },
        [this, path, prepare, settled = m_session.design()](std::pair<Result<OpenedProject>, QStringList> loaded) {
            auto& [opened, toAsk] = loaded;
            if (!opened && toAsk.isEmpty()) {
                Q_EMIT m_session.failure(qText(opened.error().message));
                return;
            }
            if (m_session.design() != settled && !settleChanges()) { // it may have been edited meanwhile
                return;
            }
            if (opened) {
                prepare(opened->project.design);
                m_session.document().reset(std::move(*opened));
                remember(path);
            } else if (mayReadOutsideFiles(parentWidget(), path, toAsk)) {
                load(path, prepare, toAsk);
            }
        });
}

bool ProjectMenu::settleChanges() {
    commitTyping();
    if (!m_session.document().isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::NoIcon, tr("Unsaved changes"),
                         tr("Save the changes to “%1”?").arg(m_session.document().title()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parentWidget());
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ProjectMenu::save() {
    commitTyping();
    return m_session.document().storePath().isEmpty() ? saveAs() : report(m_session.document().save());
}

bool ProjectMenu::saveAs() {
    commitTyping();
    const QString path =
        askWhereToSave(parentWidget(), tr("Save project"), m_session.design().name, tr("Projects"), projectSuffix);
    return !path.isEmpty() && report(m_session.document().saveAs(path));
}

bool ProjectMenu::report(const Result<>& saved) {
    if (saved) {
        remember(m_session.document().storePath());
        Q_EMIT m_session.notice(tr("Saved %1.").arg(m_session.document().storePath()));
    } else {
        Q_EMIT m_session.failure(tr("%1\n\nYour changes are still here. Save As can put them somewhere else.")
                                     .arg(qText(saved.error().message)));
    }
    return saved.has_value();
}

void ProjectMenu::exportAsDesign() {
    commitTyping();
    const QString path =
        askWhereToSave(parentWidget(), tr("Export design"), m_session.design().name, tr("Designs"), "json");
    if (path.isEmpty()) {
        return;
    }
    if (const auto written = exportDesign(path, m_session.document().project())) {
        Q_EMIT m_session.notice(tr("Wrote %1.").arg(path));
    } else {
        Q_EMIT m_session.failure(qText(written.error().message));
    }
}

} // namespace scalewright
