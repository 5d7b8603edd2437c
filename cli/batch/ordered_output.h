// Writes text in order although some of it comes late. What must wait goes to a temporary file, so
// memory stays bounded.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/descriptor.h"
#include "io/output_file.h"

namespace firstmove::cli {

class OrderedOutput {
 public:
  explicit OrderedOutput(io::OutputFile& file) : file_(&file) {}

  [[nodiscard]] io::OutputFile& file() const { return *file_; }
  /// The caller appends its next text here.
  [[nodiscard]] std::string& tail() { return memory_; }
  /// Keeps a place at the end for text that comes later, under a number that no other place has.
  void reserve(std::size_t place);
  void fill(std::size_t place, std::string_view text);

  [[nodiscard]] std::size_t unsealed() const { return log_size() - sealed_; }
  /// Lets the text so far be written.
  void seal();
  /// Writes the sealed text, up to the first place that is not filled. Throws SystemError.
  void write_sealed();

 private:
  /// All text is appended to one log, in the order of its arrival. A piece is a range of that log.
  struct Piece {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::size_t log_size() const { return memory_begin_ + memory_.size(); }
  /// Makes a piece of what was appended to the tail.
  void cut();
  void write(Piece piece);
  /// Takes the log up to `cut_` out of memory.
  void spill();

  io::OutputFile* file_;
  /// In the order of the output. A place that is not filled ends beyond any log.
  std::deque<Piece> pieces_;
  std::unordered_map<std::size_t, Piece*> places_;
  /// The log from `memory_begin_` on. The temporary file has the part from `spilled_begin_` to
  /// there.
  std::string memory_;
  std::size_t memory_begin_ = 0;
  std::unique_ptr<io::Descriptor> spilled_;
  std::size_t spilled_begin_ = 0;
  std::size_t cut_ = 0;
  std::size_t sealed_ = 0;
};

}  // namespace firstmove::cli
