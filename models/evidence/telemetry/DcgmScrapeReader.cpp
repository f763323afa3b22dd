#include "models/evidence/Formats.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/telemetry/DeviceReader.h"

#include <array>
#include <utility>

namespace scalewright {
namespace {

/// DCGM 4.6 renamed its fields (dcgmlib/dcgm_fields.h). The exporter prints whichever name its configuration has.
DeviceField scrapedField(std::string_view metric) {
    constexpr auto fields = std::to_array<std::pair<std::string_view, DeviceField>>({
        {"DCGM_FI_PROF_TENSOR_UTIL_RATIO", DeviceField::TensorActive},
        {"DCGM_FI_PROF_PIPE_TENSOR_ACTIVE", DeviceField::TensorActive},
        // Despite its name, it is NVML's whole percentage.
        {"DCGM_FI_DEV_GPU_UTIL_RATIO", DeviceField::BusyPercent},
        {"DCGM_FI_DEV_GPU_UTIL", DeviceField::BusyPercent},
        {"DCGM_FI_DEV_SM_CLOCK", DeviceField::SmClock},
        {"DCGM_FI_DEV_BOARD_POWER_WATTS", DeviceField::Power},
        {"DCGM_FI_DEV_POWER_USAGE", DeviceField::Power},
        {"DCGM_FI_DEV_BOARD_POWER_RAW_WATTS", DeviceField::Power},
        {"DCGM_FI_DEV_POWER_USAGE_INSTANT", DeviceField::Power},
        {"DCGM_FI_DEV_GPU_TEMP_CELSIUS", DeviceField::Temperature},
        {"DCGM_FI_DEV_GPU_TEMP", DeviceField::Temperature},
    });
    for (const auto& [name, field] : fields) {
        if (name == metric) {
            return field;
        }
    }
    return DeviceField::Other;
}

/// `name` ends with `="`.
std::string_view scrapedLabel(std::string_view labels, std::string_view name) {
    for (std::size_t at = labels.find(name, 1); at != std::string_view::npos; at = labels.find(name, at + 1)) {
        if (const char before = labels[at - 1]; before == '{' || before == ',' || before == ' ') {
            const std::string_view value = labels.substr(at + name.size());
            return value.substr(0, value.find('"'));
        }
    }
    return {};
}

/// Reads one or more scrapes of dcgm-exporter, in the text format of Prometheus.
class DcgmScrapeReader : public DeviceReader {
public:
    void readTelemetry(const Line& line) override {
        const std::size_t start = line.text.find("DCGM_FI_");
        if (start == std::string_view::npos || line.words[0].starts_with('#')) {
            return;
        }
        const std::string_view text = line.text.substr(start);
        const std::size_t open = text.find('{');
        const std::size_t close = text.rfind('}');
        if (open == std::string_view::npos || close == std::string_view::npos || close < open) {
            return;
        }
        const std::string_view labels = text.substr(open, close - open);
        const std::string_view value = trimmed(text.substr(close + 1));
        const std::string_view gpu = scrapedLabel(labels, "gpu=\"");
        if (gpu.empty() || value.empty()) {
            return;
        }
        std::string_view host = scrapedLabel(labels, "Hostname=\"");
        host = host.empty() ? scrapedLabel(labels, "hostname=\"") : host;
        const std::string source = host.empty() || host == "localhost" ? taskName(line.label) : std::string();
        if (const auto series = seriesOf(source.empty() ? host : source, gpu, scrapedLabel(labels, "GPU_I_ID=\""))) {
            add(*series, text.substr(0, open), value, line.number);
        }
    }

    std::optional<Result<Reading>> finish() override {
        for (std::size_t series = 0; series < m_open.size(); ++series) {
            addSample(series, m_open[series].sample);
        }
        return DeviceReader::finish();
    }

private:
    struct OpenSample {
        /// When this metric appears again, the next scrape has started.
        std::string firstMetric;
        DeviceSample sample;
    };

    void add(std::size_t series, std::string_view metric, std::string_view value, Count lineNumber) {
        if (series == m_open.size()) {
            m_open.push_back({excerpt(metric)});
        } else if (m_open[series].firstMetric == metric) {
            addSample(series, std::exchange(m_open[series].sample, {}));
        }
        DeviceSample& sample = m_open[series].sample;
        setField(sample, scrapedField(metric), parseAmount(value.substr(0, value.find(' '))), lineNumber);
        keepFirst(sample.at, inUnitsOf(amountAfter(value, " "), millisecond));
    }

    std::vector<OpenSample> m_open;
};

} // namespace

std::unique_ptr<Reader> makeDcgmScrapeReader() {
    return std::make_unique<DcgmScrapeReader>();
}

} // namespace scalewright
