// Turns bytes into UTF-8 with ICU. text.h has the same for a whole file.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace firstmove::input {

/// Gives the charset that a file's own text declares, or an empty name.
using DeclaredCharset = std::string (*)(std::string_view bytes);

/// Decodes a stream that arrives in pieces of any size, as `decoded` does a whole file.
class Decoder {
 public:
  /// Without a declaration, ICU detects the charset.
  explicit Decoder(DeclaredCharset declared = nullptr) : declared_(declared) {}

  /// Returns the text that the bytes complete. Every whole line comes out at once. Throws
  /// InputError if the charset is unknown or cannot be detected.
  std::string add(std::string_view bytes, bool last);

 private:
  std::string convert(std::string_view bytes, bool last);

  DeclaredCharset declared_;
  /// Null until the charset is known. Till then, `held_` has the line that is not yet whole.
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_{nullptr, nullptr};
  std::string held_;
  /// Whether the last piece ended in CR, which an LF in the next piece belongs to.
  bool after_return_ = false;
};

}  // namespace firstmove::input
