// Pieces of JSON, for the routes that append verdicts to their text.
#pragma once

#include <string>
#include <string_view>

#include "report/formats/format.h"

namespace firstmove::service {

inline std::string in_quotes(std::string_view text) {
  std::string out;
  report::put_json_string(out, text);
  return out;
}

/// `write` gives the JSON of an item.
template <class List, class Write>
std::string list_of(const List& items, const Write& write) {
  std::string out = "[";
  for (const auto& item : items) out.append(out.size() > 1 ? "," : "").append(write(item));
  return out + ']';
}

}  // namespace firstmove::service
