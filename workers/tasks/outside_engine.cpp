#include "workers/tasks/outside_engine.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <system_error>

#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

constexpr double kSecondsToStart = 10;
constexpr double kSecondsToMove = 600;
constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

/// "j10 k11 k9" is "black JJ\nwhite KKKI\n".
std::string game_commands(std::string_view moves) {
  std::istringstream words{std::string(moves)};
  std::string commands;
  int stone = 0;
  for (std::string word; words >> word; ++stone) {
    if (stone == 0 || stone % 2 == 1)
      commands += (stone + 1) / 2 % 2 == 0 ? "\nblack " : "\nwhite ";
    commands += static_cast<char>(word[0] - 'a' + 'A');
    commands += static_cast<char>('A' + std::stoi(word.substr(1)) - 1);
  }
  return commands + '\n';
}

/// "KKKI" is "k11 k9". One stone may be written twice. What is no turn comes back as it is.
std::string turn_text(std::string letters) {
  letters.erase(letters.find_last_not_of(" \r") + 1);
  if (letters.size() == 4 && letters.substr(0, 2) == letters.substr(2)) letters.resize(2);
  if (letters.size() % 2 != 0 ||
      letters.find_first_not_of("ABCDEFGHIJKLMNOPQRS") != std::string::npos) {
    return letters;
  }
  std::string text;
  for (std::size_t at = 0; at < letters.size(); at += 2) {
    text += at == 0 ? "" : " ";
    text += static_cast<char>(letters[at] - 'A' + 'a') + std::to_string(letters[at + 1] - 'A' + 1);
  }
  return text;
}

/// A socket, unlike a pipe, can be written to a program that has ended without raising a signal.
std::array<int, 2> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw SystemError("cannot talk to an engine: " + std::generic_category().message(errno));
  }
  return ends;
}

}  // namespace

OutsideEngine::OutsideEngine(const std::string& path, int depth, StopToken stop)
    : OutsideEngine(path, depth, stop, socket_pair()) {}

OutsideEngine::OutsideEngine(const std::string& path, int depth, StopToken stop,
                             std::array<int, 2> ends)
    : stop_(stop), socket_(ends[0], path) {
  std::optional<io::Descriptor> far_end(std::in_place, ends[1], path);
  const std::filesystem::path program = std::filesystem::absolute(path);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, program.parent_path().c_str());
  // In a process group of its own, Ctrl-C does not make it lose, and its children end with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = program.string();
  const std::array<char*, 2> arguments{name.data(), nullptr};
  const int error =
      posix_spawn(&process_, name.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  far_end.reset();
  if (error != 0) {
    throw InputError("cannot start the engine '" + path +
                     "': " + std::generic_category().message(error));
  }
  say("name\n");
  if (!await("name ", kSecondsToStart) && !stop_.requested()) {
    end();
    throw InputError(
        "the engine '" + path +
        "' ended, or is silent, instead of answering `name` as the ConnectMore protocol asks");
  }
  if (depth != 0) say("depth " + std::to_string(depth) + "\n");
  say("vcf\n");
}

OutsideEngine::~OutsideEngine() { end(); }

void OutsideEngine::end() const {
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

std::optional<std::string> OutsideEngine::answer(std::string_view moves) {
  say("new xxx" + game_commands(moves) + "next\n");
  const std::optional<std::string> letters = await("move ", kSecondsToMove);
  if (!letters) return std::nullopt;
  return turn_text(*letters);
}

/// A program that does not listen will not answer either, and is noticed then.
void OutsideEngine::say(std::string_view text) const {
  send(socket_.number(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<std::string> OutsideEngine::await(std::string_view prefix, double seconds) {
  constexpr int kPatienceMs = 10;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!stop_.requested() && std::chrono::steady_clock::now() < deadline) {
    if (const std::size_t end = unread_.find('\n'); end != std::string::npos) {
      const std::string line = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      if (line.starts_with(prefix)) return line.substr(prefix.size());
      continue;
    }
    if (unread_.size() > kLongestLine) unread_.clear();
    pollfd wanted{socket_.number(), POLLIN, 0};
    if (poll(&wanted, 1, kPatienceMs) <= 0) continue;
    std::array<char, 4096> bytes{};
    const ssize_t size = read(socket_.number(), bytes.data(), bytes.size());
    if (size <= 0) break;
    unread_.append(bytes.data(), static_cast<std::size_t>(size));
  }
  return std::nullopt;
}

}  // namespace firstmove::workers
