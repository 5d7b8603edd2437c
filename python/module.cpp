// The extension module firstmove._core. The Python files beside it give it its public form, and
// firstmove/_core.pyi has its types.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <tuple>

#include "input/rule_file/rule_file.h"
#include "library/analyst.h"
#include "report/boards/picture.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove {
namespace {

namespace py = pybind11;
using Seconds = std::optional<double>;

/// Calls `search` with its settings, and without the interpreter's lock. It takes the lock now and
/// then to run Python's signal handlers. If one raises, as at Ctrl-C, the search ends with that.
template <class Search>
void run_released(SolveSettings settings, const Search& search) {
  constexpr std::chrono::milliseconds kBetweenLooks{50};
  bool raised = false;
  auto next_look = StopToken::Clock::now() + kBetweenLooks;
  settings.interrupted = [&] {
    if (raised || StopToken::Clock::now() < next_look) return raised;
    const py::gil_scoped_acquire held;
    raised = PyErr_CheckSignals() != 0;
    next_look = StopToken::Clock::now() + kBetweenLooks;
    return raised;
  };
  try {
    const py::gil_scoped_release released;
    search(settings);
  } catch (const std::exception&) {
    if (!raised) throw;
  }
  if (raised) throw py::error_already_set();
}

py::tuple tuple_of(const Analysis& told) {
  py::list results;
  for (const Analysis::Option& each : told.results)
    results.append(py::make_tuple(each.move, each.winner, each.score, each.known_by));
  return py::make_tuple(told.moves, told.winner, told.score, told.best, results, told.known_by);
}

/// The Python side passes only contiguous arrays of the right type.
template <class Item>
std::span<Item> items_of(const py::buffer_info& buffer) {
  return {static_cast<Item*>(buffer.ptr), buffer.size * buffer.itemsize / sizeof(Item)};
}

std::string definition_of(const std::string& game) {
  return input::is_rule_file(game) ? input::read_rule_file(game) : game;
}

std::unique_ptr<Analyst> make_analyst(const std::string& definition, const std::string& folder,
                                      const std::vector<std::string>& files, int threads,
                                      std::size_t memory, const py::function& warn) {
  std::unique_ptr<Game> game = make_game(definition);
  storage::Books books;
  books.add_folder(folder, game->name(), [&](const std::string& sentence) { warn(sentence); });
  for (const std::string& file : files) books.add(file, game->name());
  return std::make_unique<Analyst>(std::move(game), std::move(books), threads, memory);
}

/// The name, title, shape of a board and number of actions.
py::tuple describe(const Analyst& analyst) {
  return py::make_tuple(analyst.game().name(), analyst.game().title(), analyst.arrays().shape(),
                        analyst.arrays().actions());
}

/// The side to move as 1 or 2, and the winner if the game is over.
std::pair<int, std::string_view> state_of(const Analyst& analyst, const Line& line) {
  const Game& game = analyst.game();
  const Side side = game.to_move(line.position);
  return {side == Side::first ? 1 : 2,
          game.finished(line.position) ? name_of(winner_of(game.limits(line.position), side)) : ""};
}

Line line_of_board(const Analyst& analyst, const py::buffer& cells, int to_move) {
  const Game& game = analyst.game();
  const py::buffer_info buffer = cells.request();
  Diagram board = analyst.arrays().empty_board();
  const auto side = to_move == 0 ? std::nullopt : std::optional(static_cast<Side>(to_move - 1));
  std::ignore = analyst.arrays().position_of(items_of<const std::uint8_t>(buffer), side, board);
  return set_up(game, board, analyst.arrays().mover_on(board, side)).value_or(Line{});
}

py::bytes board_of(const Analyst& analyst, const Line& line) {
  const std::vector<std::uint8_t> array = analyst.arrays().array_of(line.position);
  return std::string(array.begin(), array.end());
}

std::vector<std::string> legal_moves(const Analyst& analyst, const Line& line) {
  std::vector<std::string> texts;
  for (const Move move : analyst.game().legal_moves(line.position))
    texts.push_back(analyst.game().move_text(move));
  return texts;
}

std::vector<std::size_t> legal_actions(const Analyst& analyst, const Line& line) {
  std::vector<std::size_t> actions;
  for (const Move move : analyst.game().legal_moves(line.position))
    analyst.arrays().add_actions(line.position, move, actions);
  return actions;
}

std::optional<Line> after(const Game& game, const Line& line, std::optional<Move> move) {
  if (!move) return std::nullopt;
  return Line{game.play(line.position, *move), game.append(line.moves, *move)};
}

std::optional<Line> play_action(const Analyst& analyst, const Line& line, std::size_t action) {
  return after(analyst.game(), line, analyst.arrays().move_of(line, action));
}

std::optional<Line> play_move(const Analyst& analyst, const Line& line, const std::string& text) {
  const Game& game = analyst.game();
  if (game.finished(line.position)) return std::nullopt;
  return after(game, line, game.parse_move(line, text));
}

std::string picture_of(const Analyst& analyst, const Line& line) {
  const Game& game = analyst.game();
  return report::picture({game.title(), {{game.diagram(line.position).value_or(Diagram{})}}, {}});
}

py::list solve_lines(Analyst& analyst, const std::vector<std::string>& lines, bool exact,
                     bool all_moves, Seconds seconds) {
  std::vector<Analysis> analyses;
  run_released({exact, all_moves, seconds},
               [&](const SolveSettings& settings) { analyses = analyst.solve(lines, settings); });
  py::list tuples;
  for (const Analysis& each : analyses) tuples.append(tuple_of(each));
  return tuples;
}

void move_scores(Analyst& analyst, const py::buffer& boards, const py::buffer& to_move,
                 const py::buffer& scores, bool exact, Seconds seconds) {
  const py::buffer_info cells = boards.request();
  const py::buffer_info sides = to_move.request();
  const py::buffer_info out = scores.request(true);
  run_released({exact, true, seconds}, [&](const SolveSettings& settings) {
    analyst.move_scores(items_of<const std::uint8_t>(cells), items_of<const std::uint8_t>(sides),
                        items_of<float>(out), settings);
  });
}

/// The action, the move's text and the number of its Choice::Kind.
py::tuple choose(Analyst& analyst, const Line& line, double error_rate, std::uint64_t seed,
                 Seconds seconds) {
  if (analyst.game().finished(line.position)) throw InputError("the game is over");
  Choice choice;
  run_released({.seconds = seconds}, [&](const SolveSettings& settings) {
    choice = analyst.choose(line.position, error_rate, seed, settings);
  });
  std::vector<std::size_t> actions;
  analyst.arrays().add_actions(line.position, choice.move, actions);
  return py::make_tuple(actions.front(), analyst.game().move_text(choice.move),
                        static_cast<int>(choice.kind));
}

void add_store([[maybe_unused]] py::module_& module) {
#ifdef FIRSTMOVE_WITH_STORE
  const auto solve = [](Store& store, const std::string& moves, bool exact, bool all_moves,
                        Seconds seconds) {
    Analysis told;
    run_released({exact, all_moves, seconds},
                 [&](const SolveSettings& settings) { told = store.solve(moves, settings); });
    return tuple_of(told);
  };
  const auto query = [](Store& store, const std::string& moves) {
    Analysis told;
    run_released({}, [&](const SolveSettings& /*settings*/) { told = store.query(moves); });
    return tuple_of(told);
  };
  py::class_<Store>(module, "Store")
      .def(py::init<std::string, std::string, int, std::size_t>())
      .def_property_readonly("game", &Store::game)
      .def("solve", solve)
      .def("query", query);
#endif
}

void raise_in_python(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const SystemError& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  }
}

void define(py::module_& module) {
  py::register_local_exception_translator(raise_in_python);
  module.attr("version") = FIRSTMOVE_VERSION;
  module.def("definition_of", definition_of);
  py::class_<Line>(module, "Line").def_readonly("moves", &Line::moves);
  py::class_<Analyst>(module, "Analyst")
      .def(py::init(&make_analyst))
      .def("describe", describe)
      .def("parse", [](const Analyst& analyst,
                       const std::string& moves) { return analyst.game().parse(moves, {}); })
      .def("line_of_board", line_of_board)
      .def("state", state_of)
      .def("board", board_of)
      .def("legal_moves", legal_moves)
      .def("legal_actions", legal_actions)
      .def("play_action", play_action)
      .def("play_move", play_move)
      .def("draw", [](const Analyst& analyst,
                      const Line& line) { return analyst.game().draw(line.position); })
      .def("picture", picture_of)
      .def("solve", solve_lines)
      .def("move_scores", move_scores)
      .def("choose", choose);
  add_store(module);
}

}  // namespace
}  // namespace firstmove

PYBIND11_MODULE(_core, module) { firstmove::define(module); }
