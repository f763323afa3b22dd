#pragma once

#include "models/design/workload/Workload.h"
#include "models/evidence/requests/RequestLog.h"

namespace scalewright {

/// The stretch is stored in the design, and each seed of the simulation plays it in whole loops.
inline constexpr Count mostImportedRequests = 20'000;

/// What a request log gives a language service. docs/serving.md has the rules.
struct LoggedTraffic {
    Count requests = 0;
    /// From the first request to the last.
    Seconds span;
    LogTimes times;
    /// The mean of the busiest hour, or of the whole log if that is shorter.
    double requestsPerSecond = 0;
    /// Consecutive requests of that hour, from time zero. At least two have different times.
    std::vector<RecordedRequest> recorded;
    /// Of the whole log.
    TokenLengths prompt;
    TokenLengths output;
    /// The mean rate in each hour of the day over requestsPerSecond. Empty if the log does not cover a day.
    std::vector<double> dailyProfile;
    /// The log's own, and where the traffic differs from the log.
    std::vector<std::string> warnings;
};

/// Fails if the log has too few requests to give a rate.
Result<LoggedTraffic> trafficOf(const RequestLog& log);

inline bool servesLanguageModel(const Workload& workload) {
    return workload.isService() && workload.service.isLanguage();
}

/// Replaces the load, the lengths and perhaps the daily profile, as measured in the file that `source` names. Fails
/// unless the workload serves a language model.
Result<> applyTraffic(Workload& workload, const LoggedTraffic& traffic, const std::string& source);

} // namespace scalewright
