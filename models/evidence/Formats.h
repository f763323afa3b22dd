#pragma once

#include "models/evidence/Reader.h"

#include <array>
#include <memory>
#include <string_view>

namespace scalewright {

struct Format {
    /// Names the format in the message that lists what can be read.
    std::string_view title;
    std::unique_ptr<Reader> (*makeReader)();
};

std::unique_ptr<Reader> makeRcclCsvReader();
std::unique_ptr<Reader> makeNcclLogReader();
std::unique_ptr<Reader> makeNcclJsonReader();
std::unique_ptr<Reader> makeRcclJsonReader();
std::unique_ptr<Reader> makeTraceReader();
std::unique_ptr<Reader> makeNvbandwidthReader();
std::unique_ptr<Reader> makeTransferBenchReader();
std::unique_ptr<Reader> makeOsuReader();
std::unique_ptr<Reader> makePerftestReader();
std::unique_ptr<Reader> makeHplReader();
std::unique_ptr<Reader> makeHpcgReader();
std::unique_ptr<Reader> makeMlperfTrainingReader();
std::unique_ptr<Reader> makeTrainingLogReader();
std::unique_ptr<Reader> makeVllmReader();
std::unique_ptr<Reader> makeGenaiPerfReader();
std::unique_ptr<Reader> makeLoadgenReader();
std::unique_ptr<Reader> makeIbnetdiscoverReader();
std::unique_ptr<Reader> makeIblinkinfoReader();
std::unique_ptr<Reader> makeSlurmYamlReader();
std::unique_ptr<Reader> makeSlurmConfReader();
std::unique_ptr<Reader> makeNvidiaSmiReader();
std::unique_ptr<Reader> makeHfConfigReader();
std::unique_ptr<Reader> makeDmonReader();
std::unique_ptr<Reader> makeDcgmScrapeReader();
std::unique_ptr<Reader> makeSmiQueryReader();
std::unique_ptr<Reader> makeAmdSmiReader();
std::unique_ptr<Reader> makePortCounterReader();
std::unique_ptr<Reader> makeFioReader();
std::unique_ptr<Reader> makeIorReader();
std::unique_ptr<Reader> makeMlperfStorageReader();
std::unique_ptr<Reader> makeMlperfAccuracyReader();
std::unique_ptr<Reader> makeRankingReader();
std::unique_ptr<Reader> makeQuoteReader();
std::unique_ptr<Reader> makeTableReader();

/// If several readers claim a file, the first in this list reads it.
inline constexpr std::array evidenceFormats{
    Format{"rccl-tests CSV", makeRcclCsvReader},
    Format{"nccl-tests and rccl-tests logs", makeNcclLogReader},
    Format{"nccl-tests JSON", makeNcclJsonReader},
    Format{"rccl-tests JSON", makeRcclJsonReader},
    Format{"PyTorch profiler traces", makeTraceReader},
    Format{"nvbandwidth", makeNvbandwidthReader},
    Format{"TransferBench p2p", makeTransferBenchReader},
    Format{"OSU", makeOsuReader},
    Format{"perftest", makePerftestReader},
    Format{"HPL", makeHplReader},
    Format{"HPCG", makeHpcgReader},
    Format{"MLPerf Training", makeMlperfTrainingReader},
    Format{"Megatron, NeMo and torchtitan logs", makeTrainingLogReader},
    Format{"vLLM", makeVllmReader},
    Format{"genai-perf", makeGenaiPerfReader},
    Format{"MLPerf LoadGen", makeLoadgenReader},
    Format{"ibnetdiscover", makeIbnetdiscoverReader},
    Format{"iblinkinfo", makeIblinkinfoReader},
    Format{"Slurm topology.yaml", makeSlurmYamlReader},
    Format{"Slurm topology.conf", makeSlurmConfReader},
    Format{"nvidia-smi topo -m", makeNvidiaSmiReader},
    Format{"Hugging Face config.json", makeHfConfigReader},
    Format{"dmon", makeDmonReader},
    Format{"dcgm-exporter", makeDcgmScrapeReader},
    Format{"nvidia-smi CSV", makeSmiQueryReader},
    Format{"amd-smi monitor and rocm-smi", makeAmdSmiReader},
    Format{"port counters", makePortCounterReader},
    Format{"fio", makeFioReader},
    Format{"IOR", makeIorReader},
    Format{"MLPerf Storage", makeMlperfStorageReader},
    Format{"MLPerf Inference accuracy", makeMlperfAccuracyReader},
    Format{"TOP500, Green500 and HPCG lists", makeRankingReader},
    Format{"vendors' quotes", makeQuoteReader},
    Format{"tables of scaling tests, nodes, latencies or quality", makeTableReader},
};

} // namespace scalewright
