#pragma once

#include "models/design/workload/DailyProfile.h"
#include "models/workload/Step.h"

#include <array>
#include <optional>
#include <vector>

namespace scalewright {

/// An option's figure beside a limit, both in the base unit. The limit is zero if none applies.
struct LimitValue {
    double figure = 0;
    double limit = 0;
    /// The entry of the demand that the figure is of, where the limit holds for several.
    std::size_t entry = 0;

    bool passes() const { return limit == 0 || figure <= limit; }
};

/// The GPUs that a factor on a service's load needs, without the cover for the nodes that are down.
struct GpusAtLoad {
    double load = 1;
    double gpus = 0;
};

/// A service's latency targets, and how the size of its fleet would follow another load or speed.
struct FleetSensitivity {
    /// By Latency, at the peak load with the nodes down.
    std::array<LimitValue, 3> latencies{};
    /// Factors on the assessed load, and on a replica's times.
    double load = 1;
    double slowdown = 1;

    /// Whether the program chose the number of replicas.
    bool isSized = false;
    /// From simulations, by ascending load, with 0 and 1 among them. Empty if no number of replicas is enough.
    std::vector<GpusAtLoad> sizes;
    /// The GPUs of the cover, and those by which the fleet grows at a time.
    double lost = 0;
    double granule = 1;
    /// The factor on the load that a fleet of a set size can take without those nodes.
    double room = 0;
    Count replicaGpus = 1;
    /// The number of replicas goes as this power of the slowdown, below 1 and above it.
    double fastExponent = 1;
    double slowExponent = 1;
    /// The worst latency of a lone request, over its target.
    double aloneRatio = 0;
    /// Each hour's load over the peak's.
    ByHour<double> shares{};
    /// The factor on the load that the hardware is sized for. It is above 1 if that holds the service's growth.
    double heldLoad = 1;

    // These require `sizes`, and take a factor on the assessed load.

    /// Without the cover: straight between the loads that were simulated, and in proportion beyond them.
    double workingGpusAt(double factor) const;
    /// With the cover, in whole granules.
    double gpusAt(double factor) const;
};

/// Which run a limit on time is held against.
enum class LimitingRun {
    Expected,
    /// The slowest measured run, which the model's error does not move.
    SlowestMeasured,
    /// A forecast of the slowest run, which already stands at the slow end of the range.
    SlowestForecast
};

/// The wall time of work that ends.
struct RunTimes {
    Seconds expected;
    /// The ends of its 80% range.
    Seconds shortest;
    Seconds longest;
    /// The time that a deadline or a window is held against.
    Seconds limiting;
    LimitingRun limitingIs = LimitingRun::Expected;
    /// Whether the wall time is given, so that slower steps do less work and take no longer.
    bool isFixed = false;
};

/// What work asks of a cluster, whatever its kind. Cost, verdict and risk read this.
struct Need {
    Count gpus = 0;
    /// The GPUs are held this long for each unit of work that is priced: one run, or one year of a service.
    Seconds held;
    /// The time from the start of one such unit to the next. Zero if the work is done once.
    Seconds period;
    /// Empty for work that never ends.
    std::optional<RunTimes> run;
    /// The 80% range of the model's error, as factors on its times.
    StepRange range;
    /// The share of the unit that one step of the reference size or of the global batch takes, failures included.
    double stepShare = 1;
    /// Set for work that has latency targets.
    std::optional<FleetSensitivity> fleet;
};

} // namespace scalewright
