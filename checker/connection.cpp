// Hex: the derivation of a virtual connection. The checker works out every carrier for itself.
#include <algorithm>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

enum Rule : std::uint8_t { kPath, kEither, kPair, kAgain, kGiven };

constexpr int kPassesOfAPair = 8;

class Derivation {
 public:
  Derivation(Part& part, const Position& position)
      : part_(part),
        rules_(part.rules),
        side_(part.target.prover),
        theirs_(position.stones.at(1 - side_)) {}

  /// `owned` is what the prover has by then. A lemma holds wherever it has its stones, so checking
  /// those at every level adds nothing to soundness, but finds a fault where it lies.
  Lemma read(const Cells& owned, int depth) {
    require(depth < kDeepest, "the derivation is too deep");
    const int rule = part_.in.number(0, kGiven, "a rule");
    Lemma lemma;
    switch (rule) {
      case kPath: lemma = path(owned, depth + 1); break;
      case kEither: lemma = either(owned, depth + 1); break;
      case kPair: lemma = pair(owned, depth + 1); break;
      case kAgain: lemma = part_.lemmas[read_index(part_.lemmas.size())]; break;
      default: lemma = given();
    }
    lemma.carrier &= ~lemma.stones;
    require_none(lemma.stones & ~owned, "a connection needs a stone at ");
    require_none((lemma.stones | lemma.carrier) & theirs_, "a connection needs the opponent's ");
    require(part_.lemmas.size() < kMostRemembered, "the part has too many lemmas");
    if (rule != kAgain) part_.lemmas.push_back(lemma);
    return lemma;
  }

 private:
  /// Links end to end. The joints must be stones, and so must any cell that two links both need.
  Lemma path(const Cells& owned, int depth) {
    Lemma whole;
    const int first = part_.in.number(0, rules_.cells + 1, "an end");
    int at = first;
    for (int links = part_.in.number(1, rules_.cells + 1, "the length of a path"); links > 0;) {
      const int next = part_.in.number(0, rules_.cells + 2, "a link") - 1;
      if (next >= 0) {
        const std::vector<int>& beside = rules_.neighbours.at(side_)[at];
        require(std::ranges::find(beside, next) != beside.end(), "a path has a gap");
        at = next;
      } else {
        const Lemma link = read(owned, depth);
        require(at == link.ends.first || at == link.ends.second, "a path has a gap");
        at = link.ends.first + link.ends.second - at;
        whole.stones |= link.stones | (link.carrier & whole.carrier);
        whole.carrier |= link.carrier;
      }
      if (--links > 0 && at < rules_.cells) whole.stones.set(at);
    }
    whole.ends = std::minmax(first, at);
    return whole;
  }

  /// Several ways, each of which takes one move, its key. No one reply spoils them all.
  Lemma either(const Cells& owned, int depth) {
    Lemma whole;
    Cells unanswered = rules_.board & ~(owned | theirs_);
    Cells common = rules_.board;
    const int ways = part_.in.number(1, rules_.cells, "the number of ways");
    for (int way = 0; way < ways; ++way) {
      part_.count_passes();
      const int key = part_.read_cell();
      part_.line.insert(part_.line.end(), {some_reply(unanswered & ~only(key)), key});
      const Lemma then = read(owned | only(key), depth);
      require(way == 0 || then.ends == whole.ends, "two ways join different ends");
      part_.line.resize(part_.line.size() - 2);
      whole = {whole.stones | (then.stones & ~only(key)), whole.carrier | then.carrier | only(key),
               then.ends};
      common &= then.carrier | only(key);
      unanswered &= common;
    }
    if (unanswered.any()) {
      part_.line.push_back(some_reply(unanswered));
      throw Fault("the reply has no answer");
    }
    // What is left lies on stones of the prover's, since no carrier has one of the opponent's.
    whole.stones |= common;
    return whole;
  }

  /// Two empty cells are as good as stones, if either one makes the other needless.
  Lemma pair(const Cells& owned, int depth) {
    part_.count_passes(kPassesOfAPair);
    const int one = part_.read_cell();
    const int other = part_.read_cell();
    require(one != other, "a pair has only one cell");
    const Cells both = only(one) | only(other);
    Cells helpers;
    for (int count = part_.in.number(0, rules_.cells, "the number of stones"); count > 0; --count)
      helpers.set(part_.read_cell());
    Lemma lemma = read(owned | both, depth);
    const Cells usable = lemma.stones | lemma.carrier | both | rules_.edges |
                         only(lemma.ends.first) | only(lemma.ends.second);
    lemma.stones = (lemma.stones | helpers) & ~both;
    lemma.carrier |= both;
    require_bypass(one, usable, lemma.stones | rules_.edges | only(other));
    require_bypass(other, usable, lemma.stones | rules_.edges | only(one));
    return lemma;
  }

  /// Every two `usable` neighbours of the cell must touch, or be joined through `stones`.
  void require_bypass(int cell, const Cells& usable, const Cells& stones) const {
    const Cells beside = rules_.reach(side_, cell, {}) & usable;
    for (const int from : rules_.neighbours.at(side_)[cell]) {
      if (usable[from] && !within(beside, rules_.reach(side_, from, stones) | only(from)))
        throw Fault("a pair cannot do without " + rules_.cell_name(cell));
    }
  }

  Lemma given() {
    part_.count_passes();
    const Position& position = part_.assumptions[read_index(part_.assumptions.size())];
    require(position.mover != side_, "a connection is assumed with the prover to move");
    part_.rely_on(position);
    return {position.stones.at(side_), rules_.empty(position), {rules_.cells, rules_.cells + 1}};
  }

  int read_index(std::size_t size) {
    return part_.in.number(0, static_cast<int>(size) - 1, "a reference");
  }

  /// For the line of moves.
  [[nodiscard]] int some_reply(Cells cells) const {
    for (const int played : part_.line) {
      if (played != kAnywhere) cells.reset(played);
    }
    for (int cell = 0; cell < rules_.cells; ++cell) {
      if (cells[cell]) return cell;
    }
    return kAnywhere;
  }

  void require_none(const Cells& cells, const char* otherwise) const {
    if (cells.any()) throw Fault(otherwise + rules_.cell_name(rules_.each(cells).front()));
  }

  Part& part_;
  const Rules& rules_;
  int side_;
  Cells theirs_;
};

}  // namespace

void check_connection(Part& part, const Position& position) {
  const Lemma lemma = Derivation(part, position).read(position.stones.at(part.target.prover), 0);
  require(lemma.ends == std::pair(part.rules.cells, part.rules.cells + 1),
          "the connection does not join the edges");
}

}  // namespace firstmove::checker
