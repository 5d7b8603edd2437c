// Reads the numbers that a certificate consists of. Nothing in a file is trusted.
#pragma once

#include <cstddef>
#include <cstdint>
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

/// A block would take more work to check than the format allows for its size.
class TooMuchWork : public Fault {
 public:
  TooMuchWork() : Fault("a block takes more work to check than the format allows for its size") {}
};

/// It also counts the work of checking its bytes, as docs/certificate-format.md defines it.
class Reader {
 public:
  explicit Reader(std::string_view bytes, std::uint64_t work_limit = UINT64_MAX)
      : bytes_(bytes), work_limit_(work_limit) {
    constexpr std::uint64_t kWorkOfAByte = 16;
    spend(kWorkOfAByte * bytes.size());
  }

  void spend(std::uint64_t work) {
    spent_ += work;
    if (spent_ > work_limit_) throw TooMuchWork();
  }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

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
  std::uint64_t work_limit_;
  std::uint64_t spent_ = 0;
};

}  // namespace firstmove::checker
