// A Connect6 program in a process of its own, which speaks the ConnectMore protocol.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "io/descriptor.h"
#include "solver/core/stop_token.h"

namespace firstmove::workers {

class OutsideEngine {
 public:
  /// Starts the program in its own folder, where such programs look for their data. A depth of zero
  /// leaves its own. Throws InputError if it does not start, or does not give its name.
  OutsideEngine(const std::string& path, int depth, StopToken stop);
  ~OutsideEngine();
  OutsideEngine(const OutsideEngine&) = delete;
  OutsideEngine& operator=(const OutsideEngine&) = delete;

  /// Its turn after `moves`, both in our notation. It need not be legal. There is none if the
  /// program has ended, or stays silent for ten minutes, or the stop flag is set.
  std::optional<std::string> answer(std::string_view moves);

 private:
  OutsideEngine(const std::string& path, int depth, StopToken stop, std::array<int, 2> ends);

  void say(std::string_view text) const;
  /// What follows `prefix` on the first line that has it.
  std::optional<std::string> await(std::string_view prefix, double seconds);
  void end() const;

  StopToken stop_;
  io::Descriptor socket_;
  pid_t process_ = 0;
  std::string unread_;
};

}  // namespace firstmove::workers
