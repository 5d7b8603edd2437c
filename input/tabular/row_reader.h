// Reads a file of facts, a row at a time, into named fields.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

/// By name, all in lower case. An empty field is left out, except for `moves`.
using Fields = std::map<std::string, std::string, std::less<>>;

/// Reads JSON Lines, or a header and then rows parted by commas, tabs or semicolons.
class RowReader {
 public:
  /// Nothing for a title, a header, a blank line or a comment. Throws InputError.
  std::optional<Fields> read(std::string_view line);

  /// Throws InputError if there were only titles.
  void finish() const;

  /// Whether it has understood a line yet. If not, there is no use in going on after an error.
  [[nodiscard]] bool started() const { return started_; }

 private:
  void read_header(std::string_view line);

  bool started_ = false;
  int titles_ = 0;
  char delimiter_ = ',';
  std::vector<std::string> names_;
};

}  // namespace firstmove::input
