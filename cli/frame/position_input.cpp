#include "cli/frame/position_input.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "analysis/steps.h"
#include "database/stored_game.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "input/rule_file/rule_file.h"
#include "input/text/text.h"
#include "solver/board/rule_set.h"
#include "solver/core/error.h"
#include "solver/registry.h"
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

/// A record that stands in place of the game.
GivenGames games_in_record(const Options& options, Source source) {
  const std::string& text = options.setup.game;
  if (!options.moves.empty() || options.board || options.batch) {
    throw InputError("a record gives the game and the moves, so no others may go with it");
  }
  const bool file = source == Source::file;
  const std::string bytes = file ? io::read_file(text, options.files.get()) : "";
  if (file && !input::is_record(bytes)) {
    // Of the lists of moves, only Allen's and Pons's are handed round without their game's name.
    const auto game = make_game("connect4");
    std::vector<BatchItem> items = read_lines(*game, text, options.notation, options.files.get());
    if (std::ranges::all_of(items, [](const BatchItem& item) { return item.error.has_value(); })) {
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

Line on_board(const Game& game, const Options& options, const std::string& board) {
  if (!set_up_in(options.moves).empty()) throw InputError("the moves set up a board of their own");
  constexpr std::array kExtensions{".txt", ".fen", ".json", ".csv"};
  std::error_code none;
  const std::string extension = input::in_lower_case(fs::path(board).extension().string());
  const bool file = board == "-" || (fs::exists(board, none) && !fs::is_directory(board, none)) ||
                    std::ranges::count(kExtensions, extension) > 0;
  const std::string bytes =
      file ? io::read_file(board, options.files.get(), input::kLargestBoard) : "";
  const std::optional<Line> start = within(file ? board : "--board", [&] {
    return file ? input::read_board(game, bytes, options.to_move)
                : input::board_in(game, board, options.to_move);
  });
  if (!start) throw InputError("the stones do not tell whose turn it is: give --to-move");
  input::refuse_score(game, options.moves);
  return game.parse(start->moves + " " + options.moves, options.notation);
}

/// Returns nothing if the options hold a game's name and its moves already.
std::optional<GivenGames> games_to_read(const Options& options) {
  const std::string& name = options.setup.game;
  if (const Source source = source_of(name, [&] { make_game(name); }); source != Source::words) {
    return games_in_record(options, source);
  }
  if (options.board)
    return {{name, {{.line = on_board(*make_game(name), options, *options.board)}}}};
  const std::string& text = options.moves;
  const bool piped = text == "-" && options.command == Command::annotate;
  const Source source = piped ? Source::file : source_of(text, [&] {
    std::ignore = make_game(name)->parse(text, options.notation);
  });
  if (source == Source::words) return std::nullopt;
  const auto game = make_game(name);
  if (source == Source::record) return {{name, items_of(*game, input::records_in(text, &*game))}};
  return {{name, read_lines(*game, text, options.notation, options.files.get())}};
}

void cut_short(const Game& game, BatchItem& item, int moves) {
  std::vector<Line> steps = analysis::steps_of(game, item.line);
  if (std::cmp_less(moves, steps.size())) {
    item.line = std::move(steps[moves]);
  } else {
    item.error =
        fmt::format("--after {} is past the end: there are {} moves", moves, steps.size() - 1);
  }
}

std::string definition_for(const std::string& game, const Options& options) {
  if (input::is_rule_file(game)) return input::read_rule_file(game, options.files.get());
  return database::is_name_of_rules(game)
             ? database::stored_game(options.store(), game)->definition()
             : game;
}

}  // namespace

GivenGames games_given(const Options& options) {
  std::optional<GivenGames> given = games_to_read(options);
  const auto game = make_game(given ? given->game : options.setup.game);
  if (!given)
    given = {options.setup.game,
             {{.line = input::read_typed_moves(*game, options.moves, options.notation)}}};
  for (BatchItem& item : given->items) {
    if (options.after && !item.error) cut_short(*game, item, *options.after);
    if (options.to_move && !options.board && !item.error)
      item.line = input::with_side_to_move(*game, item.line, *options.to_move);
  }
  return *std::move(given);
}

Options with_rules(Options options) {
  options.setup.game = definition_for(options.setup.game, options);
  for (std::string& game : options.serve.games) game = definition_for(game, options);
  return options;
}

Options with_position(Options options) {
  const auto unread = [] { throw InputError("it is not tried"); };
  if (options.batch && options.to_move)
    throw InputError("--to-move is for one position, and not for a batch");
  if (!options.board && !options.after && !options.to_move &&
      source_of(options.setup.game, unread) == Source::words &&
      source_of(options.moves, unread) == Source::words) {
    if (!options.moves.empty()) input::refuse_score(*make_game(options.setup.game), options.moves);
    return options;
  }
  const GivenGames given = games_given(options);
  if (options.batch) return options;
  const std::string& source = options.moves.empty() ? options.setup.game : options.moves;
  for (const BatchItem& item : given.items) {
    if (!item.error) continue;
    if (item.number == 0 || input::is_record(source)) throw InputError(*item.error);
    throw InputError(fmt::format("'{}', line {}: {}", source, item.number, *item.error));
  }
  if (given.items.size() > 1) {
    throw InputError(fmt::format(
        "there are {} games, and {} takes one; `annotate` and `solve {} --batch` take many",
        given.items.size(), options.command_name,
        given.game.starts_with(kRulesPrefix) ? "GAME" : make_game(given.game)->name()));
  }
  if (std::error_code none; options.notation.zero_based && fs::exists(options.defences, none)) {
    throw InputError("--zero-based cannot be for both a record or board and a file of defences");
  }
  options.setup.game = given.game;
  options.moves = given.items.front().line.moves;
  options.notation = {};
  options.board.reset();
  options.after.reset();
  options.to_move.reset();
  return options;
}

}  // namespace firstmove::cli
