// Where a command's results go, and in which format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "cli/frame/options.h"
#include "report/formats/sheet.h"

namespace firstmove::cli {

/// The first is the command's default.
std::vector<report::Format> formats_of(Command command);

/// Whether a command that has pictures can draw this answer.
enum class Pictures : std::uint8_t { refused, allowed };

/// Throws InputError if the file that an option names could not be written.
void check_writable(std::string_view option, const std::filesystem::path& path);

/// Makes a file only at the first write, so that a command that fails leaves an old one alone.
class Output {
 public:
  /// Throws InputError now if the format is unknown, or the file could not be written later.
  explicit Output(const Options& options, Pictures pictures = Pictures::allowed);
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  [[nodiscard]] report::Style style() const { return style_; }
  [[nodiscard]] bool is_prose() const {
    return style_.format == report::Format::text || style_.format == report::Format::md;
  }
  [[nodiscard]] bool is_terminal() const { return terminal_; }

  /// Whole lines, unbuffered. Throws SystemError.
  void write(std::string_view text);
  void write(const report::Sheet& sheet);

 private:
  std::optional<std::filesystem::path> path_;
  bool trusting_;
  bool first_ = true;
  int file_ = -1;
  bool terminal_ = false;
  report::Style style_;
};

/// On request, and unasked where people read about a game whose main lines are short.
bool wants_main_line(const Game& game, const Options& options, const Output& output);

/// One line on standard error.
void remark(std::string_view sentence);

}  // namespace firstmove::cli
