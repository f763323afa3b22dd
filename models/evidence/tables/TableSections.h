#pragma once

#include "models/evidence/tables/CellTable.h"

namespace scalewright {

/// Follows the titles of a file that holds several tables with the same headings, such as one for each cluster.
class TableSections {
public:
    explicit TableSections(std::vector<std::string> headings) : m_headings(std::move(headings)) {}

    /// Must be given every record of the file in order, except rules of dashes.
    void note(const TextRecord& record);

    /// If the tables have different titles, takes those out of the rows and gives each row its own in a last column.
    void addColumnTo(CellTable& table) const;

private:
    struct Section {
        Count titleLine = 0;
        std::string title;
        Count headingsLine = 0;
    };

    std::vector<std::string> m_headings;
    std::vector<Section> m_sections;
    /// The latest title, whose table has not started yet.
    Section m_next;
    bool m_nextIsMarked = false;
};

} // namespace scalewright
