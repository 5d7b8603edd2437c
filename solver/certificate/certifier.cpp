#include "solver/certificate/certifier.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "solver/core/error.h"

namespace firstmove {
namespace {

/// Half of what a checker allows.
constexpr std::size_t kMostAssumptions = std::size_t{1} << 17U;

/// A statement's winner and score, as the one number that the heading gives them.
int result_code(Winner winner, std::optional<Score> score) {
  const int code = static_cast<int>(winner) - static_cast<int>(Winner::first);
  if (!score) return code;
  return code + (3 * (1 + std::abs(score->value())));
}

}  // namespace

void put_varint(std::string& out, std::size_t number) {
  constexpr std::size_t kMore = 128;
  for (; number >= kMore; number /= kMore) out += static_cast<char>(kMore + (number % kMore));
  out += static_cast<char>(number);
}

std::string board_bytes(Side mover, int left, int cells,
                        const std::function<bool(Side, int)>& has) {
  std::string bytes{static_cast<char>(mover), static_cast<char>(left)};
  for (int first = 0; first < cells; first += 4) {
    int byte = 0;
    for (int cell = std::min(cells, first + 4) - 1; cell >= first; --cell)
      byte = (4 * byte) + (has(Side::first, cell) ? 1 : 0) + (has(Side::second, cell) ? 2 : 0);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

Position plainest_image(const GameRules& game, const Position& position) {
  const Position image = game.fold(position).position;
  return game.to_move(image) == game.to_move(position) ? image : position;
}

std::vector<ProofTarget> targets_of(const Game& game, const Statement& statement) {
  const Position& position = statement.line.position;
  if (game.finished(position)) return {};
  if (statement.winner == Winner::draw) return {{Side::first, false}, {Side::second, false}};
  const Side winner = statement.winner == Winner::first ? Side::first : Side::second;
  if (!statement.score) return {{winner, true}};
  const int score = std::abs(statement.score->value());
  std::vector<ProofTarget> targets{{winner, true, score - 1}};
  // A quicker win would leave twice so many cells empty.
  if (game.certifier()->empty_cells(position) > 2 * score)
    targets.push_back({other(winner), false, score});
  return targets;
}

std::string first_line_of(std::span<const Statement> statements) {
  const bool scores =
      std::ranges::any_of(statements, [](const auto& each) { return each.score.has_value(); });
  return scores ? "firstmove certificate 2\n" : "firstmove certificate 1\n";
}

std::string heading_of(const Certifier& certifier, std::span<const Statement> statements) {
  std::string bytes;
  for (const int number : certifier.rules()) put_varint(bytes, number);
  put_varint(bytes, statements.size());
  for (const Statement& statement : statements) {
    const std::vector<int> moves = certifier.moves(statement.line);
    put_varint(bytes, moves.size());
    for (const int move : moves) put_varint(bytes, move);
    put_varint(bytes, result_code(statement.winner, statement.score));
  }
  return bytes;
}

Draft::Draft(const Game& game, Searcher& searcher, const PartRequest& request, StopToken stop)
    : game_(game), searcher_(searcher), request_(request), stop_(stop) {
  for (const Fact& fact : request.known_facts) {
    known_facts_.emplace(fact.position, &fact);
    searcher.learn(fact);
  }
}

std::optional<Part> Draft::write(const Game& game, const Certifier& certifier, Searcher& searcher,
                                 const PartRequest& request, StopToken stop) {
  Draft draft(game, searcher, request, stop);
  try {
    certifier.prove(draft);
  } catch (const Stopped&) {
    return std::nullopt;
  }
  Part& part = draft.part_;
  put_varint(part.bytes, static_cast<int>(request.target.prover));
  put_varint(part.bytes, (2 * request.target.margin) + (request.target.must_win ? 1 : 0));
  for (const auto list : {std::span(request.claims).first(part.claims),
                          std::span<const Position>(part.assumptions)}) {
    put_varint(part.bytes, list.size());
    for (const Position& position : list) part.bytes += certifier.board(position);
  }
  part.bytes += draft.steps_;
  return std::move(part);
}

const Position* Draft::next_claim() {
  if (part_.claims == request_.claims.size() || (part_.claims > 0 && spent())) return nullptr;
  return &request_.claims[part_.claims++];
}

void Draft::put(int number) {
  if (stop_.requested()) throw Stopped{};
  put_varint(steps_, number);
}

bool Draft::spent(std::size_t more) const {
  return steps_.size() + more >= request_.room || part_.work >= request_.budget ||
         assumed_.size() >= kMostAssumptions;
}

int Draft::assume(const Position& position) {
  const auto [entry, is_new] = assumed_.try_emplace(position, assumed_.size());
  if (is_new) part_.assumptions.push_back(position);
  return entry->second;
}

void Draft::assume_an_image(const Position& position) { assume(plainest_image(game_, position)); }

bool Draft::bears_out(const Fact& fact) const {
  const Side mover = game_.to_move(fact.position);
  const Score threshold = target().threshold(mover);
  return mover == target().prover ? fact.bounds.lo >= threshold && fact.move
                                  : fact.bounds.hi < threshold;
}

Fact Draft::answer(const Position& position) {
  if (!known_facts_.empty()) {
    const Folded image = game_.fold(position);
    if (const auto known = known_facts_.find(image.position); known != known_facts_.end()) {
      Fact fact = unfolded(game_, *known->second, position, image.symmetry);
      if (bears_out(fact)) return fact;
    }
  }
  const Score threshold = target().threshold(game_.to_move(position));
  SearchResult result = searcher_.search({position, threshold}, {.stop = stop_});
  part_.work += result.work;
  if (!result.bounds.settles(threshold)) throw Stopped{};
  Fact fact{position, result.bounds, result.move};
  fact.witness = std::move(result.witness);
  return fact;
}

bool Draft::holds(const Position& position) { return bears_out(answer(position)); }

Fact Draft::advice(const Position& position) {
  Fact fact = answer(position);
  if (bears_out(fact)) return fact;
  throw Contradiction("a search denies a result that was found before, so there is no proof:\n" +
                      game_.draw(position));
}

}  // namespace firstmove
