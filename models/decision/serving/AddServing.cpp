#include "models/decision/serving/AddServing.h"

#include "models/core/QuantityText.h"
#include "models/demand/Sharing.h"

namespace scalewright {

const SizedCluster& addService(OptionAssessment& result, const ServingSite& site, const Option& option) {
    auto serving = assessService(site, option);
    const auto held = serving.and_then([&](ServiceResult& sized) { return houseFleet(sized, option, site.sizes); });
    if (!held) {
        result.problems.push_back({Severity::Error, held.error().message, pathOf(option) + ".serving"});
        return site.sizes.drawn();
    }
    if (serving->paidGpus < serving->drawnGpus && buysHardware(option.terms.tenure)) {
        result.problems.push_back(
            {Severity::Warning,
             fmt::format(
                 "The fleet takes {} of the {} that are drawn and bought. Draw fewer: the cluster grows to the fleet.",
                 countText(serving->paidGpus), counted(serving->drawnGpus, "GPU")),
             pathOf(option) + ".cluster"});
    }
    result.serving = std::move(*serving);
    return **held;
}

void addSharing(OptionAssessment& result, const ServingSite& site, const Option& option, const SizedCluster& held,
                const Rung* ownJob) {
    if (option.tenants.empty() || (!result.serving && ownJob == nullptr)) {
        return;
    }
    auto sharing = assessSharing(site, option, held, result.serving ? &*result.serving : nullptr, ownJob);
    if (!sharing) {
        result.problems.push_back({Severity::Error, sharing.error().message, pathOf(option) + ".tenants"});
        return;
    }
    result.sharing = std::move(*sharing);
}

} // namespace scalewright
