#include "tests/support/WindowDriver.h"

#include "models/project/BuiltIn.h"
#include "tests/support/Designs.h"
#include "views/shell/Strip.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>

namespace scalewright::testing {
namespace {

constexpr int patienceMilliseconds = 60000;

void waitUntil(const char* what, const std::function<bool()>& holds) {
    if (!QTest::qWaitFor(holds, patienceMilliseconds)) {
        qFatal("gave up waiting until %s", what);
    }
}

/// Each pass of layout can ask for another, one level of widgets further up.
void settleLayouts() {
    constexpr int deepestNesting = 12;
    for (int pass = 0; pass < deepestNesting; ++pass) {
        QApplication::processEvents();
    }
}

bool isCalled(const QWidget& widget, const QString& name) {
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return widget.accessibleName() == name || widget.objectName() == name ||
           (button != nullptr && button->text().remove('&') == name);
}

} // namespace

WindowDriver::WindowDriver(Evaluator::Function function) : m_window(programPath(), std::move(function)) {
    m_window.resize(1366, 740);
    m_window.show();
    activate();
    QObject::connect(&m_dialogWatch, &QTimer::timeout, [this] { answerDialog(); });
    m_dialogWatch.start(10);
}

void WindowDriver::activate() {
    m_window.activateWindow();
    waitUntil("the window is active", [this] { return m_window.isActiveWindow(); });
    settleLayouts();
}

QWidget* WindowDriver::findVisible(const QMetaObject& type, const QString& name) {
    settleLayouts();
    QWidget* root = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    for (QWidget* widget : root->findChildren<QWidget*>()) {
        if (widget->isVisible() && widget->metaObject()->inherits(&type) &&
            (name.isEmpty() || isCalled(*widget, name))) {
            return widget;
        }
    }
    throw std::runtime_error(fmt::format("no {} called '{}' is in view", type.className(), name.toStdString()));
}

Canvas& WindowDriver::canvas() {
    return find<Canvas>({});
}

void WindowDriver::openSampleClusters() {
    openSample();
    m_window.session().edit("Replace the job", [](Design& design) {
        const std::string id = design.workloads.front().id;
        design.workloads = roundDesign(1).workloads;
        design.workloads.front().id = id;
        for (Option& option : design.options) {
            option.plan = {};
        }
        return Result<>();
    });
    figure("ranks");
}

void WindowDriver::drop(const QStringList& paths) {
    QList<QUrl> urls;
    for (const QString& path : paths) {
        urls.append(QUrl::fromLocalFile(path));
    }
    QMimeData files;
    files.setUrls(urls);
    const QPoint middle = m_window.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release(middle, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(handle(), &enter);
    QApplication::sendEvent(handle(), &release);
}

void WindowDriver::chooseTab(const QString& bar, const QString& tab) {
    auto& tabs = find<QTabBar>(bar);
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == tab) {
            click(tabs, tabs.tabRect(index).center());
            return;
        }
    }
    throw std::runtime_error(fmt::format("no tab is called '{}'", tab.toStdString()));
}

void WindowDriver::choose(const QString& field, const QString& entry) {
    auto& list = find<QComboBox>(field);
    list.setFocus();
    QTest::keyClicks(&list, entry);
}

void WindowDriver::openSample(const QString& name) {
    m_window.open(name.isEmpty() ? samplePath() : ":/sample_projects/" + name);
    waitUntil("the sample is evaluated",
              [this] { return design().options.size() > 1 && m_window.session().evaluator().isCurrent(); });
}

std::string WindowDriver::figure(std::string_view metricId) {
    waitUntil("the figures are current", [this] { return m_window.session().evaluator().isCurrent(); });
    return m_window.findChild<Strip*>()->figure(metricOf(metricId));
}

std::string WindowDriver::verdict() {
    press({"Ctrl+1"});
    figure("ranks");
    chooseTab("Decision pages", "Verdict");
    const QString reasons = m_window.findChild<QLabel*>("reasons")->text().remove(QChar(u'•'));
    return (find<QLabel>("verdict").text() + " " + reasons).simplified().toStdString();
}

QPoint WindowDriver::inWindow(const QWidget& widget, QPointF point) const {
    return widget.mapTo(&m_window, point).toPoint();
}

void WindowDriver::press(const QKeySequence& keys) {
    activate();
    QTest::keySequence(handle(), keys);
}

void WindowDriver::trigger(const QString& entry) {
    activate();
    for (QAction* action : m_window.findChildren<QAction*>()) {
        if (action->text().remove('&') == entry) {
            action->trigger();
            return;
        }
    }
    throw std::runtime_error(fmt::format("no menu has '{}'", entry.toStdString()));
}

void WindowDriver::pickFromMenu(const QString& button, const QString& entry) {
    QMenu& menu = *find<QPushButton>(button).menu();
    Q_EMIT menu.aboutToShow();
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, entry, &QAction::text);
    QVERIFY2(found != actions.end(), qPrintable(entry));
    menu.setActiveAction(*found);
    QTest::keyClick(&menu, Qt::Key_Return);
}

void WindowDriver::click(const QString& button) {
    auto& found = find<QAbstractButton>(button);
    click(found, found.rect().center());
}

void WindowDriver::click(QWidget& widget, QPointF point, Qt::KeyboardModifiers modifiers) {
    activate();
    if (auto* inspector = m_window.findChild<QScrollArea*>("inspector"); inspector->isAncestorOf(&widget)) {
        inspector->ensureWidgetVisible(&widget);
    }
    QTest::mouseClick(handle(), Qt::LeftButton, modifiers, inWindow(widget, point));
}

void WindowDriver::drag(QWidget& from, QPointF start, QWidget& to, QPointF end, Qt::MouseButton button) {
    activate();
    const QPoint first = inWindow(from, start);
    const QPoint last = inWindow(to, end);
    QTest::mousePress(handle(), button, {}, first);
    QTest::mouseMove(handle(), (first + last) / 2);
    QTest::mouseMove(handle(), last);
    QTest::mouseRelease(handle(), button, {}, last);
}

void WindowDriver::dragFromPalette(const QString& entry, QPointF end) {
    auto& button = find<QAbstractButton>(entry);
    drag(button, button.rect().center(), canvas(), end);
}

void WindowDriver::dragLink(const std::string& from, const std::string& to) {
    const QRectF box = canvas().boxRect(from);
    drag(canvas(), {box.center().x(), box.top()}, canvas(), canvas().boxRect(to).center());
}

void WindowDriver::clickBox(const std::string& id, Qt::KeyboardModifiers modifiers) {
    click(canvas(), canvas().boxRect(id).center(), modifiers);
}

void WindowDriver::type(const QString& field, const QString& text) {
    auto& line = find<QLineEdit>(field);
    if (line.window() == &m_window) {
        click(line, line.rect().center());
    }
    QTest::keySequence(&line, QKeySequence::SelectAll);
    QTest::keyClicks(&line, text);
    QTest::keyClick(&line, Qt::Key_Return);
}

void WindowDriver::whenAsked(std::function<void(QDialog&)> answer) {
    m_answers.push_back(std::move(answer));
}

void WindowDriver::whenAskedForFile(const QString& path) {
    whenAsked([this, path](QDialog&) {
        auto& name = find<QLineEdit>("fileNameEdit");
        name.setText(path);
        QTest::keyClick(&name, Qt::Key_Return);
    });
}

void WindowDriver::whenAskedPress(const QString& button) {
    whenAsked([this, button](QDialog& dialog) {
        m_lastMessage = dialog.property("text").toString();
        QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton);
    });
}

bool WindowDriver::allAnswered() {
    return QTest::qWaitFor([this] { return m_answers.empty() && !QApplication::activeModalWidget(); },
                           patienceMilliseconds);
}

void WindowDriver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || dialog == m_beingAnswered) {
        return;
    }
    if (m_answers.empty()) {
        QTest::qFail(
            qPrintable("an unexpected dialog: " + dialog->windowTitle() + " " + dialog->property("text").toString()),
            __FILE__, __LINE__);
        dialog->reject();
        return;
    }
    const auto answer = std::move(m_answers.front());
    m_answers.pop_front();
    // An answer may wait for something, and its dialog must not be taken for a new one meanwhile.
    const QScopedValueRollback<const QDialog*> answering(m_beingAnswered, dialog);
    answer(*dialog);
}

} // namespace scalewright::testing
