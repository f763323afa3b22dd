#include "reports/drawing/FloorPlan.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double floorHeadWidth = 150;
/// For the legend, and the positions' numbers.
constexpr double floorTopMargin = 42;
constexpr double spaceBeforeUnplaced = 12;

double spaceApart(std::size_t rows, std::size_t placedRows) {
    return rows > placedRows ? spaceBeforeUnplaced : 0;
}

} // namespace

FloorGeometry::FloorGeometry(const FloorPlan& plan, const QRectF& area, double zoom, QPointF scroll, double leastPitch)
    : m_area(area), m_field(area.adjusted(floorHeadWidth, floorTopMargin, 0, 0)), m_origin(m_field.topLeft() - scroll),
      m_rows(plan.rows.size()), m_placedRows(plan.placedRows), m_longestRow(plan.longestRow) {
    const auto pitchFor = [&](double room, Count count, double largest) {
        return std::min(std::max({room / real(std::max<Count>(count, 1)), leastPitch, 0.01}) * zoom, largest);
    };
    const double width = pitchFor(m_field.width(), m_longestRow, largestPitch.width());
    const double room = m_field.height() - spaceApart(m_rows, m_placedRows);
    // A few rows take the spare height, up to the shape of a rack with its aisle.
    const double deepest = std::min(room / real(std::max<Count>(1, std::ssize(plan.rows))), 2.5 * width);
    m_pitch = {width, std::max(deepest, pitchFor(room, std::ssize(plan.rows), largestPitch.height()))};
}

double FloorGeometry::heightFor(const FloorPlan& plan, double width) {
    const double rowPitch = std::clamp(2 * (width - floorHeadWidth) / real(plan.longestRow), 14.0, 38.0);
    return floorTopMargin + spaceApart(plan.rows.size(), plan.placedRows) + rowPitch * real(std::ssize(plan.rows));
}

QSizeF FloorGeometry::extent() const {
    return {m_pitch.width() * real(m_longestRow),
            m_pitch.height() * static_cast<double>(m_rows) + spaceApart(m_rows, m_placedRows)};
}

double FloorGeometry::topOf(std::size_t row) const {
    return m_origin.y() + m_pitch.height() * static_cast<double>(row) + spaceApart(row + 1, m_placedRows);
}

QRectF FloorGeometry::rectOf(RackPlace place) const {
    // Whole pixels, so that the gaps between narrow racks are all alike.
    const auto edgeAt = [&](Count position) { return m_origin.x() + m_pitch.width() * real(position); };
    const double between = std::min(3.0, std::floor(m_pitch.width() / 4));
    const double left = between > 0 ? std::round(edgeAt(place.position)) : edgeAt(place.position);
    const double right = between > 0 ? std::round(edgeAt(place.position + 1)) - between : edgeAt(place.position + 1);
    const double aisle = m_pitch.height() * 0.11;
    return {QPointF(left, topOf(place.row) + aisle), QPointF(right, topOf(place.row) + m_pitch.height() - aisle)};
}

QRectF FloorGeometry::headOf(std::size_t row) const {
    return {m_area.left(), topOf(row), floorHeadWidth - gap / 2.0, m_pitch.height()};
}

std::optional<std::size_t> FloorGeometry::rowAt(double y) const {
    const bool isUnplaced = m_rows > m_placedRows && y >= topOf(m_placedRows);
    const double row = (y - m_origin.y() - (isUnplaced ? spaceBeforeUnplaced : 0)) / m_pitch.height();
    return row >= 0 && row < static_cast<double>(isUnplaced ? m_rows : m_placedRows)
               ? std::optional(static_cast<std::size_t>(row))
               : std::nullopt;
}

Count FloorGeometry::positionAt(double x) const {
    return static_cast<Count>(std::floor((x - m_origin.x()) / m_pitch.width()));
}

} // namespace scalewright
