// A temporary folder for one test, and small helpers for files in it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace firstmove::testing {

class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return path_ / name;
  }

  /// Every file and folder below it, with its contents: equal if nothing has changed.
  [[nodiscard]] std::map<std::string, std::string> snapshot() const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace firstmove::testing
