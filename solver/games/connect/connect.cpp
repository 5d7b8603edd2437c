#include "solver/games/connect/connect.h"

#include <algorithm>
#include <string>
#include <utility>

#include "solver/board/placement.h"
#include "solver/games/connect/certificate/certifier.h"
#include "solver/games/connect/expansion.h"
#include "solver/games/connect/full_search/full_search.h"
#include "solver/games/connect/notation.h"
#include "solver/games/connect/play/players.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/searcher.h"
#include "solver/set_up.h"

namespace firstmove::connect {
namespace {

class Connect final : public Game, PlayerFactory {
 public:
  Connect(Shape shape, Knowledge knowledge)
      : name_(name_of(shape)), rules_(shape), knowledge_(knowledge) {}

  [[nodiscard]] const std::string& name() const override { return name_; }

  [[nodiscard]] std::string rules_text() const override {
    using std::to_string;
    const Shape shape = rules_.shape();
    return "The board has " + to_string(shape.width) + " columns and " + to_string(shape.height) +
           " rows. The players take turns to put stones on empty cells: " + to_string(shape.q) +
           " in the first turn, and " + to_string(shape.p) +
           " in every other. The first to have at least " + to_string(shape.k) +
           " stones in a line, across, up or diagonally, wins. A full board with no such line is a "
           "draw.";
  }

  [[nodiscard]] Traits traits() const override {
    const Sgf sgf = name_.starts_with("connect6") ? Sgf{511, Sgf::Points::capitals} : Sgf{};
    return {.scores = false, .sides = kColours, .sgf = sgf};
  }

  [[nodiscard]] Line parse(std::string_view moves, Notation /*notation*/) const override {
    const Opening opening = opening_of(*this, moves);
    State state = rules_.decode(opening.line.position);
    const std::vector<Cell> cells = parse_stones(rules_, opening.rest, state);
    for (const Cell cell : cells) state = rules_.place(state, cell);
    return {rules_.encode(state), joined(opening.line.moves, cells_text(rules_.shape(), cells))};
  }

  [[nodiscard]] std::string move_text(Move move) const override {
    return cells_text(rules_.shape(), Stones(move));
  }

  [[nodiscard]] std::optional<Move> parse_move(const Line& line,
                                               std::string_view text) const override {
    const State state = rules_.decode(line.position);
    const std::vector<Cell> added = parse_stones(rules_, text, state);
    if (added.empty() || std::cmp_greater(added.size(), state.left)) return std::nullopt;
    Stones turn;
    for (const Cell cell : added) turn.add(cell);
    const bool whole = std::cmp_equal(added.size(), state.left) || rules_.play(state, turn).over();
    return whole ? std::optional(turn.move()) : std::nullopt;
  }

  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    return std::string(moves) + (moves.empty() ? "" : " ") + move_text(move);
  }

  [[nodiscard]] std::string moves_to(const Position& position) const override {
    const State end = rules_.decode(position);
    const Diagram board = diagram_of(rules_.shape(), end);
    if (arrange(board, std::nullopt) != position) {
      return set_up(*this, board, Mover{end.mover, end.left}).value_or(Line{}).moves;
    }
    std::vector<Cell> cells;
    for (State state = rules_.start(); state.stones != end.stones;) {
      const auto mover = index(state.mover);
      cells.push_back(lowest(end.stones[mover] & ~state.stones[mover]));
      state = rules_.place(state, cells.back());
    }
    return cells_text(rules_.shape(), cells);
  }

  [[nodiscard]] std::string literary(std::string_view moves) const override {
    return std::string(moves);
  }

  [[nodiscard]] std::string draw(const Position& position) const override {
    return text_of(diagram_of(rules_.shape(), rules_.decode(position)));
  }

  [[nodiscard]] std::optional<Diagram> diagram(const Position& position) const override {
    return diagram_of(rules_.shape(), rules_.decode(position));
  }

  [[nodiscard]] std::optional<Position> arrange(const Diagram& diagram,
                                                std::optional<Mover> mover) const override {
    const auto board = state_from(rules_, diagram, mover);
    return board ? std::optional(rules_.encode(*board)) : std::nullopt;
  }

  [[nodiscard]] std::vector<Places> places(const Position& position, Move move) const override {
    std::vector<Places> images;
    for (const Symmetry symmetry : rules_.symmetries(rules_.decode(position))) {
      Places image;
      for (const Cell cell : rules_.geometry().image(Stones(move), symmetry)) {
        image.push_back(place_of(rules_.shape(), cell));
      }
      if (std::ranges::find(images, image) == images.end()) images.push_back(std::move(image));
    }
    return images;
  }

  [[nodiscard]] std::optional<int> plies_left(const Position& /*position*/,
                                              Score /*score*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Position start() const override { return rules_.encode(rules_.start()); }

  [[nodiscard]] Side to_move(const Position& position) const override {
    return rules_.decode(position).mover;
  }

  [[nodiscard]] bool finished(const Position& position) const override {
    return rules_.decode(position).over();
  }

  [[nodiscard]] Interval limits(const Position& position) const override {
    const State state = rules_.decode(position);
    if (!state.over()) return {kLoss, kWin};
    return state.winner ? Interval{kLoss, kLoss} : Interval{kDraw, kDraw};
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    std::vector<Move> moves;
    for (const Stones& turn : rules_.turns(rules_.decode(position))) moves.push_back(turn.move());
    return moves;
  }

  [[nodiscard]] Move as_listed(const Position& position, Move move) const override {
    return rules_.least_image(Stones(move), rules_.symmetries(rules_.decode(position))).move();
  }

  [[nodiscard]] Position play(const Position& position, Move move) const override {
    return rules_.encode(rules_.play(rules_.decode(position), Stones(move)));
  }

  [[nodiscard]] Folded fold(const Position& position) const override {
    const State state = rules_.decode(position);
    const Symmetry symmetry = rules_.folding(state);
    return {rules_.encode(rules_.image(state, symmetry)), symmetry};
  }

  [[nodiscard]] Move fold(Move move, Symmetry symmetry) const override {
    return rules_.geometry().image(Stones(move), symmetry).move();
  }

  [[nodiscard]] Move unfold(Move move, Symmetry symmetry) const override {
    return fold(move, Geometry::inverse(symmetry));
  }

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return connect::expand(rules_, rules_.decode(question.position), count);
  }

  /// The nearest witness on the way that covers the rest of the line.
  [[nodiscard]] std::optional<Fact> covered(const Line& line, const Lookup& stored) const override {
    const Opening opening = opening_of(*this, line.moves);
    std::vector<State> states{rules_.decode(opening.line.position)};
    const std::vector<Cell> cells = parse_stones(rules_, opening.rest, states.front());
    for (const Cell cell : cells) states.push_back(rules_.place(states.back(), cell));
    for (std::size_t played = cells.size(); played-- > 0;) {
      const State& state = states[played];
      const Fact above = stored(rules_.encode(state));
      if (above.witness.empty()) continue;
      // Of a symmetric position's replies, a witness may cover only one image.
      const Placed folded = rules_.image(state, rules_.folding(state)).stones;
      for (const Symmetry symmetry : rules_.geometry().symmetries) {
        if (rules_.image(state, symmetry).stones != folded) continue;
        const Witness witness =
            decode(rules_.geometry(), above.witness, Geometry::inverse(symmetry));
        if (!witness.strategy) break;
        if (auto fact = follow(rules_, state, witness, std::span(cells).subspan(played))) {
          fact->lo_run = fact->hi_run = std::max(above.lo_run, above.hi_run);
          return fact;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    return as_listed(position, stubborn_turn(rules_, rules_.decode(position)).move());
  }

  [[nodiscard]] bool wide(const Position& position) const override {
    constexpr int kFewCells = 24;
    const State state = rules_.decode(position);
    return state.left > 1 && count(rules_.empty(state)) > kFewCells;
  }

  [[nodiscard]] bool out_of_reach(const Position& position) const override {
    return prospect(position) == Prospect::poor;
  }

  [[nodiscard]] bool open_ended(const Position& position) const override {
    return prospect(position) == Prospect::hopeless;
  }

  [[nodiscard]] std::optional<Placement> placement() const override {
    const Shape& shape = rules_.shape();
    Placement rules{.below = std::vector(shape.cells(), Placement::kNothing),
                    .first_turn = shape.q,
                    .turn = shape.p};
    rules.goals.fill({rows_on(shape.width, shape.height, shape.k)});
    for (const Symmetry symmetry : rules_.geometry().symmetries) {
      Places& image = rules.symmetries.emplace_back(shape.cells());
      for (Cell cell = 0; cell < shape.cells(); ++cell) {
        image[place_of(shape, cell)] = place_of(shape, rules_.geometry().image(cell, symmetry));
      }
    }
    return rules;
  }

  [[nodiscard]] Engine usual_engine() const override { return engine_for(rules_.shape()); }

  [[nodiscard]] Work work_per_second() const override { return kProverNodesPerSecond; }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return connect::make_solver(rules_, knowledge_, options);
  }

  [[nodiscard]] std::optional<GuideModel> guide_model() const override {
    return connect::guide_model(rules_);
  }

  [[nodiscard]] const Certifier* certifier() const override { return certifier_.get(); }

  [[nodiscard]] const PlayerFactory* player_factory() const override {
    return name_.starts_with("connect6") ? this : nullptr;
  }

 private:
  [[nodiscard]] Prospect prospect(const Position& position) const {
    return prospect_of(Board(rules_.geometry(), rules_.decode(position).stones));
  }

  [[nodiscard]] std::unique_ptr<Player> make_player(std::string_view name) const override {
    return connect::make_player(rules_, name);
  }

  [[nodiscard]] std::string opening(std::uint64_t seed) const override {
    return cells_text(rules_.shape(), random_opening(rules_, seed));
  }

  std::string name_;
  Rules rules_;
  Knowledge knowledge_;
  std::unique_ptr<Certifier> certifier_ = make_certifier(rules_);
};

}  // namespace

std::unique_ptr<Game> make_connect6(std::string_view parameters) {
  return make_game_with(parse_shape("connect6", parameters), {});
}

std::unique_ptr<Game> make_connect(std::string_view parameters) {
  return make_game_with(parse_shape("connect", parameters), {});
}

std::unique_ptr<Game> make_game_with(Shape shape, Knowledge knowledge) {
  return std::make_unique<Connect>(shape, knowledge);
}

}  // namespace firstmove::connect
