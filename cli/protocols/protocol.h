// The engine protocols, and what they need of the solver.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/verdict.h"
#include "solver/opponent.h"

namespace firstmove::cli {

/// The longest game that an engine keeps.
inline constexpr std::size_t kMostMoves = 10000;

class EngineBackend {
 public:
  struct Request {
    Line line;
    bool all_moves = false;
    std::optional<double> seconds{};
    Precision precision = Precision::value;
  };

  virtual ~EngineBackend() = default;

  /// Searches until the position is solved, the time is up or the user interrupts, and returns what
  /// is proven.
  virtual analysis::Verdict judge(const Game& game, const Request& request) = 0;
  /// The engine's move, by `choose_move` at its rate of errors.
  virtual Choice choose(const Game& game, const Position& position, double seconds) = 0;
  /// Whether that rate is above zero.
  [[nodiscard]] virtual bool errs() const = 0;
  /// The bytes of a file that a command names. Throws InputError.
  virtual std::string read_file(const std::string& path) = 0;
};

/// The engine's side of a dialogue with a GUI.
class Protocol {
 public:
  virtual ~Protocol() = default;

  /// Answers one command with whole lines, or with nothing. A bad command gets an error and changes
  /// nothing.
  virtual std::string reply(std::string_view line) = 0;

  [[nodiscard]] bool ended() const { return ended_; }

 protected:
  /// A GUI may place stones out of turn, so its game is kept as a board.
  struct State {
    Diagram board;
    Side next = Side::first;
  };

  void end() { ended_ = true; }

 private:
  bool ended_ = false;
};

/// `seconds` limits each command. If it is not given, only the commands that choose a move have a
/// limit.
std::unique_ptr<Protocol> make_htp(const std::string& game, EngineBackend& backend,
                                   std::optional<double> seconds);

/// For any game. `seconds` is as for HTP.
std::unique_ptr<Protocol> make_gtp(const Game& game, EngineBackend& backend,
                                   std::optional<double> seconds);

/// The game must have heuristic players. `seconds` is the time of a turn at the default depth.
std::unique_ptr<Protocol> make_connect_more(const Game& game, EngineBackend& backend,
                                            std::optional<double> seconds);

}  // namespace firstmove::cli
