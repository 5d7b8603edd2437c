// The files that are built into the program: those of web/, and components.json.
#pragma once

#include <optional>
#include <string_view>

namespace firstmove::service {

/// A file's text, by its path within web/. cmake/embed.cmake writes this function.
std::optional<std::string_view> asset(std::string_view name);

}  // namespace firstmove::service
