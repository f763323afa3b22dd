#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "models/fabric/ClusterSizes.h"

#include <map>
#include <tuple>

namespace scalewright {

/// What results are held against: a frozen system, or an option that stands in for one. What it is given must outlive
/// it, and its design has no correction.
class ReferenceSystem {
public:
    ReferenceSystem(const Design& design, const Option& option, ClusterSizes& sizes, std::string name);

    const Design& design() const { return m_design; }
    const Option& option() const { return m_option; }
    const std::string& name() const { return m_name; }
    std::string quotedName() const { return "“" + m_name + "”"; }
    const CalibrationKey& calibrationKey() const { return m_calibrationKey; }
    ClusterSizes& sizes() { return m_sizes; }
    const SizedCluster& drawn() const { return m_sizes.drawn(); }

    /// Null if its cluster does not work. All that follows needs one.
    const FabricModel* fabric() const { return drawn().compiled.fabric ? &*drawn().compiled.fabric : nullptr; }

    const NodeType& node() const { return *nodeTypeOf(m_option.cluster, m_design.catalog); }

    /// The cluster, grown if need be. An error is a sentence.
    Result<FabricModel> holding(Count nodes) const;

    /// Runs of one collective that used the same GPUs and algorithms share a curve.
    std::shared_ptr<const SCurve> curveOf(const FabricModel& held, Collective collective, const RankGroup& group);

    /// A sentence, if a file's name for its GPU is that of another model than this system has.
    std::optional<std::string> otherDevice(std::string_view device) const;

private:
    const Design& m_design;
    const Option& m_option;
    ClusterSizes& m_sizes;
    std::string m_name;
    CalibrationKey m_calibrationKey;
    std::map<std::tuple<Collective, Count, Count, Count, Count, AllowedAlgorithms>, std::shared_ptr<const SCurve>>
        m_curves;
};

} // namespace scalewright
