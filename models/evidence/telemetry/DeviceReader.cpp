#include "models/evidence/telemetry/DeviceReader.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"

namespace scalewright {
namespace {

constexpr Count mostSamplesKept = 400'000;

/// DCGM marks blank values from 0x7ffffff0 in 32 bits, and from larger numbers in its other types. No field read here
/// comes near that.
constexpr double firstBlankValue = 0x7ffffff0;

void addToMean(RunningMean& mean, std::optional<double> value) {
    mean.sum += value.value_or(0);
    mean.count += value ? 1 : 0;
}

} // namespace

void DeviceReader::readLine(const Line& line) {
    // No row of telemetry starts with "name:", so here that is a host even where the rest of the file has no labels.
    const LabelledText split =
        line.label.empty() && line.words[0].ends_with(':') ? splitTaskLabel(line.whole, true) : LabelledText();
    if (split.label.empty()) {
        readTelemetry(line);
    } else {
        showWithWords(line.number, split, m_words, [this](const Line& rest) { readTelemetry(rest); });
    }
}

std::optional<Result<Reading>> DeviceReader::finish() {
    if (m_devices.empty()) {
        return std::nullopt;
    }
    if (m_rowsWithoutHeading > 0) {
        warnings().add("line {}: {} above the first heading could not be read", m_firstWithoutHeading,
                       counted(m_rowsWithoutHeading, "row"));
    }
    return readingAs(formatName(), resultsFrom(DeviceTelemetry{std::move(m_devices)}));
}

std::string DeviceReader::whyUnclaimed() const {
    if (m_rowsWithoutHeading == 0) {
        return {};
    }
    return fmt::format("line {} looks like a row of {}, but the heading that names its columns is missing; copy the "
                       "output again with its heading line",
                       m_firstWithoutHeading, m_tool);
}

void DeviceReader::noteRowWithoutHeading(const Line& line, std::string_view tool) {
    if (m_rowsWithoutHeading++ == 0) {
        m_firstWithoutHeading = line.number;
        m_tool = tool;
    }
}

void DeviceReader::setField(DeviceSample& sample, DeviceField field, std::optional<double> amount, Count lineNumber) {
    if (!amount || *amount >= firstBlankValue) {
        return;
    }
    const bool isPercent = field == DeviceField::TensorPercent || field == DeviceField::BusyPercent;
    if ((field == DeviceField::TensorActive && *amount > 1) || (isPercent && *amount > 100)) {
        warnings().add("line {}: an activity of {} is more than all of the time, and is skipped", lineNumber, *amount);
        return;
    }
    switch (field) {
    case DeviceField::TensorActive:
        sample.tensorActive = amount;
        break;
    case DeviceField::TensorPercent:
        sample.tensorActive = *amount / 100;
        break;
    case DeviceField::BusyPercent:
        sample.busy = *amount / 100;
        break;
    case DeviceField::SmClock:
        sample.smClockMegahertz = amount;
        break;
    case DeviceField::Power:
        sample.power = Watts(*amount);
        break;
    case DeviceField::Temperature:
        sample.celsius = amount;
        break;
    case DeviceField::Other:
        break;
    }
}

std::optional<std::size_t> DeviceReader::seriesOf(std::string_view host, std::string_view gpu,
                                                  std::string_view instance) {
    DeviceSeries series{excerpt(host), excerpt(gpu), excerpt(instance)};
    const std::string key = series.host + '\n' + series.gpu + '\n' + series.instance;
    if (const auto found = m_places.find(key); found != m_places.end()) {
        return found->second;
    }
    if (!admitRun()) {
        return std::nullopt;
    }
    m_devices.push_back(std::move(series));
    return m_places[key] = m_devices.size() - 1;
}

void DeviceReader::addSample(std::optional<std::size_t> series, const DeviceSample& sample) {
    if (!series) {
        return;
    }
    DeviceSeries& device = m_devices[*series];
    addToMean(device.tensorActive, sample.tensorActive);
    addToMean(device.smClockMegahertz, sample.smClockMegahertz);
    if (device.sampleCount++ % m_stride == 0) {
        device.samples.push_back(sample);
        if (++m_kept > mostSamplesKept) {
            thin();
        }
    }
}

void DeviceReader::thin() {
    m_stride *= 2;
    m_kept = 0;
    for (DeviceSeries& device : m_devices) {
        std::vector<DeviceSample> kept;
        for (std::size_t i = 0; i < device.samples.size(); i += 2) {
            kept.push_back(device.samples[i]);
        }
        m_kept += std::ssize(kept);
        device.samples = std::move(kept);
    }
}

} // namespace scalewright
