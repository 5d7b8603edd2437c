#include "storage/runs/run.h"

#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <random>
#include <utility>

namespace firstmove::storage {
namespace {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "";
}

}  // namespace

std::string Run::started() const {
  const auto seconds = static_cast<std::time_t>(started_unix_seconds);
  std::tm utc{};
  gmtime_r(&seconds, &utc);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &utc)};
}

std::string Run::identity() const {
  return std::to_string(nonce) + ' ' + started() + ' ' + host + ' ' + game + ' ' + command;
}

Run start_run(std::string build, std::string command, std::string rules) {
  std::random_device random;
  return {.build = std::move(build),
          .command = std::move(command),
          .host = host_name(),
          .started_unix_seconds = std::time(nullptr),
          .nonce = std::uniform_int_distribution<std::uint64_t>()(random),
          .rules = std::move(rules),
          .processor = processor_name()};
}

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "an unknown host";
}

}  // namespace firstmove::storage
