#include "models/core/ParallelFor.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace scalewright {

unsigned Workers::count() const {
    return threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(std::size_t count, const Workers& workers, const std::function<void(std::size_t index)>& task) {
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedIndex = count;
    std::exception_ptr failure;
    const auto takeTasks = [&] {
        for (std::size_t index = next++; index < count && !workers.stop.stop_requested(); index = next++) {
            try {
                task(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    const std::size_t threads = std::min<std::size_t>(workers.count(), count);
    std::vector<std::jthread> others;
    while (others.size() + 1 < threads) {
        others.emplace_back(takeTasks);
    }
    takeTasks();
    others.clear(); // joins them
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace scalewright
