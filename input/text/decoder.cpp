#include "input/text/decoder.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kLargestSample = std::size_t{1} << 16U;

std::string_view whole_lines(std::string_view bytes) {
  return bytes.substr(0, bytes.find_last_of("\r\n") + 1);
}

/// Empty for ASCII, which tells nothing of the charset that the rest of a stream may have.
std::string detected_charset(std::string_view bytes) {
  // ICU gives this confidence to a charset that merely does not forbid the bytes.
  constexpr int kNoEvidence = 10;
  // With no early exit, the compiler takes many bytes at a time.
  signed char least = 1;
  for (const signed char c : bytes) least = std::min(least, c);
  if (least > 0) return {};
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()),
                 &status);
  const UCharsetMatch* const match = ucsdet_detect(detector.getAlias(), &status);
  if (match == nullptr || ucsdet_getConfidence(match, &status) <= kNoEvidence)
    throw InputError("this is binary, or its encoding cannot be told: save it as UTF-8");
  return ucsdet_getName(match, &status);
}

[[noreturn]] void fail_on_charset(std::string_view name) {
  throw InputError(fmt::format("the encoding '{}' is unknown: save it as UTF-8", excerpt(name)));
}

/// Makes every line end an LF. Drops byte order marks, of which joined files have several.
std::string tidied(std::string text, bool after_return) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (!after_return && text.find('\r') == std::string::npos &&
      text.find(kMark) == std::string::npos)
    return text;
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == kMark.front() && text.compare(at, kMark.size(), kMark) == 0) {
      at += kMark.size() - 1;
    } else if (c != '\n' || !after_return) {
      text[size++] = c == '\r' ? '\n' : c;
    }
    after_return = c == '\r';
  }
  text.resize(size);
  return text;
}

}  // namespace

std::string decoded(std::string_view bytes, const std::string& charset) {
  const std::string name = charset.empty() ? detected_charset(bytes) : charset;
  const icu::UnicodeString units(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                                 name.empty() ? "UTF-8" : name.c_str());
  if (units.isBogus() != 0) fail_on_charset(name);
  std::string text;
  units.toUTF8String(text);
  refuse_binary(text);
  return tidied(std::move(text), false);
}

void refuse_binary(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("this is binary, and not text: save it as plain text in UTF-8");
}

bool is_utf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string Decoder::add(std::string_view bytes, bool last) {
  std::string text;
  if (converter_) {
    text = convert(bytes, last);
  } else {
    held_ += bytes;
    std::string_view lines = last ? std::string_view(held_) : whole_lines(held_);
    if (lines.empty() && held_.size() >= kLargestSample) lines = held_;
    std::string name = declared_ == nullptr ? "" : declared_(lines);
    if (name.empty()) name = detected_charset(lines);
    if (name.empty()) {
      text = lines;
      held_.erase(0, lines.size());
    } else {
      UErrorCode status = U_ZERO_ERROR;
      converter_ = {ucnv_open(name.c_str(), &status), ucnv_close};
      if (!converter_) fail_on_charset(name);
      text = convert(std::exchange(held_, {}), last);
    }
  }
  if (text.empty()) return text;
  const bool after_return = std::exchange(after_return_, text.back() == '\r');
  return tidied(std::move(text), after_return);
}

std::string Decoder::convert(std::string_view bytes, bool last) {
  // A byte gives at most two units, and so does each of the few that the converter kept back.
  constexpr std::size_t kKeptBack = 32;
  std::u16string units(2 * (bytes.size() + kKeptBack), u'\0');
  char16_t* end = units.data();
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, units.data() + units.size(), &source,
                 source + bytes.size(), nullptr, static_cast<UBool>(last), &status);
  if (U_FAILURE(status) != 0)
    throw InputError(fmt::format("the text cannot be decoded ({})", u_errorName(status)));
  std::string text;
  icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
      .toUTF8String(text);
  return text;
}

}  // namespace firstmove::input
