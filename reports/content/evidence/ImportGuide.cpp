#include "reports/content/evidence/ImportGuide.h"

namespace scalewright {

Passages importGuidePassages() {
    Table table{{{"To learn"}, {"Import the output of"}}};
    table.add({"How fast your job really is, which corrects the model most",
               "Megatron, NeMo, torchtitan or MLPerf Training"});
    table.add({"How the job scales", "Your own table of run times at three or more sizes"});
    table.add({"How fast a replica serves", "vLLM, SGLang, genai-perf, AIPerf or MLPerf LoadGen"});
    table.add({"Whether the network delivers its bandwidth", "nccl-tests or rccl-tests"});
    table.add({"Whether each NIC is healthy", "perftest or the OSU benchmarks"});
    table.add({"Whether the links inside a node are healthy", "nvbandwidth or TransferBench"});
    table.add({"Whether links are congested or faulty", "ethtool, perfquery or rdma statistic"});
    table.add({"Whether GPUs throttle or stand idle", "DCGM, nvidia-smi or amd-smi"});
    table.add({"Whether the storage keeps up", "fio, IOR or MLPerf Storage"});
    table.add({"What sets a step's time, and how other hardware would change it", "The PyTorch profiler"});
    table.add({"How the cluster compares with others", "HPL or HPCG"});
    return {Prose{ProseRole::Finding, "Nothing has been measured yet, so every time is modelled"},
            Prose{ProseRole::Body,
                  "Drop files or a folder on the window, as the tools wrote them. Each result is checked "
                  "against what the design should deliver. Acceptance has the commands to run."},
            table};
}

} // namespace scalewright
