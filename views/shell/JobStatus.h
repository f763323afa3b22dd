#pragma once

#include "views/evidence/Importer.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace scalewright {

/// Says whether the figures on screen are current, and lets the user stop the background work or start it again.
class JobStatus : public QWidget {
    Q_OBJECT

public:
    JobStatus(Evaluator& evaluator, Importer& importer);

    void cancelJobs();

private:
    void refresh();

    Evaluator& m_evaluator;
    Importer& m_importer;
    QLabel* m_text;
    QPushButton* m_button;
};

} // namespace scalewright
