#include "models/workload/serving/replica/RequestStream.h"

#include <algorithm>

namespace scalewright {
namespace {

double logDeviationOf(const TokenLengths& lengths) {
    return std::sqrt(std::log1p(lengths.variation * lengths.variation));
}

Count longestOf(const TokenLengths& lengths) {
    return lengths.variation > 0 ? lengths.longest : lengths.mean;
}

/// The mean of min(X, longest)^power, for a log-normal X.
double momentOf(const TokenLengths& lengths, double power) {
    const double deviation = logDeviationOf(lengths);
    if (deviation == 0) {
        return std::pow(real(lengths.mean), power);
    }
    const auto normalBelow = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
    const double centre = std::log(real(lengths.mean)) - deviation * deviation / 2;
    const double cut = (std::log(real(lengths.longest)) - centre) / deviation;
    return std::exp(power * centre + std::pow(power * deviation, 2) / 2) * normalBelow(cut - power * deviation) +
           std::pow(real(lengths.longest), power) * normalBelow(-cut);
}

bool hasRecordedLengths(const ServiceLoad& load) {
    return load.arrivals == Arrivals::Recorded && !load.recorded.empty() && load.recorded.front().promptTokens > 0;
}

} // namespace

RequestStream::LogNormal::LogNormal(const TokenLengths& lengths)
    : median(real(lengths.mean) / std::hypot(1, lengths.variation)), deviation(logDeviationOf(lengths)),
      longest(real(longestOf(lengths))) {}

Count RequestStream::LogNormal::at(double normal) const {
    return std::llround(std::clamp(median * std::exp(deviation * normal), 1.0, longest));
}

RequestStream::RequestStream(const Service& service, double speed, double share, std::uint64_t seed)
    : m_load(service.load), m_share(share), m_rate(service.load.requestsPerSecond * speed * share),
      m_prompt(service.prompt), m_output(service.output), m_times(seed, 0), m_lengths(seed, 1) {
    if (m_load.arrivals == Arrivals::Bursty) {
        m_cycle = m_load.burstPeriod;
    } else if (m_load.arrivals == Arrivals::Recorded) {
        m_cycle = Seconds(real(std::ssize(m_load.recorded)) * share / m_rate);
    }
}

Seconds RequestStream::nextArrival() {
    if (m_load.arrivals == Arrivals::Recorded) {
        return nextRecorded();
    }
    m_expected += m_load.arrivals == Arrivals::Even ? 1 : m_times.exponential();
    return m_load.arrivals == Arrivals::Bursty ? inBursts(m_expected) : Seconds(m_expected / m_rate);
}

/// The time by which so many requests are expected. Each period ends with its burst.
Seconds RequestStream::inBursts(double requests) const {
    const double periods = requests / (m_rate * m_cycle.value);
    const double whole = std::floor(periods);
    const Seconds calm = m_cycle - m_load.burstLength;
    const Seconds atCalmRate = (calm + m_load.burstLength * m_load.burstFactor) * (periods - whole);
    return m_cycle * whole + (atCalmRate <= calm ? atCalmRate : calm + (atCalmRate - calm) / m_load.burstFactor);
}

Seconds RequestStream::nextRecorded() {
    m_played += 1 + (m_share < 1 ? static_cast<Count>(m_times.exponential() / -std::log1p(-m_share)) : 0);
    const std::vector<RecordedRequest>& record = m_load.recorded;
    const Count length = std::ssize(record);
    const Count loops = m_played / length;
    // When the record loops, the gap from its last request to its first is the mean gap.
    const Seconds span = (record.back().at - record.front().at) * real(length) / real(length - 1);
    return m_cycle * (real(loops) + (record[m_played % length].at - record.front().at) / span);
}

TokenCounts RequestStream::nextLengths() {
    if (hasRecordedLengths(m_load)) {
        const RecordedRequest& request = m_load.recorded[m_played % std::ssize(m_load.recorded)];
        return {request.promptTokens, request.outputTokens};
    }
    const auto [ofPrompt, ofOutput] =
        m_prompt.deviation + m_output.deviation > 0 ? m_lengths.normals() : std::pair{0.0, 0.0};
    return {m_prompt.at(ofPrompt), m_output.at(ofOutput)};
}

RequestSize meanRequestOf(const Service& service) {
    const auto moment = [&](const TokenLengths& lengths, Count RecordedRequest::* recorded, double power) {
        if (!hasRecordedLengths(service.load)) {
            return std::max(1.0, momentOf(lengths, power));
        }
        double sum = 0;
        for (const RecordedRequest& request : service.load.recorded) {
            sum += std::pow(real(request.*recorded), power);
        }
        return sum / real(std::ssize(service.load.recorded));
    };
    const double prompt = moment(service.prompt, &RecordedRequest::promptTokens, 1);
    const double output = moment(service.output, &RecordedRequest::outputTokens, 1);
    return {prompt, output, service.prefixHitRate,
            moment(service.prompt, &RecordedRequest::promptTokens, 2) / (prompt * prompt),
            moment(service.output, &RecordedRequest::outputTokens, 2) / (output * output)};
}

Count longestRequestOf(const Service& service) {
    if (!hasRecordedLengths(service.load)) {
        return longestOf(service.prompt) + longestOf(service.output);
    }
    const auto tokensOf = [](const RecordedRequest& request) { return request.promptTokens + request.outputTokens; };
    return tokensOf(std::ranges::max(service.load.recorded, {}, tokensOf));
}

} // namespace scalewright
