#include "models/diagnosis/acceptance/VendorTools.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellText.h"

#include <array>

namespace scalewright {
namespace {

constexpr VendorTools nvidiaTools{
    "nvbandwidth -t host_to_device_memcpy_ce device_to_device_memcpy_write_ce", "nccl-tests", "--use_cuda",
    " -d cuda D D",
    "timeout {} nvidia-smi --query-gpu=timestamp,index,utilization.gpu,clocks.sm,power.draw,temperature.gpu "
    "--format=csv -l 10"};
constexpr VendorTools amdTools{"TransferBench p2p", "rccl-tests", "--use_rocm", " -d rocm D D",
                               "amd-smi monitor -putm -w 10 -W {}"};
constexpr VendorTools otherMakersTools{"COPY_BENCHMARK", "", "", "", "timeout {} CLOCK_LOGGER"};

bool namesAmd(std::string_view word) {
    return word == "amd" || word == "instinct" || word == "radeon" ||
           (word.size() > 2 && word.starts_with("mi") && isDigit(word[2]));
}

bool namesOtherMaker(std::string_view word) {
    constexpr auto names =
        std::to_array<std::string_view>({"intel", "gaudi", "habana", "a64fx", "tpu", "trainium", "ascend"});
    return std::ranges::any_of(names, [&](std::string_view name) { return word.starts_with(name); });
}

} // namespace

const VendorTools& toolsFor(const Accelerator& gpu) {
    const std::vector<std::string> words = wordsOfHeading(gpu.id + " " + gpu.name);
    if (std::ranges::any_of(words, namesAmd)) {
        return amdTools;
    }
    return std::ranges::any_of(words, namesOtherMaker) ? otherMakersTools : nvidiaTools;
}

} // namespace scalewright
