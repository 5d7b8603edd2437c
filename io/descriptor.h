// Owns the descriptor of an open file, folder, pipe or socket.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace firstmove::io {

inline constexpr std::string_view kAfterFullDisk =
    "Nothing stored is lost: make room, and the same command goes on";

/// Any fault is a SystemError that names the file.
class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags);
  /// Takes over one that is open. `name` is for messages.
  Descriptor(int number, std::filesystem::path name) : path_(std::move(name)), number_(number) {}
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] std::size_t size() const;
  /// Fewer, if the file ends before.
  [[nodiscard]] std::string read(std::size_t offset, std::size_t size) const;
  void append(std::string_view bytes) const;
  void sync() const;
  /// Takes an `flock`, if nobody has it. Nothing, if the file system has no such locks.
  [[nodiscard]] std::optional<bool> try_lock() const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int number_;
};

/// Fills each closed standard descriptor, so that no file takes its number and receives text meant
/// for the terminal. Reads and writes on such a descriptor still fail.
void reserve_standard_streams();

}  // namespace firstmove::io
