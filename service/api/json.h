// Pieces of JSON, for the routes that have no format of their own in analysis/.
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

/// The object, which must have a field already, with some more.
inline std::string with_fields(std::string object, std::string_view fields) {
  object.resize(object.rfind('}'));
  return object.append(",").append(fields).append("}");
}

}  // namespace firstmove::service
