#include "input/records/sgf_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "input/records/record.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

std::size_t after_spaces(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t\n", at), text.size());
}

/// It keeps no stack, so variations may nest to any depth.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  void games(const std::function<void(const SgfGame&)>& take) {
    while ((at_ = find_sgf(text_, at_)) != kNowhere) take(game());
  }

 private:
  std::size_t line() {
    line_ +=
        static_cast<std::size_t>(std::ranges::count(text_.substr(counted_, at_ - counted_), '\n'));
    counted_ = at_;
    return line_;
  }

  [[noreturn]] static void fail(std::size_t line, std::string_view why) {
    throw InputError(fmt::format("line {}: {}", line, why));
  }

  SgfGame game() {
    SgfGame game{.nodes = {}, .line = line()};
    // The main line is all that comes before the first closing bracket.
    bool main = true;
    std::size_t depth = 0;
    do {
      at_ = after_spaces(text_, at_);
      if (at_ == text_.size())
        fail(game.line, "the game has no closing ')': is the file cut short?");
      const char c = text_[at_];
      if (is_letter(c)) {
        SgfProperty found = property();
        if (main) game.nodes.back().push_back(std::move(found));
        continue;
      }
      if (c == '(') {
        ++depth;
      } else if (c == ')') {
        --depth;
        main = false;
      } else if (c != ';') {
        fail(line(), fmt::format("'{}' is no SGF", excerpt(text_.substr(at_))));
      } else if (main) {
        if (game.nodes.size() == kMostNodes)
          fail(line(), fmt::format("a game has at most {} nodes", kMostNodes));
        game.nodes.emplace_back();
      }
      ++at_;
    } while (depth > 0);
    return game;
  }

  SgfProperty property() {
    SgfProperty property{.name = {}, .values = {}, .line = line()};
    while (at_ < text_.size() && is_letter(text_[at_])) property.name += text_[at_++];
    // Old files spell AB as AddBlack.
    if (std::ranges::any_of(property.name, is_capital) && property.name.size() > 2) {
      std::erase_if(property.name, [](char c) { return !is_capital(c); });
    }
    for (char& c : property.name) c = static_cast<char>(std::toupper(c));
    // Little Golem does not escape the brackets in a player's name.
    const bool careless = property.name == "PB" || property.name == "PW";
    while ((at_ = after_spaces(text_, at_)) < text_.size() && text_[at_] == '[') {
      property.values.push_back(value(careless));
    }
    if (property.values.empty()) {
      fail(property.line, fmt::format("'{}' has no value in brackets", excerpt(property.name)));
    }
    return property;
  }

  std::string value(bool careless) {
    const std::size_t first_line = line();
    std::string value;
    for (++at_; at_ < text_.size(); ++at_) {
      if (text_[at_] == ']' && (!careless || syntax_follows())) {
        ++at_;
        return value;
      }
      if (text_[at_] == '\\' && at_ + 1 < text_.size()) {
        ++at_;
        if (text_[at_] == '\n') continue;
      }
      value += text_[at_];
    }
    fail(first_line, "a '[' is never closed");
  }

  [[nodiscard]] bool syntax_follows() const {
    constexpr std::size_t kLongestName = 16;
    const std::size_t begin = after_spaces(text_, at_ + 1);
    if (begin == text_.size() || std::string_view(";()").find(text_[begin]) != kNowhere)
      return true;
    std::size_t end = begin;
    while (end < std::min(text_.size(), begin + kLongestName) && is_letter(text_[end])) ++end;
    return end > begin && text_.substr(after_spaces(text_, end)).starts_with('[');
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

std::size_t find_sgf(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find('(', from); at != kNowhere; at = text.find('(', at + 1)) {
    if (text.substr(after_spaces(text, at + 1)).starts_with(';')) return at;
  }
  return kNowhere;
}

void read_sgf_games(std::string_view text, const std::function<void(const SgfGame&)>& take) {
  Scanner(text).games(take);
}

}  // namespace firstmove::input
