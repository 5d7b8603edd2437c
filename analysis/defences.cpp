#include "analysis/defences.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/steps.h"
#include "analysis/tally.h"

namespace firstmove::analysis {
namespace {

/// The search for one stand's defence. It first finds the replies that qualify, and then, if there
/// is a contest, counts the answers to each for as long as that one may have the fewest.
class Choice {
 public:
  /// The defence must reach `least`. Without a contest, the first that does will do.
  Choice(const Game& game, const Stand& stand, Score least, bool contest)
      : game_(game),
        replies_(tally_likeliest(game, {stand.position, least})),
        threshold_(threshold_to_keep(stand.winner)),
        contest_(contest) {}

  /// Adds its next questions, if it has any.
  void go_on(Poll& poll) {
    if (!replies_.unknown.empty()) return;
    if (!replies_.complete() && (contest_ || replies_.keeping.empty())) {
      poll.add(replies_, contest_ ? replies_.moves.size() : 1);
    } else if (!contest_) {
      if (!replies_.keeping.empty()) chosen_ = replies_.keeping.front();
    } else {
      count_answers(poll);
    }
  }

  [[nodiscard]] std::optional<Move> chosen() const { return chosen_; }

 private:
  void count_answers(Poll& poll) {
    for (std::size_t next = answers_.size(); next < replies_.keeping.size(); ++next) {
      const Position child = game_.play(replies_.question.position, replies_.keeping[next]);
      answers_.push_back(tally_likeliest(game_, {child, threshold_}));
    }
    // A reply keeps the result, so it has an answer unless it ends the game. To lose at once is no
    // defence.
    const auto at_least = [&](const Tally& tally) -> std::size_t {
      if (!tally.moves.empty()) return std::max<std::size_t>(tally.keeping.size(), 1);
      return threshold_ > kDraw ? std::numeric_limits<std::size_t>::max() : 0;
    };
    const auto fewest = std::ranges::min_element(answers_, {}, at_least);
    // Where positions repeat, an answer that only draws may never be settled.
    if (fewest == answers_.end() || (!fewest->unknown.empty() && !game_.traits().repeats)) return;
    if (fewest->complete()) chosen_ = replies_.keeping[fewest - answers_.begin()];
    poll.add_some(*fewest);
  }

  const Game& game_;
  Tally replies_;
  /// For each reply that qualifies.
  std::vector<Tally> answers_;
  Score threshold_;
  bool contest_;
  std::optional<Move> chosen_;
};

bool moves_again(const Game& game, const Position& position) {
  const Position child = game.play(position, game.legal_moves(position).front());
  return !game.finished(child) && turn_between(game, position, child) == Turn::stays;
}

}  // namespace

std::vector<std::optional<Move>> choose_defences(const Game& game, Oracle& oracle,
                                                 std::span<const Stand> stands, Defences rule) {
  const bool by_score = rule == Defences::longest && game.traits().scores;
  std::vector<Position> positions;
  for (const Stand& stand : by_score ? stands : stands.first(0))
    positions.push_back(stand.position);
  const std::vector<Answer> scores = oracle.answer(positions, Precision::exact);

  std::vector<std::optional<Move>> chosen(stands.size());
  std::vector<std::pair<std::size_t, Choice>> choices;
  for (std::size_t index = 0; index < stands.size(); ++index) {
    const Stand& stand = stands[index];
    // Counting the answers to every reply of a wide position would take millions of questions.
    // In the middle of a turn, there are none to count.
    const bool wide = game.wide(stand.position) || is_boundless(game, stand.position) ||
                      moves_again(game, stand.position);
    if (stand.winner == Winner::draw) {
      choices.emplace_back(index, Choice(game, stand, kDraw, !wide));
    } else if (by_score) {
      const Interval score = scores[index].fact.bounds;
      if (score.exact()) choices.emplace_back(index, Choice(game, stand, score.lo, false));
    } else if (wide || rule == Defences::longest) {
      chosen[index] = game.stubborn_move(stand.position);
    } else {
      choices.emplace_back(index, Choice(game, stand, game.limits(stand.position).lo, true));
    }
  }
  Poll poll(game);
  do {
    for (auto& [index, choice] : choices) choice.go_on(poll);
  } while (poll.run(oracle));
  for (const auto& [index, choice] : choices) chosen[index] = choice.chosen();
  return chosen;
}

Repertoire::Repertoire(const Game& game, std::span<const Line> lines) : game_(game) {
  for (const Line& line : lines) {
    const std::vector<Line> steps = steps_of(game, line);
    for (std::size_t step = 1; step < steps.size(); ++step) {
      if (!spelt_.insert(steps[step].moves).second) continue;
      const std::optional<Move> move = move_between(game, steps[step - 1], steps[step]);
      if (!move) continue;
      const Folded image = game.fold(steps[step - 1].position);
      std::vector<Move>& known = moves_[image.position];
      const Move turned = game.fold(*move, image.symmetry);
      if (std::ranges::count(known, turned) == 0) known.push_back(turned);
    }
  }
}

std::vector<Move> Repertoire::moves_from(const Position& position) const {
  const Folded image = game_.fold(position);
  const auto known = moves_.find(image.position);
  if (known == moves_.end()) return {};
  std::vector<Move> moves = known->second;
  for (Move& move : moves) move = game_.unfold(move, image.symmetry);
  return moves;
}

}  // namespace firstmove::analysis
