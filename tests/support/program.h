// Runs the built program as a user would, alone or under mpirun.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.h"

namespace firstmove::testing {

using Words = std::vector<std::string>;

struct Outcome {
  /// 128 and the signal's number, if one ended it.
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
  /// One object for each line.
  [[nodiscard]] std::vector<nlohmann::json> json_lines() const;
};

class Program {
 public:
  /// Starts it in `folder`. With `ranks`, it runs under mpirun.
  /// `wrapper` is a command that runs it, such as `env`.
  Program(const std::filesystem::path& folder, const Words& arguments, int ranks = 0,
          const Words& wrapper = {});
  /// Kills it if it still runs.
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void type(std::string_view text) const;
  /// What it has printed so far.
  [[nodiscard]] std::string out() const { return read_file(logs_ / "out"); }
  [[nodiscard]] std::string err() const { return read_file(logs_ / "err"); }
  void signal(int number) const;
  /// The process of one of its ranks, or zero if that is not there.
  [[nodiscard]] pid_t rank(int number) const;
  /// SIGKILL for it and all its ranks.
  void kill_all() const;
  /// Ends its input, and waits for it.
  Outcome finish();

 private:
  Scratch logs_;
  pid_t process_ = -1;
  int input_ = -1;
};

Outcome run(const Scratch& folder, const Words& arguments, std::string_view input = "",
            int ranks = 0);

/// Zero until the store is there.
int facts_in(const Scratch& folder);

/// Polls a condition, and fails the test if it takes minutes.
void wait_until(const std::function<bool()>& condition);

Words operator+(Words words, const Words& more);

/// A query's results without `known_by`, which must be `basis` wherever it is given.
nlohmann::json results_known_by(const nlohmann::json& answer, std::string_view basis);

/// The results of a table's row in Allen's symbols.
std::string symbols_of(const nlohmann::json& row);

}  // namespace firstmove::testing
