#include "views/present/Presenter.h"

#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/present/SlideView.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>

namespace scalewright {
namespace {

/// Works the presenter with the keyboard.
class Lectern {
public:
    explicit Lectern(Presenter& presenter) : m_presenter(presenter) { settle(); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(m_presenter.windowHandle(), key, modifiers);
        settle();
    }
    void type(std::string_view letters) {
        for (const char letter : letters) {
            QTest::keyClick(m_presenter.windowHandle(), letter);
        }
    }
    void ask(std::string_view letters) {
        type(letters);
        press(Qt::Key_Return);
    }
    void settle() {
        m_presenter.activateWindow();
        QVERIFY(QTest::qWaitFor([&] { return m_presenter.isActiveWindow() && m_presenter.isCurrent(); }, 60000));
    }

    const SlideView& slides() const { return *m_presenter.findChild<SlideView*>(); }
    /// "32 to 16", or nothing if that figure has not changed.
    std::string changeIn(std::string_view label) const {
        for (const ChangedFigure& figure :
             slides().changes() ? slides().changes()->figures : std::vector<ChangedFigure>()) {
            if (figure.label == label && figure.hasChanged()) {
                return figure.was + " to " + figure.now;
            }
        }
        return "";
    }

private:
    Presenter& m_presenter;
};

void atTheLectern(testing::WindowDriver& app, const std::function<void(Lectern&)>& use) {
    app.whenAsked([&](QDialog& dialog) {
        Lectern lectern(dynamic_cast<Presenter&>(dialog));
        use(lectern);
        dialog.reject();
    });
    app.press({"F5"});
    QVERIFY(app.allAnswered());
}

} // namespace

class PresenterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void questionsStackAndAreTakenBackWithoutChangingTheProject() {
        testing::WindowDriver app;
        app.openSample("four-year-plan.json");
        const Design before = app.design();
        atTheLectern(app, [&](Lectern& lectern) {
            lectern.press(Qt::Key_Right);
            lectern.type("delivery slips three months");
            VERIFY_CONTAINS(app.find<QListWidget>("What the question may mean").item(0)->text().toStdString(),
                            "Delivery slips 3 months");
            QVERIFY(lectern.slides().changes() == nullptr);
            lectern.press(Qt::Key_Return);
            QCOMPARE(lectern.slides().slide()->topic, "The need");
            QCOMPARE(lectern.changeIn("Delivery"), "31 May 2027 to 30 Aug 2027");
            VERIFY_CONTAINS(lectern.changeIn("Rent"), "none to €");
            lectern.press(Qt::Key_Z, Qt::ControlModifier);
            QVERIFY(lectern.slides().changes() == nullptr);

            lectern.ask("buy half");
            QCOMPARE(lectern.changeIn("GPUs in all"), "768 to 384");
            QVERIFY(lectern.slides().changes()->decision.front().hasChanged());
            lectern.ask("electricity 0.30");
            app.find<QPushButton>("Take back Buy 50%").click();
            lectern.settle();
            QCOMPARE(lectern.changeIn("GPUs in all"), "");
            QVERIFY(!lectern.changeIn("Present value").empty());
            lectern.ask("only 1.2 MW");
            VERIFY_CONTAINS(lectern.changeIn("GPUs in all"), "768 to 6");
            lectern.press(Qt::Key_R, Qt::ControlModifier);
            QVERIFY(lectern.slides().changes() == nullptr);
        });
        QVERIFY(app.design() == before);
        QCOMPARE(app.window().session().document().undoStack().count(), 0);
    }

    static void anInputIsChosenFromTheListAndKeptAsOneEdit() {
        testing::WindowDriver app;
        app.openSample("nightly-var.json");
        const Design before = app.design();
        atTheLectern(app, [&](Lectern& lectern) {
            // Both start with what was once a shortcut.
            lectern.ask("reser");
            QCOMPARE(app.find<QLineEdit>("Question").text(), "Reserve = ");
            lectern.ask("5%");
            lectern.ask("kwh 0.25");
            lectern.press(Qt::Key_K, Qt::ControlModifier);
            QVERIFY(lectern.slides().changes() == nullptr);
        });
        QCOMPARE(app.design().limits.reserve, 0.05);
        QCOMPARE(app.design().economics.pricePerKilowattHour.value, 0.25);
        app.trigger("Undo Keep the Questions");
        QVERIFY(app.design() == before);
    }

    static void whatIsNotUnderstoodOrCannotApplyIsSaidPlainly() {
        testing::WindowDriver app;
        app.openSample("train-70b.json");
        atTheLectern(app, [&](Lectern& lectern) {
            lectern.ask("make it cheaper");
            VERIFY_CONTAINS(app.find<QLabel>("About the question").text().toStdString(), "That was not understood");
            lectern.press(Qt::Key_Escape);
            QVERIFY(lectern.slides().isVisible());
            lectern.ask("buy half");
            QCOMPARE(lectern.slides().changes()->applied, "Buy 50%");
            VERIFY_CONTAINS(lectern.slides().changes()->note, "“1,024 rented H100” buys nothing, so");
            lectern.press(Qt::Key_R, Qt::ControlModifier);
            lectern.ask("demand 3");
            VERIFY_CONTAINS(app.find<QLabel>("About the question").text().toStdString(),
                            "That was not applied: say by");
            lectern.press(Qt::Key_Escape);
            lectern.ask("tokens x100");
            lectern.ask("tokens x100");
            VERIFY_CONTAINS(lectern.slides().refusal(), "was not applied");
            lectern.press(Qt::Key_R, Qt::ControlModifier);
            QCOMPARE(lectern.slides().refusal(), "");
        });
    }

    static void aPinnedInputHasASliderThatAsksTheSameQuestion() {
        testing::WindowDriver app;
        app.openSample("nightly-var.json");
        app.press({"Ctrl+7"});
        app.chooseTab("Memo pages", "Slides");
        auto& inputs = app.find<QListWidget>("Pinned inputs");
        const int row = inputs.row(inputs.findItems("PUE", Qt::MatchExactly).value(0));
        QVERIFY(row > 0);
        inputs.item(row)->setCheckState(Qt::Checked);
        QTRY_VERIFY(!app.design().memo.pins.empty());
        QCOMPARE(inputs.item(row)->text(), "PUE");
        const double pue = app.design().economics.pue;
        atTheLectern(app, [&](Lectern& lectern) {
            auto& slider = app.find<QSlider>("PUE");
            slider.setValue(8);
            lectern.settle();
            lectern.press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(slider.value(), 0);
            slider.setValue(16);
            lectern.settle();
            lectern.press(Qt::Key_K, Qt::ControlModifier);
        });
        QCOMPARE(app.design().economics.pue, 2 * pue);
    }

    static void theMemoChoosesTheWorkThatTheTechnicalPagesAreAbout() {
        testing::WindowDriver app;
        app.openSample("four-year-plan.json");
        const Design before = app.design();
        app.press({"Ctrl+7"});
        auto& work = app.find<QComboBox>("Main work");
        QCOMPARE(work.currentIndex(), 0);
        QTest::keyClick(&work, Qt::Key_Down);
        QTRY_COMPARE(app.design().mainWork, before.demand[1].id);
        app.trigger("Undo Change Main Work");
        QVERIFY(app.design() == before);
        QTRY_COMPARE(work.currentIndex(), 0);
    }

    static void itOpensAtOnceOnTheWindowsEvaluationAndHasNoSlidersUnasked() {
        testing::WindowDriver app;
        app.openSample("nightly-var.json");
        Session& session = app.window().session();
        QTRY_VERIFY_WITH_TIMEOUT(session.evaluator().isCurrent() && session.evaluation()->assessment.risk, 60000);
        const Presenter presenter(&app.window(), session);
        const Slide* first = presenter.findChild<SlideView*>()->slide();
        QVERIFY(first != nullptr && first->statement == session.design().name);
        QVERIFY(presenter.findChild<QSlider*>() == nullptr);
    }
};

REGISTER_TEST(PresenterTest);

} // namespace scalewright

#include "PresenterTest.moc"
