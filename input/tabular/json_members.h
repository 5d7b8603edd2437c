// Reads the members of a JSON object as the cells of a row.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace firstmove::input {

using VisitMember = std::function<void(const std::string& name, std::string_view value)>;

/// A number keeps its spelling, so that a long id loses no digit. Nulls, lists and objects are left
/// out, but for the `input` of our own output, whose members get kInputPrefix. Returns false if the
/// text is not one object.
bool visit_members(std::string_view text, const VisitMember& visit);

}  // namespace firstmove::input
