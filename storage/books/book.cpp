#include "storage/books/book.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "proto/seal.h"

namespace firstmove::storage {
namespace {

using Symbol = PrefixCode::Symbol;

constexpr std::string_view kMagic = "firstmove book ";
constexpr std::string_view kVersion = "1";
/// A look-up reads one block from its start.
constexpr std::size_t kBlockEntries = 16;
constexpr std::size_t kLongestKey = 4096;

/// The fields of an entry, each of which has a code of its own. A key's bytes differ by their place
/// on the board, so each place has its own code too, and the last code serves the rest.
constexpr std::size_t kKeyLength = 0;
constexpr std::size_t kSharedBytes = 1;
constexpr std::size_t kLowerBound = 2;
constexpr std::size_t kWidth = 3;
constexpr std::size_t kMove = 4;
constexpr std::size_t kFirstKeyByte = 5;
constexpr std::size_t kFields = kFirstKeyByte + 32;

std::size_t field_of_byte(std::size_t at) { return std::min(kFirstKeyByte + at, kFields - 1); }

/// Calls `emit` with each field and its symbol, for one of the sorted facts.
void spell(const std::vector<Fact>& facts, std::size_t number, const auto& emit) {
  const Fact& fact = facts[number];
  const std::string& key = fact.position.bytes;
  std::size_t shared = 0;
  if (number % kBlockEntries != 0)
    shared = std::ranges::mismatch(key, facts[number - 1].position.bytes).in1 - key.begin();
  emit(kKeyLength, key.size());
  emit(kSharedBytes, shared);
  for (std::size_t at = shared; at < key.size(); ++at)
    emit(field_of_byte(at), static_cast<unsigned char>(key[at]));
  emit(kLowerBound, fact.bounds.lo.value() - kLowestScore.value());
  emit(kWidth, fact.bounds.hi.value() - fact.bounds.lo.value());
  emit(kMove, fact.move ? static_cast<Symbol>(*fact.move) + 1 : 0);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

std::string encode_book(std::string_view game, std::string_view note, std::vector<Fact> facts) {
  std::ranges::sort(facts, {},
                    [](const Fact& fact) -> const std::string& { return fact.position.bytes; });
  std::array<PrefixCode::Counts, kFields> counts;
  for (std::size_t number = 0; number < facts.size(); ++number)
    spell(facts, number, [&](std::size_t field, Symbol symbol) { ++counts.at(field)[symbol]; });

  BitWriter index;
  index.put_number(facts.size());
  std::vector<PrefixCode> codes;
  codes.reserve(kFields);
  for (const PrefixCode::Counts& each : counts) codes.emplace_back(each).describe(index);
  BitWriter entries;
  for (std::size_t number = 0, start = 0; number < facts.size(); ++number) {
    if (number % kBlockEntries == 0)
      index.put_number(entries.size() - std::exchange(start, entries.size()));
    spell(facts, number,
          [&](std::size_t field, Symbol symbol) { codes[field].put(symbol, entries); });
  }
  const std::string body =
      fmt::format("{}{}\n{}\n{}\n", kMagic, kVersion, game, note) + index.bytes() + entries.bytes();
  return body + proto::seal_of(body);
}

Book::Book(const std::filesystem::path& path, io::CommandFiles* files) : file_(path, files) {
  const std::string_view bytes = file_.bytes();
  if (!bytes.starts_with(kMagic))
    throw InputError(fmt::format("'{}' is not a book; `firstmove book` makes one", path.string()));
  std::string_view body = bytes.substr(0, bytes.size() - proto::kSealBytes);
  const bool whole = proto::seal_of(body) == bytes.substr(body.size());
  const std::string_view version = take_line(body).substr(whole ? kMagic.size() : 0);
  try {
    if (!whole) throw InputError("its checksum does not match");
    if (version == kVersion) {
      game_ = take_line(body);
      take_line(body);
      read_index(body);
      return;
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("the book '{}' is damaged: {}", path.string(), error.what()));
  }
  throw InputError(fmt::format("the book '{}' has format {}, and this release reads only format {}",
                               path.string(), version, kVersion));
}

void Book::read_index(std::string_view body) {
  BitReader index(body);
  size_ = index.get_number();
  while (codes_.size() < kFields) codes_.emplace_back(index);
  for (std::size_t first = 0, start = 0; first < size_; first += kBlockEntries) {
    start += index.get_number();
    blocks_.push_back({{}, start});
  }
  entries_ = index.rest();
  for (Block& block : blocks_) {
    BitReader in(entries_, block.start);
    Fact first;
    read_entry(in, first);
    block.first_key = std::move(first.position.bytes);
  }
}

void Book::read_entry(BitReader& in, Fact& fact) const {
  std::string& key = fact.position.bytes;
  key.resize(std::min<Symbol>(codes_[kKeyLength].get(in), kLongestKey));
  for (std::size_t at = codes_[kSharedBytes].get(in); at < key.size(); ++at)
    key[at] = static_cast<char>(codes_[field_of_byte(at)].get(in));
  const auto byte = [&](std::size_t field) {
    return static_cast<std::uint8_t>(codes_[field].get(in));
  };
  fact.bounds.lo = Score{kLowestScore.value() + byte(kLowerBound)};
  fact.bounds.hi = Score{fact.bounds.lo.value() + byte(kWidth)};
  const Symbol move = codes_[kMove].get(in);
  fact.move = move == 0 ? std::nullopt : std::optional(static_cast<Move>(move - 1));
}

std::size_t Book::entries_in(std::size_t block) const {
  return std::min(kBlockEntries, size_ - (block * kBlockEntries));
}

std::optional<Fact> Book::find(const Position& position) const {
  const auto after = std::ranges::upper_bound(blocks_, position.bytes, {}, &Block::first_key);
  if (after == blocks_.begin()) return std::nullopt;
  const std::size_t block = after - blocks_.begin() - 1;
  BitReader in(entries_, blocks_[block].start);
  Fact fact;
  for (std::size_t left = entries_in(block); left > 0; --left) {
    read_entry(in, fact);
    const int order = fact.position.bytes.compare(position.bytes);
    if (order == 0) return fact;
    if (order > 0) break;
  }
  return std::nullopt;
}

std::vector<Fact> Book::facts() const {
  std::vector<Fact> all;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    BitReader in(entries_, blocks_[block].start);
    Fact fact;
    for (std::size_t left = entries_in(block); left > 0; --left) {
      read_entry(in, fact);
      all.push_back(fact);
    }
  }
  return all;
}

}  // namespace firstmove::storage
