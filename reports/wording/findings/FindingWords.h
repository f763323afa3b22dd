#pragma once

#include "models/diagnosis/findings/FindingFacts.h"

#include <string>

namespace scalewright {

struct FindingWords {
    /// What was seen, with its figures.
    std::string seen;
    /// What to measure or check next.
    std::string next;
};

// NetworkFindingWords.cpp
FindingWords wordsFor(const found::Dip& facts);
FindingWords wordsFor(const found::Plateau& facts);
FindingWords wordsFor(const found::Collapse& facts);
FindingWords wordsFor(const found::CorruptCollective& facts);
FindingWords wordsFor(const found::StopsEarly& facts);
FindingWords wordsFor(const found::CollectiveGap& facts);
FindingWords wordsFor(const found::RatePastCeiling& facts);
FindingWords wordsFor(const found::CorruptTransfer& facts);
FindingWords wordsFor(const found::SlowNic& facts);
FindingWords wordsFor(const found::SilentNics& facts);

// HardwareFindingWords.cpp
FindingWords wordsFor(const found::LinkGap& facts);
FindingWords wordsFor(const found::SlowCopy& facts);
FindingWords wordsFor(const found::CopyTestError& facts);
FindingWords wordsFor(const found::UncheckedAnswer& facts);
FindingWords wordsFor(const found::WrongAnswer& facts);
FindingWords wordsFor(const found::PastFp64Peak& facts);
FindingWords wordsFor(const found::SlowSurveyedNodes& facts);
FindingWords wordsFor(const found::FailedSurveyedNodes& facts);
FindingWords wordsFor(const found::SlowerThanLikeNodes& facts);
FindingWords wordsFor(const found::ClockFalls& facts);
FindingWords wordsFor(const found::SlowClock& facts);
FindingWords wordsFor(const found::CounterTotal& facts);
FindingWords wordsFor(const found::CounterRise& facts);
FindingWords wordsFor(const found::StorageTestError& facts);
FindingWords wordsFor(const found::StorageGap& facts);
FindingWords wordsFor(const found::RatePastStorage& facts);
FindingWords wordsFor(const found::StarvedAccelerators& facts);

// JobFindingWords.cpp
FindingWords wordsFor(const found::JobFailed& facts);
FindingWords wordsFor(const found::NoCompletionTime& facts);
FindingWords wordsFor(const found::StepTail& facts);
FindingWords wordsFor(const found::StepDrift& facts);
FindingWords wordsFor(const found::SlowStep& facts);
FindingWords wordsFor(const found::ImpossibleMfu& facts);
FindingWords wordsFor(const found::SuspectMfu& facts);
FindingWords wordsFor(const found::LowMfu& facts);
FindingWords wordsFor(const found::OfuMismatch& facts);
FindingWords wordsFor(const found::CommunicationInStep& facts);
FindingWords wordsFor(const found::CommunicationInTrace& facts);
FindingWords wordsFor(const found::SlowRank& facts);
FindingWords wordsFor(const found::OtherJob& facts);
FindingWords wordsFor(const found::ImpossibleTimes& facts);
FindingWords wordsFor(const found::Slowdown& facts);
FindingWords wordsFor(const found::Superlinear& facts);
FindingWords wordsFor(const found::Bend& facts);
FindingWords wordsFor(const found::Stair& facts);
FindingWords wordsFor(const found::UnevenRepeats& facts);

// ServingFindingWords.cpp
FindingWords wordsFor(const found::ServingFailed& facts);
FindingWords wordsFor(const found::InvalidServingRun& facts);
FindingWords wordsFor(const found::NoServingVerdict& facts);
FindingWords wordsFor(const found::OtherService& facts);
FindingWords wordsFor(const found::FewLatencies& facts);

// ComparisonFindingWords.cpp
FindingWords wordsFor(const found::MissedQuality& facts);
FindingWords wordsFor(const found::RunsMissedQuality& facts);
FindingWords wordsFor(const found::UnevenQuality& facts);
FindingWords wordsFor(const found::OtherQuality& facts);
FindingWords wordsFor(const found::OtherDivision& facts);
FindingWords wordsFor(const found::ChangedWorkload& facts);
FindingWords wordsFor(const found::Regression& facts);
FindingWords wordsFor(const found::UnmappedTable& facts);

} // namespace scalewright
