#include "solver/games/hex/explain/explain.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/games/hex/explain/wording.h"
#include "solver/games/hex/witness.h"

namespace firstmove::hex {
namespace {

/// With `stones`, the winner joins its edges inside `carrier`, though the loser moves first and has
/// every other cell. If the winner was to move, `stones` include its `move`.
struct Connection {
  Side winner = kBlack;
  std::optional<Cell> move{};
  CellSet stones{};
  CellSet carrier{};

  [[nodiscard]] Board board(const Rules& rules) const {
    Board board{.to_move = other(winner)};
    board.of(winner) = stones;
    board.of(other(winner)) = rules.empty(board) & ~carrier;
    return board;
  }
};

/// Drops each cell and stone that a short search can do without.
void trim(const Rules& rules, const Search& search, Connection& connection, StopToken stop) {
  constexpr Work kForWhole = 20000;
  constexpr Work kForEach = 2000;
  constexpr std::size_t kMemory = 32 * kMebibyte;
  Work left = 60000;
  const auto solver = search.make_solver({.memory = kMemory});
  const auto searcher = solver->make_searcher();
  const auto try_out = [&](Connection less, Work budget) {
    const Board board = less.board(rules);
    if (const auto winner = rules.winner(board)) {
      if (winner == less.winner) connection = {less.winner, less.move, less.stones};
      return;
    }
    if (left == 0 || stop.requested()) return;
    const SearchResult result =
        searcher->search({rules.encode(board), kWin}, {.budget = std::min(budget, left)});
    left -= std::min(left, result.work);
    if (result.bounds.hi != kLoss) return;
    less.carrier = carrier_in(rules, board, result.witness);
    connection = less;
  };
  try_out(connection, kForWhole);
  for (CellSet Connection::* const part : {&Connection::carrier, &Connection::stones}) {
    for (const Cell cell : cells_in(connection.*part)) {
      Connection less = connection;
      (less.*part).reset(cell);
      if ((connection.*part)[cell] && cell != connection.move) try_out(less, kForEach);
    }
  }
}

/// Pairs of neighbours are the easiest to follow, so those are tried first: inside the connection,
/// and then anywhere, with any first move. The mirror pairing comes next, and then any pairs.
FoundPairing look_for_pairing(const Rules& rules, const Board& board, const Connection& connection,
                              StopToken stop) {
  constexpr Work kBudget = 100000;
  const Side winner = connection.winner;
  const CellSet empty = rules.empty(board);
  const auto inside = [&](bool neighbours_only) {
    return find_pairing(rules, connection.board(rules), winner,
                        {connection.carrier, {}, neighbours_only, kBudget}, stop);
  };
  const auto anywhere = [&](bool neighbours_only) {
    return find_pairing(rules, board, winner,
                        {empty, connection.move ? empty : CellSet{}, neighbours_only, kBudget},
                        stop);
  };
  FoundPairing found = inside(true);
  if (found.existence != Existence::found) found = anywhere(true);
  if (found.existence != Existence::found && !rules.shape().square()) {
    found = {Existence::unknown, rest_of(rules, board, mirror_pairing(rules.shape()))};
    if (found.pairing.owner == winner && wins(rules, board, found.pairing, stop))
      found.existence = Existence::found;
  }
  if (found.existence != Existence::found) found = inside(false);
  if (found.existence != Existence::found) found = anywhere(false);

  // A winner who is to move needs a move, even if the pairing does not.
  Pairing& pairing = found.pairing;
  if (!pairing.opening) pairing.opening = connection.move;
  std::erase_if(pairing.pairs, [&](const auto& pair) {
    return pair.first == pairing.opening || pair.second == pairing.opening;
  });
  return found;
}

/// The loser tries each pair in turn, until the winner has a chain.
std::vector<Move> play_out(const Rules& rules, Board board, const Pairing& pairing) {
  std::vector<Move> line;
  const auto play = [&](Cell cell) {
    if (rules.winner(board)) return;
    line.push_back(move_at(cell));
    board = Rules::play(board, cell);
  };
  if (pairing.opening) play(*pairing.opening);
  for (const auto& [a, b] : pairing.pairs) {
    play(a);
    play(b);
  }
  return line;
}

/// The connection that a pairing makes, on the stones that it needs.
Connection connection_of(const Rules& rules, const Board& board, Pairing pairing, StopToken stop) {
  Connection connection{pairing.owner, pairing.opening, board.of(pairing.owner)};
  if (pairing.opening) connection.stones.set(*pairing.opening);
  for (const auto& [a, b] : pairing.pairs) connection.carrier.set(a).set(b);
  pairing.opening.reset();
  for (const Cell cell : cells_in(connection.stones & board.of(pairing.owner))) {
    connection.stones.reset(cell);
    connection.stones[cell] = !wins(rules, connection.board(rules), pairing, stop);
  }
  return connection;
}

/// For each part of the carrier that touches no other: the edges and groups beside it, and its
/// cells. A group goes by its first stone.
std::vector<std::string> describe_parts(const Rules& rules, const Connection& connection) {
  const Shape shape = rules.shape();
  const Side winner = connection.winner;
  std::vector<std::string> parts;
  for (CellSet left = connection.carrier; left.any();) {
    const CellSet part = rules.reach(CellSet{}.set(cells_in(left).front()), left);
    left &= ~part;
    Explanation::Words ends;
    if ((part & rules.edge(winner, 0)).any())
      ends.emplace_back(winner == kBlack ? "the top" : "the left");
    for (CellSet beside = rules.around(part) & connection.stones; beside.any();) {
      const Cell stone = cells_in(beside).front();
      ends.push_back(cell_text(shape, stone));
      beside &= ~rules.reach(CellSet{}.set(stone), connection.stones);
    }
    if ((part & rules.edge(winner, 1)).any())
      ends.emplace_back(winner == kBlack ? "the bottom" : "the right");
    parts.push_back("  beside " + joined(ends, " and ") + ": " +
                    joined(words_of(shape, cells_in(part))));
  }
  return parts;
}

Explanation describe(const Rules& rules, const Board& board, const Connection& connection) {
  const Shape shape = rules.shape();
  const std::string winner = colour_of(connection.winner);
  const std::string loser = colour_of(other(connection.winner));
  const std::string stone = connection.winner == kBlack ? "X" : "O";
  const Explanation::Words stones = words_of(shape, cells_in(connection.stones));
  const Explanation::Words carrier = words_of(shape, cells_in(connection.carrier));

  Explanation out{.diagram = diagram_of(shape, board)};
  out.fields = {{"connection", stones}, {"carrier", carrier}};
  for (const Cell cell : cells_in(connection.stones | connection.carrier)) {
    out.diagram.places[cell].marked = true;
  }
  out.picture_key = "The connection and its carrier are shaded.";
  if ((connection.stones & board.of(connection.winner)).any()) {
    out.text_key = "[" + stone + "] a stone of the connection   ";
  }
  if (connection.move) {
    out.move = move_at(*connection.move);
    draw_opening(out.diagram, connection.winner, *connection.move);
    out.text_key += stone + "! the winning move   ";
    out.picture_key += " The winning move has a mark.";
    out.sentences.push_back(winner + " plays " + cell_text(shape, *connection.move) + ".");
  }
  const std::string joins = "joins " + edges_of(connection.winner);
  if (carrier.empty()) {
    out.sentences.push_back(winner + "'s chain " + joins + ": " + joined(stones) + ".");
    return out;
  }
  out.sentences.push_back("Whatever " + loser + " does, " + winner + " " + joins + " with " +
                          (stones.empty() ? "" : joined(stones) + " and ") + "a carrier of " +
                          std::to_string(carrier.size()) + " empty cells:");
  std::vector<std::string> parts = describe_parts(rules, connection);
  if (parts.size() == 1) parts = {"  " + joined(carrier)};
  out.sentences.insert(out.sentences.end(), parts.begin(), parts.end());
  if ((rules.empty(board) & ~connection.carrier & ~connection.stones).any()) {
    out.sentences.push_back("It would not help " + loser + " to have all the other empty cells.");
  }
  return out;
}

void describe_pairing(const FoundPairing& found, Explanation& out) {
  if (found.existence != Existence::found) {
    const bool none = found.existence == Existence::none;
    out.text_key += "* the carrier";
    out.sentences.emplace_back(none ? "No plain pairing of cells wins here."
                                    : "A short search found no plain pairing of cells that wins.");
    out.fields.push_back({"pairing", none ? "none" : "unknown"});
    return;
  }
  const std::vector<Explanation::Words> pairs = draw_pairs(out.diagram, found.pairing);
  out.fields.push_back({"pairing", "wins"});
  out.fields.push_back({"pairs", pairs});
  if (pairs.empty()) return;
  Explanation::Words names;
  for (const Explanation::Words& pair : pairs) names.push_back(joined(pair, "-"));
  out.text_key += "1, 2, ... the pairs of the carrier";
  out.picture_key += " Cells with the same number are a pair.";
  out.sentences.push_back("A pairing does it: " + colour_of(found.pairing.owner) +
                          " answers a move in a pair by taking its other cell.");
  out.sentences.push_back("  " + joined(names));
}

}  // namespace

Explanation explain(const Rules& rules, const Search& search, const Fact& fact, const Fact& after,
                    StopToken stop) {
  const Board board = rules.decode(fact.position);
  const Side winner = fact.bounds.lo == kWin ? board.to_move : other(board.to_move);
  const Board next = rules.decode(after.position);
  Connection connection{winner, {}, next.of(winner), carrier_in(rules, next, after.witness)};
  if (fact.move && next != board) connection.move = cell_of(*fact.move);
  trim(rules, search, connection, stop);
  const FoundPairing found = look_for_pairing(rules, board, connection, stop);
  if (found.existence == Existence::found) {
    connection = connection_of(rules, board, found.pairing, stop);
  }
  Explanation out = describe(rules, board, connection);
  describe_pairing(found, out);
  if (found.existence == Existence::found) out.main_line = play_out(rules, board, found.pairing);
  out.text_key.erase(out.text_key.find_last_not_of(' ') + 1);
  return out;
}

}  // namespace firstmove::hex
