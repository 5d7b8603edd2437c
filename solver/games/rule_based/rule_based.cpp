#include "solver/games/rule_based/rule_based.h"

#include <cstdlib>
#include <utility>

#include "solver/games/cell_names.h"
#include "solver/games/rule_based/rules.h"
#include "solver/games/rule_based/search.h"
#include "solver/games/rule_based/symmetries.h"

namespace firstmove::rule_based {
namespace {

class RuleBased final : public Game {
 public:
  explicit RuleBased(const RuleSet& rules)
      : name_(name_of(rules)), rules_(rules), search_(make_search(rules.play, rules_.columns())) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] std::string title() const override {
    return rules_.data().title.empty() ? name_ : rules_.data().title;
  }
  [[nodiscard]] std::string definition() const override { return definition_of(rules_.data()); }

  /// Nothing short of solving a game shows that it has no draws.
  [[nodiscard]] Traits traits() const override {
    const RuleSet& data = rules_.data();
    Traits traits{.scores = rules_.scored, .aims = {data.aims[0], data.aims[1]}};
    if (rules_.columns() == 0) traits.sides = {"Black", "White"};
    if (data.grid == Diagram::Grid::graph) traits.sgf.points = Sgf::Points::names;
    return traits;
  }

  [[nodiscard]] Line parse(std::string_view moves, Notation notation) const override {
    const Opening opening = opening_of(*this, moves);
    Rules::State state = rules_.decode(opening.line.position);
    std::string plain = opening.line.moves;
    for (const int cell : rules_.parse_cells(opening, notation)) {
      state = rules_.play(state, cell);
      plain = append(plain, rules_.move_at(cell));
    }
    return {rules_.encode(state), std::move(plain)};
  }

  [[nodiscard]] std::string move_text(Move move) const override { return rules_.move_text(move); }

  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    return rules_.append(moves, move);
  }

  [[nodiscard]] std::string moves_to(const Position& position) const override {
    return rules_.moves_to(rules_.decode(position));
  }

  [[nodiscard]] std::string literary(std::string_view moves) const override {
    const Opening opening = opening_of(*this, moves);
    std::string words = opening.line.moves;
    for (const int cell : rules_.parse_cells(opening, {}))
      words = joined(words, rules_.data().geometry.spots[cell].name);
    return words;
  }

  [[nodiscard]] std::string draw(const Position& position) const override {
    return text_of(rules_.diagram(rules_.decode(position)));
  }

  [[nodiscard]] std::optional<Diagram> diagram(const Position& position) const override {
    return rules_.diagram(rules_.decode(position));
  }

  [[nodiscard]] std::optional<Position> arrange(const Diagram& board,
                                                std::optional<Mover> mover) const override {
    const auto state = rules_.arrange(board, mover);
    return state ? std::optional(rules_.encode(*state)) : std::nullopt;
  }

  [[nodiscard]] std::vector<Places> places(const Position& position, Move move) const override {
    return {{rules_.cell_of(rules_.decode(position), move)}};
  }

  [[nodiscard]] std::optional<int> plies_left(const Position& position,
                                              Score score) const override {
    if (!rules_.scored) return std::nullopt;
    const Rules::State state = rules_.decode(position);
    if (rules_.finished(state)) return 0;
    if (score == kDraw) return rules_.cells - state.ply;
    // Two plies share each score, and only one of them is that of the side that ends the game.
    const int latest = rules_.cells - (2 * (std::abs(score.value()) - 1)) - state.ply;
    const bool mover_ends = (score > kDraw) != rules_.misere;
    return (latest % 2 == 1) == mover_ends ? latest : latest - 1;
  }

  [[nodiscard]] Position start() const override { return rules_.encode(rules_.start()); }

  [[nodiscard]] Side to_move(const Position& position) const override {
    return static_cast<Side>(rules_.decode(position).mover);
  }

  [[nodiscard]] bool finished(const Position& position) const override {
    return rules_.finished(rules_.decode(position));
  }

  [[nodiscard]] Interval limits(const Position& position) const override {
    const Rules::State state = rules_.decode(position);
    if (const std::optional<Side> winner = rules_.winner(state)) {
      const Score score{(*winner == to_move(position) ? 1 : -1) * rules_.win_at(state.ply)};
      return {score, score};
    }
    const Interval normal{Score{-rules_.win_at(state.ply + 2)},
                          Score{rules_.win_at(state.ply + 1)}};
    return rules_.misere ? across(Turn::passes, normal) : normal;
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    const Rules::State state = rules_.decode(position);
    std::vector<Move> moves;
    if (rules_.finished(state)) return moves;
    for (const int cell : Each(state.open)) moves.push_back(rules_.move_at(cell));
    std::ranges::sort(moves);
    return moves;
  }

  [[nodiscard]] Position play(const Position& position, Move move) const override {
    const Rules::State state = rules_.decode(position);
    return rules_.encode(rules_.play(state, rules_.cell_of(state, move)));
  }

  [[nodiscard]] Folded fold(const Position& position) const override {
    Rules::State state = rules_.decode(position);
    const int symmetry = rules_.folding(state.stones);
    state.stones = rules_.image(state.stones, symmetry);
    return {rules_.encode(state), static_cast<Symmetry>(symmetry)};
  }

  /// A column has the number of its lowest cell, and goes where that does.
  [[nodiscard]] Move fold(Move move, Symmetry symmetry) const override {
    const Places& map = rules_.data().play.symmetries.at(static_cast<std::size_t>(symmetry));
    return static_cast<Move>(map.at(static_cast<std::size_t>(move)));
  }

  [[nodiscard]] Move unfold(Move move, Symmetry symmetry) const override {
    return fold(move, static_cast<Symmetry>(rules_.inverse(static_cast<int>(symmetry))));
  }

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return search_->expand(question, count);
  }

  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    return search_->stubborn_move(position);
  }

  /// The built-in games get no further, with far more knowledge.
  [[nodiscard]] bool out_of_reach(const Position& position) const override {
    constexpr int kMostEmptyCells = 72;
    return rules_.cells - rules_.decode(position).ply > kMostEmptyCells;
  }

  [[nodiscard]] Work work_per_second() const override { return rules_.nodes_per_second(); }

  [[nodiscard]] std::optional<GuideModel> guide_model() const override {
    return search_->guide_model();
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return search_->make_solver(options);
  }

  [[nodiscard]] std::optional<Placement> placement() const override { return rules_.data().play; }

  [[nodiscard]] Score win_with(int stones) const override { return Score{rules_.win_at(stones)}; }

 private:
  std::string name_;
  Rules rules_;
  std::unique_ptr<Search> search_;
};

}  // namespace

std::unique_ptr<Game> make_game(std::string_view definition) {
  RuleSet rules = rules_in(definition);
  rules.play.symmetries = find_symmetries(rules.play);
  return std::make_unique<RuleBased>(rules);
}

}  // namespace firstmove::rule_based
