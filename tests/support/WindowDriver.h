#pragma once

#include "app/window/MainWindow.h"
#include "views/canvas/Canvas.h"

#include <QDialog>
#include <QTimer>

#include <deque>

namespace scalewright::testing {

/// The real window, worked only through mouse and key events that enter as the window system's would.
class WindowDriver {
public:
    explicit WindowDriver(Evaluator::Function function = evaluate);

    MainWindow& window() { return m_window; }
    const Design& design() { return m_window.session().design(); }
    const Cluster& cluster() { return m_window.session().option().cluster; }

    /// The visible widget with this accessible name, object name or text. Throws if there is none.
    template <class Widget>
    Widget& find(const QString& name) {
        return *static_cast<Widget*>(findVisible(Widget::staticMetaObject, name));
    }
    Canvas& canvas();

    /// The first sample, or the one with this file name.
    void openSample(const QString& name = {});
    /// The first sample's clusters, with a job that runs on any number of GPUs in place of its transformer.
    void openSampleClusters();
    /// Drops files on the middle of the window.
    void drop(const QStringList& paths);
    /// Clicks the tab with this text, in the tab bar with this name.
    void chooseTab(const QString& bar, const QString& tab);
    /// Picks the entry of a list that starts with this text, by typing it.
    void choose(const QString& field, const QString& entry);
    /// Waits until the figures on screen are current, and gives the strip's text for the metric with this id.
    std::string figure(std::string_view metricId);

    /// The verdict and its reasons on the Decision page, once they are current.
    std::string verdict();

    void press(const QKeySequence& keys);
    /// Triggers the menu entry with this text.
    void trigger(const QString& entry);
    /// The same in the menu of a button.
    void pickFromMenu(const QString& button, const QString& entry);
    void click(const QString& button);
    void click(QWidget& widget, QPointF point, Qt::KeyboardModifiers modifiers = {});
    void drag(QWidget& from, QPointF start, QWidget& to, QPointF end, Qt::MouseButton button = Qt::LeftButton);
    void dragFromPalette(const QString& entry, QPointF end);
    /// From the dot on top of one box to the middle of another.
    void dragLink(const std::string& from, const std::string& to);
    void clickBox(const std::string& id, Qt::KeyboardModifiers modifiers = {});
    /// Replaces the text of the field with this name, and presses Enter.
    void type(const QString& field, const QString& text);

    /// Queues an answer for a modal dialog to come.
    void whenAsked(std::function<void(QDialog&)> answer);
    void whenAskedForFile(const QString& path);
    /// Presses the button with this text, and keeps the dialog's text in lastMessage().
    void whenAskedPress(const QString& button);
    const QString& lastMessage() const { return m_lastMessage; }
    /// Waits until every queued answer has been given, and returns whether it has.
    bool allAnswered();

    QWindow* handle() { return m_window.windowHandle(); }
    QPoint inWindow(const QWidget& widget, QPointF point) const;

private:
    QWidget* findVisible(const QMetaObject& type, const QString& name);
    void answerDialog();
    void activate();

    MainWindow m_window;
    QTimer m_dialogWatch;
    std::deque<std::function<void(QDialog&)>> m_answers;
    QString m_lastMessage;
    const QDialog* m_beingAnswered = nullptr;
};

} // namespace scalewright::testing
