#pragma once

#include "models/design/workload/Collective.h"

#include <map>
#include <string>
#include <string_view>

namespace scalewright::nccl {

/// Whether it is one of the variables that narrow NCCL's choice of algorithm.
bool isSettingName(std::string_view name);

/// Whether "NAME=value" sets such a variable to a value that NCCL takes. It then holds only NCCL's own words.
bool isSetting(std::string_view assignment);

/// Values of those variables, by name.
class Settings {
public:
    /// Takes "NAME=value". A value that NCCL would not take leaves the variable unset.
    void assign(std::string_view assignment);
    void overrideWith(const Settings& later);

    /// As in CollectiveRun::settings.
    std::string text() const;

private:
    /// Empty for a variable that was unset.
    std::map<std::string, std::string, std::less<>> m_values;
};

/// The algorithms that CollectiveRun::settings allow a collective to use.
AllowedAlgorithms allowedBy(std::string_view settings, Collective collective);

} // namespace scalewright::nccl
