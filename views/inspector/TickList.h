#pragma once

#include "models/schema/Schema.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;

namespace scalewright {

/// A box to tick for each choice. Each box's object name is its choice's key.
class TickList : public QWidget {
    Q_OBJECT

public:
    TickList();

    /// In the order of the choices.
    std::vector<std::string> tickedKeys() const;
    /// The boxes are made again only if the choices differ from the last.
    void display(const std::vector<Choice>& choices, const std::vector<std::string>& keys);

Q_SIGNALS:
    /// Emitted only for a change that the user makes.
    void changed();

private:
    void makeBoxes(const std::vector<Choice>& choices);

    QGridLayout* m_grid;
    std::vector<QCheckBox*> m_boxes;
};

} // namespace scalewright
