#pragma once

#include "models/demand/timeline/Queue.h"

namespace scalewright {

/// The GPUs that an option can put work on. They are counted in those of its drawing, so a faster one counts for more.
struct Supply {
    struct Delivery {
        Seconds at;
        double gpus = 0;
        /// Whether it is a pod of its own, which no job shares with other GPUs.
        bool isApart = false;
    };

    std::vector<Delivery> deliveries;
    /// Between these times, what its own GPUs cannot do in time is rented.
    Seconds rentsFrom;
    Seconds rentsUntil;
    Seconds horizon;
    /// The GPUs of the present cluster, counted as they are, and the times between which they do recurring work.
    double presentGpus = 0;
    Seconds presentFrom;
    Seconds presentUntil;
};

/// In GPU-hours.
struct PlacedWork {
    double own = 0;
    double rented = 0;
    double undone = 0;
    /// What the present cluster did, as the hours that the option's own GPUs would have taken.
    double onPresent = 0;

    double done() const { return own + rented + onPresent; }
    double asked() const { return done() + undone; }

    PlacedWork& operator+=(const PlacedWork& other) {
        own += other.own;
        rented += other.rented;
        undone += other.undone;
        onPresent += other.onPresent;
        return *this;
    }
};

/// What became of one ask.
struct AskOutcome {
    PlacedWork work;
    /// The mean time for which a job was ready and not running. For a queue, it is zero until the queue is simulated.
    Seconds wait;
    /// For a single run: when it starts and ends. One that outlasts the horizon is taken to go on at its full size.
    Seconds started;
    Seconds finish;
    /// The most GPUs that it held, or would have held, at once.
    double mostGpus = 0;
    /// For a queue, if the timeline is by month.
    std::vector<QueueStep> queue;
};

/// All the work of one option, placed on its GPUs.
struct Timeline {
    /// A month or a year. The last one ends at the horizon.
    Seconds period;
    /// By period: the GPU-hours that it has, and for each ask what was placed.
    std::vector<double> capacity;
    std::vector<PlacedWork> placed;
    /// By ask.
    std::vector<AskOutcome> asks;
    /// By period: the GPU-hours for which the present cluster works. Empty if the supply has none.
    std::vector<double> presentWork;
    /// The most that is wanted at once. It leaves out the further work.
    ResourceUse peak;
    /// When the last work on its own GPUs ends, and the last on any.
    Seconds lastOwnWork;
    Seconds lastWork;

    const PlacedWork& at(std::size_t inPeriod, std::size_t ask) const { return placed[inPeriod * asks.size() + ask]; }
    PlacedWork in(std::size_t inPeriod) const;
    PlacedWork total() const;
};

/// docs/demand.md gives the rules. `period` is a month or a year, and changes only how the result is summed.
Timeline placeWork(std::span<const Ask> asks, const Supply& supply, Seconds period, const DecisionRules& rules);

} // namespace scalewright
