// A book: one game's facts in one read-only file. docs/books.md describes the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/mapped_file.h"
#include "solver/core/fact.h"
#include "storage/books/prefix_code.h"

namespace firstmove::storage {

/// The bytes of a book. The facts must be of distinct, folded positions, and only their bounds and
/// moves are kept. `note` is one line for people, on how the book was made.
std::string encode_book(std::string_view game, std::string_view note, std::vector<Fact> facts);

/// Threads may share it.
class Book {
 public:
  /// Checks the whole file. Throws InputError, which names the file and the cause.
  explicit Book(const std::filesystem::path& path, io::CommandFiles* files = nullptr);

  /// The game's name.
  [[nodiscard]] std::string_view game() const { return game_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Of a folded position. The key is the whole position, so no other can pass for it.
  [[nodiscard]] std::optional<Fact> find(const Position& position) const;
  /// In the order of their positions' bytes.
  [[nodiscard]] std::vector<Fact> facts() const;

 private:
  void read_index(std::string_view body);
  [[nodiscard]] std::size_t blocks() const;
  /// Reads the bytes of a key that follow the `shared` ones.
  void read_key(BitReader& in, std::size_t shared, std::string& key) const;
  /// Reads a block's first key, and returns the reader that stands after it.
  BitReader open_block(std::size_t block, std::string& key) const;
  /// Gives `visit` each fact of a block, until it returns false.
  void read_block(std::size_t block, const auto& visit) const;

  io::MappedFile file_;
  std::string_view game_;
  std::size_t size_ = 0;
  /// One for each field of an entry.
  std::vector<PrefixCode> codes_;
  /// Where each block begins within `entries_`, in bits. Each of these numbers has `start_bits_`.
  std::string_view starts_;
  unsigned start_bits_ = 0;
  std::string_view entries_;
};

}  // namespace firstmove::storage
