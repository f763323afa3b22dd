#pragma once

#include "models/evidence/ResultsReader.h"

#include <functional>
#include <map>
#include <string>

namespace scalewright {

/// What a column or a metric of telemetry holds.
enum class DeviceField { Other, TensorActive, TensorPercent, BusyPercent, SmClock, Power, Temperature };

/// Gathers the samples of any telemetry format into one series a device.
class DeviceReader : public ResultsReader {
public:
    void readLine(const Line& line) final;
    std::optional<Result<Reading>> finish() override;
    std::string whyUnclaimed() const override;

protected:
    /// The line's label is the host or task that it is from, if a launcher says.
    virtual void readTelemetry(const Line& line) = 0;

    virtual std::string_view formatName() const { return "dcgm"; }

    /// For a line that has the shape of a row of `tool`, with no heading above it. `tool` must be a literal.
    void noteRowWithoutHeading(const Line& line, std::string_view tool);

    /// Leaves out DCGM's markers for a blank value, and warns of a share that is out of range.
    void setField(DeviceSample& sample, DeviceField field, std::optional<double> amount, Count lineNumber);

    /// The place of the device's series, which is made if it is new. Empty if there are too many.
    std::optional<std::size_t> seriesOf(std::string_view host, std::string_view gpu, std::string_view instance);

    void addSample(std::optional<std::size_t> series, const DeviceSample& sample);

    bool hasDevices() const { return !m_devices.empty(); }

private:
    void thin();

    std::vector<DeviceSeries> m_devices;
    std::map<std::string, std::size_t, std::less<>> m_places;
    Count m_kept = 0;
    Count m_stride = 1;
    Count m_rowsWithoutHeading = 0;
    Count m_firstWithoutHeading = 0;
    std::string_view m_tool;
    std::vector<std::string_view> m_words;
};

} // namespace scalewright
