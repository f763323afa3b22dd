#pragma once

#include "models/core/Units.h"

#include <QWidget>

class QGridLayout;
class QPushButton;

namespace scalewright {

class InputSlider;
class Session;

/// The usual sliders for the option in view, and those that the user has added.
class SliderBank : public QWidget {
    Q_OBJECT

public:
    explicit SliderBank(Session& session);

    void refresh();

private:
    void rebuild(const std::vector<std::string>& paths, std::size_t usual);
    void addSlider();
    void removeSlider(const std::string& path);

    Session& m_session;
    QGridLayout* m_grid;
    std::vector<InputSlider*> m_sliders;
    QPushButton* m_add;
    QPushButton* m_reset;
    /// The option's ranks before the present run of what-ifs.
    Count m_startingRanks = 0;
};

} // namespace scalewright
