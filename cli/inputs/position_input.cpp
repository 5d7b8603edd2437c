#include "cli/inputs/position_input.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "analysis/steps.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "input/text/text.h"
#include "solver/board/rule_set.h"
#include "solver/set_up.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

enum class Source : std::uint8_t { words, record, file };

/// Text that `read` accepts as a game's name or as moves is taken as such, even if a file has that
/// name.
template <class Read>
Source source_of(const std::string& text, const Read& read) {
  if (text.starts_with(kRulesPrefix)) return Source::words;
  const bool record = input::is_record(text);
  std::error_code none;
  const fs::path path(text);
  const bool like_a_file = text.find_first_of(" :") == std::string::npos &&
                           (path.has_extension() || path.has_parent_path());
  if (!record && !like_a_file && !fs::exists(path, none)) return Source::words;
  try {
    read();
    return Source::words;
  } catch (const InputError&) {
    return record ? Source::record : Source::file;
  }
}

/// Calls `read`, and puts the file's name in front of an error.
template <class Read>
auto within(const std::string& file, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}': {}", file, error.what()));
  }
}

std::vector<input::PositionRow> items_of(const Game& game,
                                         const std::vector<input::Record>& records) {
  std::vector<input::PositionRow> items;
  items.reserve(records.size());
  input::RecordRows rows(game);
  for (const input::Record& record : records) items.push_back(rows.row_of(record));
  return items;
}

/// A record that stands in place of the game.
GivenGames games_in_record(const PositionOptions& options, io::CommandFiles* files, Source source) {
  const std::string& text = options.game;
  if (!options.moves.empty() || options.board || options.batch) {
    throw InputError("a record gives the game and the moves, so no others may go with it");
  }
  const bool file = source == Source::file;
  const std::string bytes = file ? io::read_file(text, files) : "";
  if (file && !input::is_record(bytes)) {
    // Of the lists of moves, only Allen's and Pons's are handed round without their game's name.
    const auto game = make_game("connect4");
    std::vector<input::PositionRow> items = read_lines(*game, text, options.notation, files);
    if (std::ranges::all_of(
            items, [](const input::PositionRow& item) { return item.error.has_value(); })) {
      throw InputError(fmt::format(
          "'{}' is no game record, nor moves of Connect Four (line {}: {}); for other moves, name "
          "the game before the file",
          text, items.front().number, items.front().error.value_or("")));
    }
    return {game->name(), std::move(items)};
  }
  const auto records = file ? within(text, [&] { return input::read_each_record(bytes, nullptr); })
                            : input::records_in(text, nullptr);
  const auto good = std::ranges::find(records, "", &input::Record::error);
  if (good == records.end()) {
    throw InputError(fmt::format("{}line {}: {}", file ? "'" + text + "', " : "",
                                 records.front().line, records.front().error));
  }
  return {good->game, items_of(*make_game(good->game), records)};
}

Line on_board(const Game& game, const PositionOptions& options, io::CommandFiles* files,
              const std::string& board) {
  if (!set_up_in(options.moves).empty()) throw InputError("the moves set up a board of their own");
  constexpr std::array kExtensions{".txt", ".fen", ".json", ".csv"};
  std::error_code none;
  const std::string extension = input::in_lower_case(fs::path(board).extension().string());
  const bool file = board == "-" || (fs::exists(board, none) && !fs::is_directory(board, none)) ||
                    std::ranges::count(kExtensions, extension) > 0;
  const std::string bytes = file ? io::read_file(board, files, input::kLargestBoard) : "";
  const std::optional<Line> start = within(file ? board : "--board", [&] {
    return file ? input::read_board(game, bytes, options.to_move)
                : input::board_in(game, board, options.to_move);
  });
  if (!start) throw InputError("the stones do not tell whose turn it is: give --to-move");
  input::refuse_score(game, options.moves);
  return game.parse(start->moves + " " + options.moves, options.notation);
}

GivenGames one_game(const std::string& name, Line line) {
  GivenGames given{name, {}};
  given.items.push_back({.line = std::move(line)});
  return given;
}

GivenGames read_games(const PositionOptions& options, io::CommandFiles* files) {
  const std::string& name = options.game;
  if (const Source source = source_of(name, [&] { make_game(name); }); source != Source::words)
    return games_in_record(options, files, source);
  const auto game = make_game(name);
  if (options.board) return one_game(name, on_board(*game, options, files, *options.board));
  const std::string& text = options.moves;
  const bool piped = text == "-" && options.takes == PositionOptions::Takes::many_games;
  const auto parse = [&] { std::ignore = game->parse(text, options.notation); };
  const Source source = piped ? Source::file : source_of(text, parse);
  const input::Sizes sizes =
      options.takes == PositionOptions::Takes::many_games ? input::Sizes::any : input::Sizes::same;
  if (source == Source::record)
    return {name, items_of(*game, input::records_in(text, &*game, sizes))};
  if (source == Source::file)
    return {name, read_lines(*game, text, options.notation, files, sizes)};
  return one_game(name, input::read_typed_moves(*game, text, options.notation));
}

void cut_short(const Game& game, input::PositionRow& item, int moves) {
  std::vector<Line> steps = analysis::steps_of(game, item.line);
  if (std::cmp_less(moves, steps.size())) {
    item.line = std::move(steps[moves]);
  } else {
    item.error =
        fmt::format("--after {} is past the end: there are {} moves", moves, steps.size() - 1);
  }
}

}  // namespace

GivenGames games_given(const PositionOptions& options, io::CommandFiles* files) {
  GivenGames given = read_games(options, files);
  const auto game = make_game(given.game);
  for (input::PositionRow& item : given.items) {
    const Game& own = item.game ? *item.game : *game;
    if (options.after && !item.error) cut_short(own, item, *options.after);
    if (options.to_move && !options.board && !item.error)
      item.line = input::with_side_to_move(own, item.line, *options.to_move);
  }
  return given;
}

void make_plain(PositionOptions& options, const Command& command) {
  const auto unread = [] { throw InputError("it is not tried"); };
  if (options.batch && options.to_move)
    throw InputError("--to-move is for one position, and not for a batch");
  if (!options.board && !options.after && !options.to_move &&
      source_of(options.game, unread) == Source::words &&
      source_of(options.moves, unread) == Source::words) {
    if (!options.moves.empty()) input::refuse_score(*make_game(options.game), options.moves);
    return;
  }
  const GivenGames given = games_given(options, command.files.get());
  if (options.batch) return;
  const std::string& source = options.moves.empty() ? options.game : options.moves;
  for (const input::PositionRow& item : given.items) {
    if (!item.error) continue;
    if (item.number == 0 || input::is_record(source)) throw InputError(*item.error);
    throw InputError(fmt::format("'{}', line {}: {}", source, item.number, *item.error));
  }
  if (given.items.size() > 1) {
    throw InputError(fmt::format(
        "there are {} games, and {} takes one; `annotate` and `solve {} --batch` take many",
        given.items.size(), command.name,
        given.game.starts_with(kRulesPrefix) ? "GAME" : make_game(given.game)->name()));
  }
  options.game = given.game;
  options.moves = given.items.front().line.moves;
  options.notation = {};
  options.board.reset();
  options.after.reset();
  options.to_move.reset();
}

}  // namespace firstmove::cli
