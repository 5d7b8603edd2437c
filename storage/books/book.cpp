#include "storage/books/book.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "proto/seal.h"

namespace firstmove::storage {
namespace {

using Symbol = PrefixCode::Symbol;

constexpr std::string_view kMagic = "firstmove book ";
constexpr std::string_view kVersion = "2";
/// A look-up reads one block from its start.
constexpr std::size_t kBlockEntries = 64;
constexpr std::size_t kLongestKey = 4096;
constexpr unsigned kBitsOfWidth = 6;

/// The fields of an entry, each of which has a code of its own. A key's bytes differ by their place
/// on the board, so each place has its own code too, and the last code serves the rest.
constexpr std::size_t kStep = 0;
constexpr std::size_t kKeyLength = 1;
constexpr std::size_t kSharedBytes = 2;
constexpr std::size_t kResult = 3;
constexpr std::size_t kFirstKeyByte = 4;
constexpr std::size_t kFields = kFirstKeyByte + 32;

std::size_t field_of_byte(std::size_t at) { return std::min(kFirstKeyByte + at, kFields - 1); }

/// The number of first bytes that a key shares with the one before it in its block.
std::size_t shared_bytes(const std::vector<Fact>& facts, std::size_t number) {
  if (number % kBlockEntries == 0) return 0;
  const std::string& key = facts[number].position.bytes;
  return std::ranges::mismatch(key, facts[number - 1].position.bytes).in1 - key.begin();
}

/// The difference from the key before, both read as numbers, or 0 if that is not small. Where a
/// book has most positions of some plies, a few differences occur again and again.
Symbol step_to(const std::vector<Fact>& facts, std::size_t number) {
  if (number % kBlockEntries == 0) return 0;
  const std::string& key = facts[number].position.bytes;
  const std::string& before = facts[number - 1].position.bytes;
  const std::size_t shared = shared_bytes(facts, number);
  if (key.size() != before.size() || key.size() - shared >= sizeof(Symbol)) return 0;
  Symbol step = 0;
  for (std::size_t at = shared; at < key.size(); ++at) {
    step =
        (step << 8U) + static_cast<unsigned char>(key[at]) - static_cast<unsigned char>(before[at]);
  }
  return step;
}

void add_step(std::string& key, Symbol step) {
  for (auto byte = key.rbegin(); step != 0 && byte != key.rend(); ++byte, step >>= 8U) {
    step += static_cast<unsigned char>(*byte);
    *byte = static_cast<char>(step);
  }
}

/// The steps that occur often enough to be worth a place in the code.
std::unordered_set<Symbol> common_steps(const std::vector<Fact>& facts) {
  constexpr std::size_t kOften = 16;
  std::unordered_map<Symbol, std::size_t> counts;
  std::unordered_set<Symbol> common;
  for (std::size_t number = 0; number < facts.size(); ++number) {
    const Symbol step = step_to(facts, number);
    if (step != 0 && ++counts[step] == kOften) common.insert(step);
  }
  return common;
}

Symbol result_of(const Fact& fact) {
  const Symbol move = fact.move ? static_cast<Symbol>(*fact.move) + 1 : 0;
  const auto width = static_cast<Symbol>(fact.bounds.hi.value() - fact.bounds.lo.value());
  return move << 16U | width << 8U |
         static_cast<Symbol>(fact.bounds.lo.value() - kLowestScore.value());
}

void set_result(Symbol result, Fact& fact) {
  fact.bounds.lo = Score{kLowestScore.value() + static_cast<std::uint8_t>(result)};
  fact.bounds.hi = Score{fact.bounds.lo.value() + static_cast<std::uint8_t>(result >> 8U)};
  const Symbol move = result >> 16U;
  fact.move = move == 0 ? std::nullopt : std::optional(static_cast<Move>(move - 1));
}

/// Calls `emit` with each field and its symbol, for one of the sorted facts.
void spell(const std::vector<Fact>& facts, std::size_t number,
           const std::unordered_set<Symbol>& steps, const auto& emit) {
  const std::string& key = facts[number].position.bytes;
  const bool first = number % kBlockEntries == 0;
  if (const Symbol step = step_to(facts, number); steps.contains(step)) {
    emit(kStep, step);
  } else {
    const std::size_t shared = shared_bytes(facts, number);
    if (!first) {
      emit(kStep, 0);
      emit(kSharedBytes, shared);
    }
    emit(kKeyLength, key.size());
    for (std::size_t at = shared; at < key.size(); ++at)
      emit(field_of_byte(at), static_cast<unsigned char>(key[at]));
  }
  emit(kResult, result_of(facts[number]));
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
  const std::unordered_set<Symbol> steps = common_steps(facts);
  std::array<PrefixCode::Counts, kFields> counts;
  for (std::size_t number = 0; number < facts.size(); ++number)
    spell(facts, number, steps,
          [&](std::size_t field, Symbol symbol) { ++counts.at(field)[symbol]; });

  BitWriter index;
  index.put_number(facts.size());
  std::vector<PrefixCode> codes;
  codes.reserve(kFields);
  for (const PrefixCode::Counts& each : counts) codes.emplace_back(each).describe(index);
  BitWriter entries;
  std::vector<std::size_t> starts;
  for (std::size_t number = 0; number < facts.size(); ++number) {
    if (number % kBlockEntries == 0) starts.push_back(entries.size());
    spell(facts, number, steps,
          [&](std::size_t field, Symbol symbol) { codes[field].put(symbol, entries); });
  }
  const auto width = static_cast<unsigned>(std::bit_width(entries.size() | 1U));
  index.put(width, kBitsOfWidth);
  BitWriter table;
  for (const std::size_t start : starts) table.put(start, width);
  const std::string body = fmt::format("{}{}\n{}\n{}\n", kMagic, kVersion, game, note) +
                           index.bytes() + table.bytes() + entries.bytes();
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
  start_bits_ = static_cast<unsigned>(index.get(kBitsOfWidth));
  starts_ = index.rest();
  if (start_bits_ == 0 || size_ / kBlockEntries > 8 * starts_.size())
    throw InputError("its index does not fit its size");
  entries_ = starts_.substr(std::min(starts_.size(), ((blocks() * start_bits_) + 7) / 8));
}

std::size_t Book::blocks() const { return (size_ + kBlockEntries - 1) / kBlockEntries; }

void Book::read_key(BitReader& in, std::size_t shared, std::string& key) const {
  key.resize(std::min<Symbol>(codes_[kKeyLength].get(in), kLongestKey));
  for (std::size_t at = shared; at < key.size(); ++at)
    key[at] = static_cast<char>(codes_[field_of_byte(at)].get(in));
}

BitReader Book::open_block(std::size_t block, std::string& key) const {
  BitReader in(entries_, BitReader(starts_, block * start_bits_).get(start_bits_));
  read_key(in, 0, key);
  return in;
}

void Book::read_block(std::size_t block, const auto& visit) const {
  Fact fact;
  std::string& key = fact.position.bytes;
  BitReader in = open_block(block, key);
  for (std::size_t left = std::min(kBlockEntries, size_ - (block * kBlockEntries));;) {
    set_result(codes_[kResult].get(in), fact);
    if (!visit(fact) || --left == 0) return;
    if (const Symbol step = codes_[kStep].get(in); step != 0) {
      add_step(key, step);
    } else {
      read_key(in, codes_[kSharedBytes].get(in), key);
    }
  }
}

std::optional<Fact> Book::find(const Position& position) const {
  std::string first_key;
  // The blocks from `after` on begin with a later key.
  std::size_t after = 0;
  for (std::size_t end = blocks(); after < end;) {
    const std::size_t middle = std::midpoint(after, end);
    open_block(middle, first_key);
    if (first_key <= position.bytes) {
      after = middle + 1;
    } else {
      end = middle;
    }
  }
  std::optional<Fact> found;
  if (after == 0) return found;
  read_block(after - 1, [&](const Fact& fact) {
    const int order = fact.position.bytes.compare(position.bytes);
    if (order == 0) found = fact;
    return order < 0;
  });
  return found;
}

std::vector<Fact> Book::facts() const {
  std::vector<Fact> all;
  for (std::size_t block = 0; block < blocks(); ++block) {
    read_block(block, [&](const Fact& fact) {
      all.push_back(fact);
      return true;
    });
  }
  return all;
}

}  // namespace firstmove::storage
