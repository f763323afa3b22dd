#include "models/core/ParallelFor.h"

#include "tests/support/Testing.h"

#include <atomic>
#include <latch>
#include <set>
#include <stdexcept>
#include <thread>

namespace scalewright {

class ParallelForTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachIndexRunsOnceOnNoMoreThreadsThanAllowed() {
        for (const unsigned threads : {1U, 2U, 7U}) {
            for (const std::size_t count : {0, 1, 3, 1000}) {
                std::vector<int> calls(count);
                std::vector<std::thread::id> ranOn(count);
                parallelFor(count, {.threads = threads}, [&](std::size_t index) {
                    ++calls[index];
                    ranOn[index] = std::this_thread::get_id();
                });
                QVERIFY(calls == std::vector<int>(count, 1));
                QVERIFY(std::set(ranOn.begin(), ranOn.end()).size() <= threads);
            }
        }
    }

    static void aSerialLoopInsideAnotherStaysOnItsThreadAndInOrder() {
        const Workers workers{.threads = 4};
        std::vector<std::vector<std::size_t>> orders(8);
        parallelFor(orders.size(), workers, [&](std::size_t outer) {
            const std::thread::id own = std::this_thread::get_id();
            parallelFor(3, workers.serial(), [&](std::size_t inner) {
                if (std::this_thread::get_id() == own) {
                    orders[outer].push_back(inner);
                }
            });
        });
        QVERIFY(orders == std::vector(8, std::vector<std::size_t>{0, 1, 2}));
    }

    static void noTaskStartsOnceTheTokenIsSet() {
        std::stop_source source;
        std::size_t calls = 0;
        parallelFor(100, {source.get_token(), 1}, [&](std::size_t index) {
            ++calls;
            if (index == 9) {
                source.request_stop();
            }
        });
        QCOMPARE(calls, 10U);
    }

    /// The latch also proves that the four tasks run at once.
    static void theExceptionOfTheLowestIndexIsRethrownAndEndsTheLoop() {
        std::latch allStarted(4);
        std::atomic<int> calls = 0;
        std::string thrown;
        try {
            parallelFor(100, {.threads = 4}, [&](std::size_t index) {
                ++calls;
                allStarted.arrive_and_wait();
                throw std::runtime_error(std::to_string(index));
            });
        } catch (const std::runtime_error& error) {
            thrown = error.what();
        }
        QCOMPARE(thrown, "0");
        QCOMPARE(calls.load(), 4);
    }
};

REGISTER_TEST(ParallelForTest);

} // namespace scalewright

#include "ParallelForTest.moc"
