#include "models/evidence/input/InChildProcess.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>

namespace scalewright {
namespace {

constexpr unsigned mostChildSeconds = 5;
constexpr rlim_t mostChildBytes = rlim_t{512} << 20;

/// In memory that both processes share, which starts as zeros.
struct ChildAnswer {
    bool isGiven;
    std::size_t size;
    std::array<char, std::size_t{8} << 20> text;
};

// NOLINTNEXTLINE(bugprone-exception-escape): an exception must end the child, and not unwind into its parent's code
[[noreturn]] void runAsChild(const std::function<std::optional<std::string>()>& work, ChildAnswer& answer) noexcept {
    for (int number = 1; number < NSIG; ++number) {
        static_cast<void>(std::signal(number, SIG_DFL));
    }
    alarm(mostChildSeconds);
    close(STDERR_FILENO);
    rlim_t inheritedPages = 0;
    std::ifstream("/proc/self/statm") >> inheritedPages;
    const rlim_t bytes = inheritedPages * getpagesize() + mostChildBytes;
    const rlimit memory{bytes, bytes};
    const rlimit none{0, 0};
    setrlimit(RLIMIT_AS, &memory);
    setrlimit(RLIMIT_CORE, &none);
    if (const auto text = work(); text && text->size() <= answer.text.size()) {
        answer.size = text->copy(answer.text.data(), answer.text.size());
        answer.isGiven = true;
    }
    _exit(0);
}

} // namespace

std::optional<std::string> inChildProcess(const std::function<std::optional<std::string>()>& work) {
    void* shared = mmap(nullptr, sizeof(ChildAnswer), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return std::nullopt;
    }
    ChildAnswer& answer = *static_cast<ChildAnswer*>(shared);
    const pid_t child = fork();
    if (child == 0) {
        runAsChild(work, answer);
    }
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    std::optional<std::string> text;
    if (answer.isGiven && answer.size <= answer.text.size()) {
        text.emplace(answer.text.data(), answer.size);
    }
    munmap(shared, sizeof(ChildAnswer));
    return text;
}

} // namespace scalewright
