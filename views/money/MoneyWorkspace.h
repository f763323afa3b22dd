#pragma once

#include "views/common/Workspace.h"

class QLabel;

namespace scalewright {

class FigureView;
class TableView;

/// The capital of each option, and the bill of materials of the one in view, with prices that can be typed over.
class MoneyWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit MoneyWorkspace(Session& session);

    Inspection inspection() const override;

protected:
    void refresh() override;

private:
    FigureView* m_capital;
    QLabel* m_heading;
    TableView* m_bill;
    QLabel* m_note;
};

} // namespace scalewright
