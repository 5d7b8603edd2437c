// Where a command's results go, and in which formats.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/groups.h"
#include "io/command_files.h"
#include "report/formats/sheet.h"

namespace firstmove::cli {

/// Whether a command that has pictures can draw this answer.
enum class Pictures : std::uint8_t { refused, allowed };

/// The format that the options ask for, or else the one that the file's extension names. Throws
/// InputError if the command does not have it.
report::Format format_for(const OutputOptions& options, const std::filesystem::path& file,
                          Pictures pictures);

void mention_unknown_extension(const OutputOptions& options, const std::filesystem::path& file);

/// One file or stream of results.
struct Destination {
  io::OutputFile* file;
  report::Style style;
  bool terminal = false;

  [[nodiscard]] bool is_prose() const {
    return style.format == report::Format::text || style.format == report::Format::md;
  }
};

/// A command has one destination, and a task of a job may have several. Their files take the place
/// of the old ones when the command returns.
class Output {
 public:
  /// Throws InputError now if a format is unknown, or a file is an input or cannot be written.
  Output(const OutputOptions& options, io::CommandFiles& files, Pictures pictures);

  [[nodiscard]] std::span<const Destination> destinations() const { return destinations_; }
  /// Whether any destination is for people to read.
  [[nodiscard]] bool is_prose() const;

  /// Writes one result to each destination. `text_in` gives its whole lines in a style. Throws
  /// SystemError.
  void write(const std::invocable<report::Style> auto& text_in) const {
    for (const Destination& each : destinations_) each.file->write(text_in(each.style));
  }
  void write(const report::Sheet& sheet) const;

  /// For the commands that cannot be tasks, and so have one destination.
  [[nodiscard]] report::Style style() const { return destinations_.front().style; }
  void write(std::string_view text) const { destinations_.front().file->write(text); }

 private:
  std::vector<Destination> destinations_;
};

/// On request, and unasked where people read about a game whose main lines are short.
bool wants_main_line(const Game& game, const AnswerOptions& answer, const Output& output);

/// One line on standard error. It may quote anyone's text.
void remark(std::string_view sentence);

}  // namespace firstmove::cli
