#include "library/analysis_of.h"

namespace firstmove {

Analysis analysis_of(const Game& game, const analysis::Verdict& verdict) {
  const auto number = [&](const std::optional<Score>& score) {
    return score && verdict.scored ? std::optional<int>(score->value()) : std::nullopt;
  };
  Analysis told{verdict.line.moves,
                std::string(name_of(verdict.winner)),
                number(verdict.score),
                verdict.best ? game.move_text(*verdict.best) : "",
                {},
                std::string(word_for(verdict.basis))};
  for (const analysis::MoveResult& result : verdict.results) {
    told.results.push_back({game.move_text(result.move), std::string(name_of(result.winner)),
                            number(result.score), std::string(word_for(result.basis))});
  }
  return told;
}

}  // namespace firstmove
