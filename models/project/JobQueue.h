#pragma once

#include <QObject>
#include <QThreadPool>

#include <stop_token>
#include <utility>

namespace scalewright {

/// Runs jobs one after another on a thread of its own, and hands their results back on the thread that made it.
/// Destroying it cancels the jobs and waits for the running one, so declare it after what the jobs use.
class JobQueue : public QObject {
public:
    JobQueue() { m_thread.setMaxThreadCount(1); }
    ~JobQueue() override {
        cancel();
        m_thread.waitForDone();
    }
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    /// `work` takes a stop token. `done` takes its result, and is never called once the job is cancelled.
    template <class Work, class Done>
    void add(Work work, Done done) {
        ++m_unfinished;
        m_thread.start([this, work = std::move(work), done = std::move(done), stop = m_stop.get_token()] {
            if (stop.stop_requested()) {
                return;
            }
            QMetaObject::invokeMethod(this, [this, done, stop, result = work(stop)]() mutable {
                if (!stop.stop_requested()) {
                    --m_unfinished;
                    done(std::move(result));
                }
            });
        });
    }

    /// Cancels every job added so far.
    void cancel() {
        std::exchange(m_stop, std::stop_source()).request_stop();
        m_unfinished = 0;
    }

    bool isBusy() const { return m_unfinished > 0; }

private:
    std::stop_source m_stop;
    int m_unfinished = 0;
    QThreadPool m_thread;
};

} // namespace scalewright
