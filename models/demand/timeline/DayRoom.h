#pragma once

#include "models/demand/timeline/Ask.h"

namespace scalewright {

/// The mean numbers of GPUs over a day that work got, and that it lacked.
struct DayShare {
    double got = 0;
    double lacked = 0;
    /// The most that it wanted in any hour.
    double most = 0;
};

/// The GPUs that are still free in each hour of a day, as work takes them. `grown` is a factor on the work.
class DayRoom {
public:
    /// No job is larger than `widest`.
    DayRoom(double gpus, double widest) : m_widest(widest) { m_free.fill(gpus); }

    DayShare placeByHour(const Ask& ask, double grown);
    /// In the first hours of its window that have room.
    DayShare placeBatch(const Ask& ask, double grown);
    /// In the hours that have the most room, so as to leave the most for jobs that run all day.
    DayShare placeWaiting(const Ask& ask, double grown);
    /// Sets GPUs aside all day, and gives the stream as much of its load as they serve within its longest wait.
    DayShare placeQueue(const Ask& ask, double grown, double& setAside);
    /// On GPUs of another type, each of which does the work of `speed` of the ask's. The jobs are known to run there,
    /// so their sizes, windows and waits are not looked at. The result counts in the ask's GPUs.
    DayShare placeAsFlow(const Ask& ask, double grown, double speed);

    double freeAllDay() const { return std::ranges::min(m_free); }
    /// Of all that was wanted, whether it found room or not.
    ResourceUse peak() const;

private:
    /// The free GPUs of an hour that whole jobs can use.
    double roomFor(const Ask& ask, double free) const;

    double m_widest;
    ByHour<double> m_free{};
    ByHour<ResourceUse> m_wanted{};
};

} // namespace scalewright
