#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace scalewright {

/// The threads that may share a piece of work, and the token that cancels it.
struct Workers {
    std::stop_token stop;
    /// Zero means one thread for each core.
    unsigned threads = 0;

    unsigned count() const;

    /// The same token with no thread but the caller's, for a loop inside one that already keeps the cores busy.
    Workers serial() const { return {stop, 1}; }
};

/// Calls `task(index)` once for each index below `count`, starting them in ascending order, and returns when all have
/// ended. The calling thread takes tasks too, so one worker or one task starts no thread.
///
/// A task is not told which thread runs it. If each writes only to the slot of its own index, the results are the same
/// for any number of threads.
///
/// No task starts after the token is set or a task has thrown. Of several exceptions, that of the lowest index is
/// rethrown, which is the one that a plain loop would have thrown.
void parallelFor(std::size_t count, const Workers& workers, const std::function<void(std::size_t index)>& task);

} // namespace scalewright
