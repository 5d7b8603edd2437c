#include "jobs/proof/known_facts.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <unordered_set>
#include <utility>

namespace firstmove::jobs {

void add_known_facts(const Game& game, const storage::FactSource& source, std::size_t steps,
                     workers::Job& job) {
  constexpr std::size_t kMostChildren = 256;
  constexpr std::size_t kStepsIfWide = 16;
  std::multimap<Work, Question, std::greater<>> open;
  std::unordered_set<Question> seen;
  const auto visit = [&](const Question& question, bool is_root) {
    const Folded image = game.fold(question.position);
    if (!seen.insert({image.position, question.threshold}).second) return;
    const auto fact = source.find(image.position);
    if (fact) job.known_facts.push_back(unfolded(game, *fact, question.position, image.symmetry));
    if (fact && fact->bounds.settles(question.threshold)) return;
    const Work lead = source.lead(image.position);
    if (lead != 0) job.leads.push_back({question.position, lead});
    // A fact that answers another question may still rest on facts that help with this one. A wide
    // position is expensive to expand, and an open-ended search leaves no leads below it.
    const bool wide = game.wide(question.position);
    if (wide && game.open_ended(question.position)) return;
    if ((is_root && !wide) || fact || lead != 0)
      open.emplace(std::max(lead, fact ? fact->work : 0), question);
  };

  visit(job.question, true);
  while (steps > 0 && !open.empty()) {
    const Question question = std::move(open.extract(open.begin()).mapped());
    steps -= std::min(steps, game.wide(question.position) ? kStepsIfWide : 1);
    for (const Move move : game.expand(question, kMostChildren).moves) {
      const Position child = game.play(question.position, move);
      const Turn turn = turn_between(game, question.position, child);
      visit({child, child_threshold(turn, question.threshold)}, false);
    }
  }
}

void add_known_facts(const Game& game, const storage::FactSource& source, PartRequest& request) {
  constexpr std::size_t kMostLookUps = std::size_t{1} << 13U;
  if (source.empty()) return;
  std::deque<Position> open(request.claims.begin(), request.claims.end());
  std::unordered_set<Position> seen;
  for (; !open.empty() && seen.size() < kMostLookUps; open.pop_front()) {
    const Position& position = open.front();
    const Folded image = game.fold(position);
    if (game.finished(position) || !seen.insert(image.position).second) continue;
    const auto fact = source.find(image.position);
    if (fact) request.known_facts.push_back(*fact);
    if (game.to_move(position) == request.target.prover) {
      if (fact && fact->move)
        open.push_back(game.play(position, game.unfold(*fact->move, image.symmetry)));
    } else if (!game.wide(position)) {
      for (const Move move : game.legal_moves(position)) open.push_back(game.play(position, move));
    }
  }
}

}  // namespace firstmove::jobs
