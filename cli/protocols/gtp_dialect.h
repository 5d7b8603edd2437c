// What the dialects of the Go Text Protocol share: the form of commands and replies, and the
// commands about the engine itself.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "cli/protocols/protocol.h"

namespace firstmove::cli {

class GtpDialect : public Protocol {
 public:
  std::string reply(std::string_view line) final;

 protected:
  /// A command's arguments, in lower case.
  using Words = std::span<const std::string_view>;

  struct Signature {
    std::string_view name;
    std::string_view usage{};
    /// Of arguments.
    std::size_t least = 0;
    std::size_t most = 0;
  };

  static constexpr double kSecondsToMove = 10;

  GtpDialect();

  /// `run` gives the reply, or throws InputError.
  template <class Dialect>
  void add(Signature signature, std::string (Dialect::*run)(Words)) {
    commands_.push_back({signature, std::bind_front(run, static_cast<Dialect*>(this))});
  }
  void add_fixed(Signature signature, std::string_view answer);

  /// The arguments of the command that is being answered, with their capitals.
  [[nodiscard]] std::vector<std::string_view> as_typed(Words words) const;

  /// Throws InputError.
  static Side side_named(std::string_view word);
  /// Lines of text without the empty ones, which would end a reply.
  static std::string as_reply(std::string_view lines);

 private:
  struct Command {
    Signature signature;
    std::function<std::string(Words)> run;
  };

  [[nodiscard]] const Command* find(std::string_view name) const;
  std::string known_command(Words words);
  std::string list_commands(Words words);
  std::string quit(Words words);

  std::vector<Command> commands_;
  std::string typed_;
};

}  // namespace firstmove::cli
