#include "models/evidence/nccl/Settings.h"

#include "models/evidence/input/Fields.h"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <set>
#include <vector>

// The names and the syntax are those of parseList in NCCL's src/graph/tuning.cc, at 5067397.

namespace scalewright::nccl {
namespace {

using Choices = std::set<std::string>;

constexpr std::size_t longestSetting = 200;
/// CollNet is the name of both its kinds before 2.14.
constexpr std::array<std::string_view, 8> algorithmNames{"ring",     "tree",          "pat",          "nvls",
                                                         "nvlstree", "collnetdirect", "collnetchain", "collnet"};
constexpr std::array<std::string_view, 3> protocolNames{"simple", "ll128", "ll"};
constexpr std::array<std::string_view, 5> functionNames{"allreduce", "allgather", "reducescatter", "broadcast",
                                                        "reduce"};

std::vector<std::string_view> piecesOf(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find(separator));
        if (!piece.empty()) {
            pieces.push_back(piece);
        }
        text.remove_prefix(std::min(text.size(), piece.size() + 1));
    }
    return pieces;
}

/// From "a,b", or "^a,b" for all but those. Empty if a name is unknown.
std::optional<Choices> choicesIn(std::string_view list, Words names) {
    const bool excludes = list.starts_with('^');
    Choices chosen = excludes ? Choices(names.begin(), names.end()) : Choices();
    const std::vector<std::string_view> listed = piecesOf(list.substr(excludes ? 1 : 0), ',');
    for (const std::string_view name : listed) {
        if (!hasWord(names, name)) {
            return std::nullopt;
        }
        if (excludes) {
            chosen.erase(std::string(name));
        } else {
            chosen.emplace(name);
        }
    }
    return listed.empty() ? std::nullopt : std::optional(chosen);
}

/// From lists such as "ring;allreduce:tree", of which the last that covers the function holds.
std::optional<Choices> choicesFor(std::string_view value, Words names, std::string_view function) {
    const std::string lists = lowered(value);
    std::optional<Choices> chosen;
    for (const std::string_view entry : piecesOf(lists, ';')) {
        const std::size_t colon = entry.find(':');
        const bool isForAll = colon == std::string_view::npos;
        const auto choices = choicesIn(isForAll ? entry : entry.substr(colon + 1), names);
        if (!choices || (!isForAll && !hasWord(functionNames, entry.substr(0, colon)))) {
            return std::nullopt;
        }
        chosen = isForAll || entry.substr(0, colon) == function ? *choices
                                                                : chosen.value_or(Choices(names.begin(), names.end()));
    }
    return chosen;
}

std::pair<std::string_view, std::string_view> nameAndValue(std::string_view assignment) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    return {name, assignment.substr(std::min(assignment.size(), name.size() + 1))};
}

void keepAlgorithms(const Choices& chosen, Collective collective, AllowedAlgorithms& allowed) {
    const bool movesShards = collective == Collective::AllGather || collective == Collective::ReduceScatter;
    // NCCL has no algorithm but a ring for the others, so forcing one changes nothing.
    if (!movesShards && collective != Collective::AllReduce) {
        return;
    }
    allowed.ring = chosen.contains("ring");
    allowed.tree = chosen.contains(movesShards ? "pat" : "tree");
    allowed.inSwitch &= chosen.contains("nvls") || chosen.contains("nvlstree");
    // Across nodes, NVLS leaves the rest of the sum to the network.
    allowed.inNetwork &= chosen.contains("nvls") || chosen.contains("collnetdirect") ||
                         chosen.contains("collnetchain") || chosen == Choices{"collnet"};
}

/// Simple sets the ceiling. Some network plug-ins allow nothing else, and the published runs that their transports
/// were fitted to did not either, so a run that has Simple is held to the model as it was fitted.
void keepProtocols(const Choices& chosen, AllowedAlgorithms& allowed) {
    if (!chosen.contains("simple")) {
        allowed.simple = allowed.inSwitch = allowed.inNetwork = false;
        allowed.ll128 = chosen.contains("ll128");
        allowed.ll = chosen.contains("ll");
    }
}

} // namespace

bool isSettingName(std::string_view name) {
    return name == "NCCL_ALGO" || name == "NCCL_PROTO" || name == "NCCL_NVLS_ENABLE" || name == "NCCL_COLLNET_ENABLE";
}

bool isSetting(std::string_view assignment) {
    const auto [name, value] = nameAndValue(assignment);
    if (!isSettingName(name) || assignment.size() > longestSetting) {
        return false;
    }
    if (name.ends_with("_ENABLE")) {
        return value.size() == 1 && isDigit(value.front());
    }
    return choicesFor(value, name == "NCCL_ALGO" ? Words(algorithmNames) : Words(protocolNames), "").has_value();
}

void Settings::assign(std::string_view assignment) {
    if (const auto [name, value] = nameAndValue(assignment); isSettingName(name)) {
        m_values[std::string(name)] = isSetting(assignment) ? value : "";
    }
}

void Settings::overrideWith(const Settings& later) {
    for (const auto& [name, value] : later.m_values) {
        m_values[name] = value;
    }
}

std::string Settings::text() const {
    std::string all;
    for (const auto& [name, value] : m_values) {
        if (!value.empty()) {
            all += fmt::format("{}{}={}", all.empty() ? "" : " ", name, value);
        }
    }
    return all;
}

AllowedAlgorithms allowedBy(std::string_view settings, Collective collective) {
    AllowedAlgorithms allowed;
    const std::string function = folded(nameOf(collective));
    if (!hasWord(functionNames, function)) {
        return allowed;
    }
    for (const std::string_view assignment : piecesOf(settings, ' ')) {
        const auto [name, value] = nameAndValue(assignment);
        if (const auto chosen = name == "NCCL_ALGO" ? choicesFor(value, algorithmNames, function) : std::nullopt) {
            keepAlgorithms(*chosen, collective, allowed);
        }
        if (const auto chosen = name == "NCCL_PROTO" ? choicesFor(value, protocolNames, function) : std::nullopt) {
            keepProtocols(*chosen, allowed);
        }
        allowed.inSwitch &= assignment != "NCCL_NVLS_ENABLE=0";
        allowed.inNetwork &= assignment != "NCCL_COLLNET_ENABLE=0";
    }
    return allowed;
}

} // namespace scalewright::nccl
