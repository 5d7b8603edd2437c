// Streams of bits, with the high bit of each byte first.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "solver/core/error.h"

namespace firstmove::storage {

class BitWriter {
 public:
  /// The low `count` bits, the highest first.
  void put(std::uint64_t bits, unsigned count) {
    for (; count-- > 0; ++size_) {
      if (size_ % 8 == 0) bytes_ += '\0';
      bytes_.back() = static_cast<char>(static_cast<unsigned char>(bytes_.back()) |
                                        ((bits >> count) & 1U) << (7 - (size_ % 8)));
    }
  }

  /// Elias's gamma code of `number + 1`: as many zeros as follow its leading one, and then itself.
  void put_number(std::uint64_t number) {
    const auto width = static_cast<unsigned>(std::bit_width(number + 1));
    put(0, width - 1);
    put(number + 1, width);
  }

  /// In bits.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// The last byte is filled with zeros.
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  std::size_t size_ = 0;
};

/// Throws InputError at the end of the bytes.
class BitReader {
 public:
  /// `at` counts bits.
  explicit BitReader(std::string_view bytes, std::size_t at = 0) : bytes_(bytes), at_(at) {}

  unsigned bit() {
    if (at_ / 8 >= bytes_.size()) throw InputError("its data ends too soon");
    const unsigned byte = static_cast<unsigned char>(bytes_[at_ / 8]);
    return (byte >> (7 - (at_++ % 8))) & 1U;
  }

  std::uint64_t get(unsigned count) {
    std::uint64_t bits = 0;
    while (count-- > 0) bits = bits << 1U | bit();
    return bits;
  }

  std::uint64_t get_number() {
    unsigned zeros = 0;
    while (bit() == 0) {
      if (++zeros == 64) throw InputError("it has a number that is too large");
    }
    return (std::uint64_t{1} << zeros | get(zeros)) - 1;
  }

  /// The bytes after the one that is being read.
  [[nodiscard]] std::string_view rest() const { return bytes_.substr((at_ + 7) / 8); }

 private:
  std::string_view bytes_;
  std::size_t at_;
};

}  // namespace firstmove::storage
