#pragma once

#include "models/decision/whatif/QuestionReader.h"
#include "models/project/JobQueue.h"
#include "views/common/Session.h"

#include <QDialog>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QSlider;

namespace scalewright {

class QuestionBox;
class SlideView;

/// Shows the slides full screen, and answers the questions that are typed, or set with a pinned input's slider. They
/// change a copy of the project, and only "Keep" edits the project itself.
class Presenter : public QDialog {
    Q_OBJECT

public:
    Presenter(QWidget* parent, Session& session);

    /// Whether the slides answer all the questions that stand.
    bool isCurrent() const { return m_baseline && !m_jobs.isBusy(); }

protected:
    void resizeEvent(QResizeEvent* event) override;
    /// Any letter or digit starts a question.
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct PinnedSlider {
        std::string path;
        QSlider* slider = nullptr;
        QLabel* reading = nullptr;
    };

    struct Answer {
        Evaluation evaluation;
        std::vector<RefusedQuestion> refused;
        std::shared_ptr<const QuestionReader> reader;
        /// The questions that were asked, without the refused ones.
        std::vector<FloorQuestion> applied;
        std::string boughtNothing;
    };

    QWidget* makeSliders();
    QWidget* makeQuestionBar();
    void addKeys();
    /// It replaces an earlier question about the same input.
    void ask(const FloorQuestion& question);
    void moveSlider(const PinnedSlider& pinned);
    void takeBack(std::size_t from, std::size_t count);
    void questionsChanged();
    void showQuestions();
    void showSliders();
    /// One evaluation runs at a time and is never cancelled, so that the slides follow a drag.
    void findAnswer();
    /// Requires that the questions are still those that were answered.
    void dropRefused(std::span<const RefusedQuestion> refused);
    void showAnswer(Result<Answer> answer);
    void keep();

    Session& m_session;
    Project m_project;
    SlideView* m_slides;
    QuestionBox* m_box;
    QHBoxLayout* m_chips = nullptr;
    QLabel* m_hint;
    QPushButton* m_takeBackAll;
    QPushButton* m_keep;
    std::vector<PinnedSlider> m_sliders;
    std::vector<FloorQuestion> m_questions;
    /// Stands in place of the hint until the next question.
    QString m_news;
    std::optional<Evaluation> m_baseline;
    /// Of the design that the slides show.
    std::shared_ptr<const QuestionReader> m_reader;
    bool m_hasChangedSince = false;
    /// Used only on the queue's thread.
    AssessCache m_cache;
    JobQueue m_jobs;
};

/// Opens a presenter, and does not wait for it to close.
void present(QWidget* parent, Session& session);

} // namespace scalewright
