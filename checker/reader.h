// Reads the numbers that a certificate consists of. Nothing in a file is trusted.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace firstmove::checker {

/// Something wrong with a certificate.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Fault(otherwise);
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool ended() const { return bytes_.empty(); }

  std::string_view bytes(std::size_t count) {
    require(count <= bytes_.size(), "the contents end too soon");
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  /// Seven bits a byte, the low ones first. The top bit of a byte says that another follows.
  int number(int least, int most, const char* what) {
    int value = 0;
    for (int shift = 0; shift < 28; shift += 7) {
      const int byte = static_cast<unsigned char>(bytes(1)[0]);
      value += (byte % 128) << shift;
      if (byte >= 128) continue;
      if (value >= least && value <= most) return value;
      break;
    }
    throw Fault(std::string(what) + " is out of range");
  }

 private:
  std::string_view bytes_;
};

}  // namespace firstmove::checker
