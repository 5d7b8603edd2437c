#include "input/records/sgf_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "input/records/record.h"
#include "input/text/text.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kLongestName = 32;

/// Whether SGF's own syntax follows the ']' at the cursor. Nothing, if only more text can tell.
std::optional<bool> syntax_follows(const Cursor& cursor) {
  const std::string_view ahead = after_any(cursor.rest.substr(1, Cursor::kLookAhead), kBlanks);
  const auto letters =
      static_cast<std::size_t>(std::ranges::find_if_not(ahead, is_letter) - ahead.begin());
  const std::string_view rest = after_any(ahead.substr(letters), kBlanks);
  if (!rest.empty()) return letters > 0 ? rest.front() == '[' : is_among(";()", rest.front());
  if (cursor.last || cursor.rest.size() > Cursor::kLookAhead) return letters == 0;
  return std::nullopt;
}

/// Whether a value has taken in the next property, as in "name;W[a1". In the wrong charset, a
/// character that is not ASCII may absorb or escape the bracket after it.
bool runs_on(std::string_view value) {
  const std::size_t open = value.find_last_of("[]");
  return open != kNowhere && open > 0 && value[open] == '[' && is_capital(value[open - 1]) &&
         std::ranges::any_of(value, [](char c) { return isascii(c) == 0; });
}

}  // namespace

std::optional<SgfGame> SgfScanner::scan(Cursor& cursor) {
  while (!cursor.rest.empty()) {
    const char c = cursor.rest.front();
    if (state_ == State::value || state_ == State::escape) {
      if (!scan_value(cursor)) return std::nullopt;
    } else if (state_ == State::name && is_letter(c)) {
      cursor.take();
      if (property_.name.size() < kLongestName) property_.name += c;
    } else if (state_ == State::name) {
      end_name();
      if (branch_ && (property_.name == "GM" || property_.name == "FF")) return cut_short();
    } else if (is_among(kBlanks, c)) {
      cursor.take();
    } else if (state_ == State::values && c == '[') {
      cursor.take();
      begin_value();
    } else {
      scan_structure(cursor);
      if (depth_ == 0) return std::move(game_);
    }
  }
  if (!cursor.last) return std::nullopt;
  if (state_ == State::value || state_ == State::escape)
    fail(property_.line, "a '[' is never closed");
  fail(game_.line, "the game has no closing ')': is the file cut short?");
  depth_ = 0;
  return std::move(game_);
}

void SgfScanner::begin_value() {
  keep(sizeof(std::string));
  if (property_.values.empty() || (main_ && game_.error.empty())) property_.values.emplace_back();
  state_ = State::value;
}

/// Reads one character of a value. Returns false if it needs more text.
bool SgfScanner::scan_value(Cursor& cursor) {
  const bool escaped = state_ == State::escape;
  if (!escaped && cursor.rest.front() == ']') {
    // Little Golem does not escape the brackets in a player's name.
    const bool careless = property_.name == "PB" || property_.name == "PW";
    const std::optional<bool> ends = careless ? syntax_follows(cursor) : true;
    if (!ends) return false;
    if (*ends) {
      cursor.take();
      state_ = State::values;
      return true;
    }
  }
  const char c = cursor.take();
  state_ = c == '\\' && !escaped ? State::escape : State::value;
  if (state_ == State::escape || (escaped && c == '\n')) return true;
  keep(1);
  if (main_ && game_.error.empty()) property_.values.back() += c;
  return true;
}

void SgfScanner::scan_structure(Cursor& cursor) {
  if (state_ == State::values) end_property();
  const char c = cursor.take();
  if (is_letter(c)) {
    property_ = {.name = {c}, .line = cursor.line, .node = nodes_ - 1};
    state_ = State::name;
  } else if (c == '(') {
    ++depth_;
    branch_ = {cursor.line, game_.properties.size()};
  } else if (c == ')') {
    --depth_;
    main_ = false;
    branch_.reset();
  } else if (c == ';') {
    if (branch_ && std::exchange(branch_->has_node, true)) branch_.reset();
    if (main_ && ++nodes_ > kMostNodes)
      fail(cursor.line, fmt::format("a game has at most {} nodes", kMostNodes));
  } else if (game_.error.empty()) {
    fail(cursor.line, fmt::format("'{}' is no SGF", excerpt({&c, 1})));
  }
}

void SgfScanner::end_name() {
  std::string& name = property_.name;
  // Old files spell AB as AddBlack.
  if (name.size() > 2 && std::ranges::any_of(name, is_capital))
    std::erase_if(name, [](char c) { return !is_capital(c); });
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  state_ = State::values;
}

void SgfScanner::end_property() {
  state_ = State::between;
  if (property_.values.empty())
    fail(property_.line, fmt::format("'{}' has no value in brackets", property_.name));
  if (std::ranges::any_of(property_.values, runs_on))
    fail(property_.line, "a ']' seems lost to the file's encoding: save it as UTF-8");
  keep(sizeof(SgfProperty));
  if (branch_) ++branch_->seen;
  if (main_ && game_.error.empty()) game_.properties.push_back(std::move(property_));
}

/// Counts memory that the main line takes.
void SgfScanner::keep(std::size_t bytes) {
  if (!main_ || !game_.error.empty()) return;
  bytes_ += bytes;
  if (bytes_ > kLargestGame)
    fail(property_.line, fmt::format("a game has at most {} bytes", kLargestGame));
}

void SgfScanner::fail(std::size_t line, std::string why) {
  if (!game_.error.empty()) return;
  game_.line = line;
  game_.error = std::move(why);
}

/// Only a root has GM or FF, so what seemed a variation is the next game. Starts on that game, and
/// returns the one before it.
SgfGame SgfScanner::cut_short() {
  const Branch branch = branch_.value_or(Branch{});
  SgfScanner next(branch.line);
  next.nodes_ = 1;
  next.state_ = state_;
  next.property_ = std::move(property_);
  next.property_.node = 0;
  for (std::size_t at = branch.properties; at < game_.properties.size(); ++at)
    next.game_.properties.emplace_back(std::move(game_.properties[at])).node = 0;
  // Earlier properties of that root are lost if they were taken for a variation's.
  if (next.game_.properties.size() < branch.seen)
    next.fail(branch.line, "the game before this one has no closing ')'");
  fail(game_.line, "the game has no closing ')': is it cut short?");
  return std::exchange(*this, std::move(next)).game_;
}

}  // namespace firstmove::input
