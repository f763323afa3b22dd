#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace scalewright {

/// Runs jobs one after another on a thread of its own, and hands their results back on the thread that made it.
/// Destroying it cancels the jobs and waits for the running one, so declare it after what the jobs use.
///
/// Jobs and results change threads under a standard mutex: ThreadSanitizer cannot see the locks inside Qt.
class JobQueue : public QObject {
public:
    JobQueue() = default;
    ~JobQueue() override { cancel(); }
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    /// `work` takes a stop token. `done` takes its result, and is never called once the job is cancelled.
    template <class Work, class Done>
    void add(Work work, Done done) {
        start([this, work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            report(stop, [this, done, result = work(stop)]() mutable {
                --m_unfinished;
                done(std::move(result));
            });
        });
    }

    /// A running job calls this to have `show` run on the thread that made the queue. Cancelling the job first drops
    /// the call.
    void report(const std::stop_token& stop, std::function<void()> show);

    /// Cancels every job added so far.
    void cancel();

    bool isBusy() const { return m_unfinished > 0; }

protected:
    void customEvent(QEvent* event) override;

private:
    using Task = std::function<void(const std::stop_token&)>;

    void start(Task task);
    void runTasks(const std::stop_token& closing);

    int m_unfinished = 0;
    std::mutex m_mutex; ///< Guards the three members below.
    std::stop_source m_stop;
    std::deque<Task> m_waiting;
    std::deque<std::function<void()>> m_reports;
    std::condition_variable_any m_wake;
    std::jthread m_thread;
};

} // namespace scalewright
