// Finds where each game of a stream begins and ends, and hands its text to its dialect's reader.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "input/records/dialects.h"
#include "input/records/record.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

/// So many lines at the top of a file may turn out to be its title.
constexpr std::size_t kMostTitles = 100;

Record bad_record(std::size_t line, std::string why) {
  return {.line = line, .error = std::move(why)};
}

/// Text of at most kLargestGame bytes. What comes after that is dropped.
struct Gathered {
  std::string text{};
  std::size_t line = 1;
  bool too_long = false;

  void add(std::string_view more) {
    too_long = too_long || text.size() + more.size() > kLargestGame;
    if (!too_long) text += more;
  }
};

}  // namespace

bool has_moves(std::string_view text) {
  constexpr std::array kMoves{";B[", ";W[", ";B(", ";W(", ";R("};
  return std::ranges::any_of(kMoves, [&](const char* move) { return text.find(move) != kNowhere; });
}

std::optional<bool> opens_game(std::string_view text, bool last) {
  if (!text.starts_with('(') && !text.starts_with('{')) return false;
  const std::string_view rest = after_any(text.substr(1, Cursor::kLookAhead), kBlanks);
  if (rest.starts_with(';')) return true;
  const bool header = text.starts_with('{') && rest.starts_with('[');
  // A comment of PGN may begin with "[%".
  if (header && rest.size() > 1) return rest[1] != '%';
  if ((rest.empty() || header) && !last && text.size() <= Cursor::kLookAhead) return std::nullopt;
  return false;
}

class RecordReader::Splitter {
 public:
  Splitter(const Game* game, std::size_t first_line, Sizes sizes)
      : games_(game, sizes), cursor_{.line = first_line} {
    line_.line = first_line;
  }

  void feed(std::string_view text) {
    buffer_.erase(0, buffer_.size() - cursor_.rest.size());
    for (const char c : text) {
      if (c != '\n' || !after_return_) buffer_ += c == '\r' ? '\n' : c;
      after_return_ = c == '\r';
    }
    cursor_.rest = buffer_;
  }

  void end() { cursor_.last = true; }

  std::optional<Record> next() {
    while (ready_.empty() && step()) {
    }
    if (ready_.empty()) return std::nullopt;
    Record record = std::move(ready_.front());
    ready_.pop_front();
    return record;
  }

 private:
  /// What the cursor is in. The last three formats are made of whole lines.
  enum class Format : std::uint8_t { none, sgf, competition, pgn, psq, list };

  /// Reads to the end of a line or of a game. Returns false if it needs more text.
  bool step() {
    if (format_ == Format::sgf) return step_sgf();
    if (format_ == Format::competition) return step_competition();
    while (!cursor_.rest.empty()) {
      const std::optional<bool> opens = opens_game(cursor_.rest, cursor_.last);
      if (!opens) return false;
      if (*opens && !in_plain_line()) {
        begin_bracketed();
        return true;
      }
      const char c = cursor_.take();
      if (c == '\n') {
        end_line();
        return true;
      }
      if (!line_.text.empty() || !is_among(kBlanks, c)) line_.add({&c, 1});
    }
    if (!cursor_.last) return false;
    end_line();
    close();
    release_titles();
    return false;
  }

  /// Whether brackets in this line are only text.
  [[nodiscard]] bool in_plain_line() const {
    return format_ == Format::pgn || line_.text.starts_with('#') ||
           is_pgn_tag(std::string_view(line_.text).substr(0, Cursor::kLookAhead));
  }

  void begin_bracketed() {
    begin(cursor_.rest.starts_with('(') ? Format::sgf : Format::competition, cursor_.line);
    if (has_moves(line_.text)) refuse_stray_moves(line_.line);
    line_ = {.line = cursor_.line};
    among_bracketed_ = after_game_ = true;
    in_brackets_ = false;
    cursor_.take();
    if (format_ == Format::sgf) sgf_ = SgfScanner(cursor_.line);
  }

  bool step_sgf() {
    const std::optional<SgfGame> sgf = sgf_.scan(cursor_);
    if (!sgf) return false;
    ready_.push_back(attempt(sgf->line, [&](std::size_t& line) {
      if (!sgf->error.empty()) throw InputError(sgf->error);
      return read_sgf(*sgf, games_, line);
    }));
    if (!sgf_.in_game()) format_ = Format::none;
    line_.line = cursor_.line;
    return true;
  }

  bool step_competition() {
    bool closed = false;
    while (!closed && !cursor_.rest.empty()) {
      const std::optional<bool> opens =
          cursor_.rest.starts_with('{') ? opens_game(cursor_.rest, cursor_.last) : false;
      if (!opens) return false;
      if (*opens) break;
      const char c = cursor_.take();
      if (c == '[' || c == ']') in_brackets_ = c == '[';
      closed = c == '}' && !in_brackets_;
      if (!closed) game_.add({&c, 1});
    }
    if (!closed && cursor_.rest.empty() && !cursor_.last) return false;
    if (closed) {
      close();
    } else {
      format_ = Format::none;
      ready_.push_back(
          bad_record(game_.line, "the game has no closing '}': is the file cut short?"));
    }
    line_.line = cursor_.line;
    return true;
  }

  void end_line() {
    const Gathered whole = std::exchange(line_, {.line = cursor_.line});
    const std::string_view line = trimmed(whole.text);
    const bool after_game = std::exchange(after_game_, false);
    if (line.empty() || (!in_comment_ && is_comment(line))) return;
    if (among_bracketed_ && format_ != Format::pgn && has_moves(line)) {
      close();
      refuse_stray_moves(whole.line);
      return;
    }
    if (after_game) return;
    if (!continues_game(line)) {
      Format format = Format::list;
      if (is_pgn_tag(line)) format = Format::pgn;
      if (is_psq_header(line)) format = Format::psq;
      begin(format, whole.line);
    }
    // Empty lines and comments leave their line ends, which keep the numbers of later lines right.
    if (!game_.text.empty())
      game_.add(std::string(std::min(whole.line - last_line_, kLargestGame), '\n'));
    last_line_ = whole.line;
    game_.add(line);
    game_.too_long = game_.too_long || whole.too_long;
    if (format_ == Format::pgn ? ends_pgn(line) : is_link(line)) close();
  }

  [[nodiscard]] bool continues_game(std::string_view line) const {
    if (format_ == Format::pgn) return in_comment_ || !in_moves_ || !is_pgn_tag(line);
    if (format_ == Format::psq) return !is_psq_header(line);
    return format_ == Format::list && !is_pgn_tag(line) && continues_list(game_.text, line);
  }

  /// Follows the comments of PGN, and returns whether the line ends in the game's result.
  bool ends_pgn(std::string_view line) {
    if (!in_comment_ && is_pgn_tag(line) && line.ends_with(']')) return false;
    in_moves_ = true;
    for (const char c : line) {
      if (c == ';' && !in_comment_) return false;
      if (c == '{' || c == '}') in_comment_ = c == '{';
    }
    return !in_comment_ && is_pgn_result(line.substr(line.find_last_of(" \t}") + 1));
  }

  void begin(Format format, std::size_t line) {
    close();
    format_ = format;
    game_ = {.line = line};
    in_moves_ = false;
    if (format != Format::list) drop_titles();
  }

  /// Reads the game that has been gathered.
  void close() {
    const Format format = std::exchange(format_, Format::none);
    in_comment_ = false;
    if (format == Format::none) return;
    const std::string_view text = game_.text;
    const bool link = format == Format::list && is_link(text);
    Record record = attempt(game_.line, [&](std::size_t& line) {
      if (game_.too_long)
        throw InputError(fmt::format("a game has at most {} bytes", kLargestGame));
      if (format == Format::competition) return read_competition(text, games_, line);
      if (format == Format::pgn) return read_pgn(text, games_, line);
      if (format == Format::psq) return read_psq(text, games_, line);
      return link ? read_link(text, games_) : read_list(text, games_, line);
    });
    if (format == Format::list && !link) {
      take_list(std::move(record), is_numbered_list(text));
    } else {
      release_titles();
      ready_.push_back(std::move(record));
    }
  }

  /// A line that is no game is a title if it stands among bracketed games, or at the top of a file
  /// whose games are clearly marked. Otherwise it is a bad game.
  void take_list(Record record, bool numbered) {
    if (among_bracketed_) {
      if (!is_title(record)) ready_.push_back(std::move(record));
      return;
    }
    if (numbered) drop_titles();
    (at_top_ ? top_ : ready_).push_back(std::move(record));
    if (top_.size() > kMostTitles) release_titles();
  }

  [[nodiscard]] bool is_title(const Record& list) const {
    // With no game named, a word such as "face" only happens to be moves of Connect Four.
    const bool marked = among_bracketed_ || format_ != Format::none;
    return !list.error.empty() || list.moves.empty() || (marked && games_.wanted() == nullptr);
  }

  void drop_titles() {
    std::erase_if(top_, [&](const Record& list) { return is_title(list); });
    release_titles();
  }

  void release_titles() {
    at_top_ = false;
    std::ranges::move(top_, std::back_inserter(ready_));
    top_.clear();
  }

  void refuse_stray_moves(std::size_t line) {
    ready_.push_back(bad_record(line,
                                "there are moves outside any game: is a bracket missing, or is "
                                "there one too many?"));
  }

  /// Keeps what goes wrong with one game from spoiling the others.
  template <class Read>
  Record attempt(std::size_t first_line, const Read& read) {
    games_.shrink();
    std::size_t line = first_line;
    try {
      Record record = read(line);
      record.line = first_line;
      return record;
    } catch (const InputError& error) {
      return bad_record(line, error.what());
    }
  }

  Games games_;
  std::string buffer_;
  bool after_return_ = false;
  Cursor cursor_;

  Format format_ = Format::none;
  SgfScanner sgf_;
  Gathered line_;
  Gathered game_;
  /// The number of the last line in `game_`.
  std::size_t last_line_ = 0;
  /// In a competition record: whether a '[' is open.
  bool in_brackets_ = false;
  /// In PGN: whether the tags are over, and whether a '{' is open.
  bool in_moves_ = false;
  bool in_comment_ = false;

  /// Whether the stream has had an SGF game or a competition record, and whether this line has.
  bool among_bracketed_ = false;
  bool after_game_ = false;
  /// The lists at the top of the file wait in `top_`, until it is clear whether they are titles.
  bool at_top_ = true;
  std::deque<Record> top_;
  std::deque<Record> ready_;
};

RecordReader::RecordReader(const Game* game, std::size_t first_line, Sizes sizes)
    : splitter_(std::make_unique<Splitter>(game, first_line, sizes)) {}

RecordReader::~RecordReader() = default;

void RecordReader::feed(std::string_view text) { splitter_->feed(text); }

void RecordReader::end() { splitter_->end(); }

std::optional<Record> RecordReader::next() { return splitter_->next(); }

}  // namespace firstmove::input
