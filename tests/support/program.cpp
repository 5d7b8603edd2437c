#include "tests/support/program.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <map>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

namespace firstmove::testing {
namespace {

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string status = read_file(entry.path() / "status");
    const std::string name = entry.path().filename();
    if (status.find("\nPPid:\t" + std::to_string(parent) + "\n") != std::string::npos &&
        name.find_first_not_of("0123456789") == std::string::npos) {
      children.push_back(std::stoi(name));
    }
  }
  return children;
}

}  // namespace

std::vector<nlohmann::json> Outcome::json_lines() const {
  std::vector<nlohmann::json> objects;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

Program::Program(const std::filesystem::path& folder, const Words& arguments, int ranks,
                 const Words& wrapper) {
  Words words;
  if (ranks > 0) {
    words = {
        FIRSTMOVE_MPIRUN,     "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n",
        std::to_string(ranks)};
  }
  words = words + wrapper + Words{FIRSTMOVE_PROGRAM} + arguments;
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  input_ = ends[1];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, 1, (logs_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (logs_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int error =
      posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
}

Program::~Program() {
  if (process_ < 0) return;
  kill_all();
  close(input_);
  waitpid(process_, nullptr, 0);
}

void Program::type(std::string_view text) const {
  if (std::cmp_not_equal(write(input_, text.data(), text.size()), text.size())) {
    throw std::runtime_error("the program did not take its input");
  }
}

void Program::signal(int number) const { kill(process_, number); }

pid_t Program::rank(int number) const {
  const std::string sign = "OMPI_COMM_WORLD_RANK=" + std::to_string(number) + '\0';
  for (const pid_t child : children_of(process_)) {
    if (read_file("/proc/" + std::to_string(child) + "/environ").find(sign) != std::string::npos)
      return child;
  }
  return 0;
}

void Program::kill_all() const {
  for (const pid_t child : children_of(process_)) kill(child, SIGKILL);
  signal(SIGKILL);
}

Outcome Program::finish() {
  close(input_);
  int status = 0;
  waitpid(std::exchange(process_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Outcome run(const Scratch& folder, const Words& arguments, std::string_view input, int ranks) {
  Program program(folder.path(), arguments, ranks);
  if (!input.empty()) program.type(input);
  return program.finish();
}

int facts_in(const Scratch& folder) {
  const Outcome outcome = run(folder, {"db", "stats", "--json"});
  return outcome.code == 0 ? outcome.json()["facts"].get<int>() : 0;
}

void wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("waited in vain");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

nlohmann::json results_known_by(const nlohmann::json& answer, std::string_view basis) {
  EXPECT_EQ(answer.value("known_by", ""), basis);
  nlohmann::json results = answer.value("results", nlohmann::json());
  for (nlohmann::json& result : results) {
    if (!result.contains("known_by")) continue;
    EXPECT_EQ(result["known_by"].get<std::string>(), basis) << result;
    result.erase("known_by");
  }
  return results;
}

std::string symbols_of(const nlohmann::json& row) {
  const std::map<std::string, std::string> symbols{
      {"first", "X"}, {"draw", "="}, {"second", "O"}, {"unknown", "?"}};
  std::string text;
  for (const auto& result : row["results"]) {
    text += (text.empty() ? "" : " ") + symbols.at(result["winner"]);
  }
  return text;
}

}  // namespace firstmove::testing
