// Connect6 and its kin: a win by threats and null moves. The checker works out every zone for
// itself, and from the zones, which of the opponent's replies each case covers.
#include <algorithm>
#include <utility>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

enum Attack : std::uint8_t { kWin, kKnownBoard, kStones };

/// With the defence that follows it, or the case that it answers.
constexpr int kPassesOfAnAttack = 4;

/// A win survives further stones of the opponent's, if none is in the carrier, and each road gets
/// fewer of them than its slack.
struct Zone {
  static constexpr int kAmple = 100;

  Cells carrier;
  std::vector<std::uint8_t> slack;
};

class ZoneCheck {
 public:
  ZoneCheck(Part& part, const Position& position)
      : part_(part), rules_(part.rules), us_(part.target.prover), them_(1 - us_) {
    for (const int side : {0, 1}) {
      counts_.at(side).resize(rules_.roads.size());
      toggle(side, rules_.each(position.stones.at(side)));
    }
  }

  /// The prover is to place `left` stones. It may leave some out, as a stone more never hurts.
  Zone attack(int left, int depth) {
    require(depth < kDeepest, "the plan is too deep");
    part_.count_passes(kPassesOfAnAttack);
    const int step = part_.in.number(0, kStones + left, "the prover's turn");
    if (step == kWin) {
      Zone zone{{}, std::vector<std::uint8_t>(rules_.roads.size(), Zone::kAmple)};
      for (const Cells& gaps : threats(left)) zone.carrier |= gaps;
      require(zone.carrier.any(), "the prover cannot complete a road");
      return zone;
    }
    if (step == kKnownBoard) {
      require(part_.target.must_win, "a plan rests on a position that may be drawn");
      part_.rely_on({board_.stones, us_, std::min(left, static_cast<int>(empty().count()))});
      return {empty(), std::vector<std::uint8_t>(rules_.roads.size(), 1)};
    }
    const std::vector<int> turn = read_stones(step - kStones);
    enter(us_, turn, left);
    Zone zone = defend(rules_.p, depth + 1);
    leave(us_, turn, left);
    for (const int cell : turn) zone.carrier.set(cell);
    return zone;
  }

  /// The opponent is to place `left` stones.
  Zone defend(int left, int depth) {
    require(left <= 2, "a zone allows two stones a turn at most");
    require(std::cmp_greater_equal(empty().count(), left), "the board is too full for a zone");
    Zone zone = safety(left);
    const std::vector<Cells> gaps = threats(rules_.p);
    for (const Cells& cells : gaps) zone.carrier |= cells;
    std::vector<Replies> open = blocks(gaps, left);
    while (const int head = part_.in.number(0, rules_.cells + 1, "a case")) {
      const std::vector<int> reply = read_stones(head - 1);
      enter(them_, reply, left);
      const Zone below = attack(rules_.p, depth);
      leave(them_, reply, left);
      // So many stones of a real reply may lie elsewhere.
      const int spare = std::max(0, left - (head - 1));
      strike(open, reply, spare, below);
      zone.carrier |= below.carrier;
      std::ranges::transform(zone.slack, below.slack, zone.slack.begin(), [&](int own, int its) {
        const int lowered = its == Zone::kAmple ? its : std::max(1, its - spare);
        return static_cast<std::uint8_t>(std::min(own, lowered));
      });
    }
    for (const auto& [one, others] : open) {
      if (others.none()) continue;
      part_.line.push_back(one);
      if (left == 2) part_.line.push_back(rules_.each(others).front());
      throw Fault("the reply has no answer");
    }
    return zone;
  }

 private:
  /// A cell, and each that makes a reply with it. A reply of one stone names its cell twice.
  using Replies = std::pair<int, Cells>;

  [[nodiscard]] Cells empty() const { return rules_.empty(board_); }

  /// The empty cells of each road that the prover could complete with so many stones.
  [[nodiscard]] std::vector<Cells> threats(int stones) const {
    std::vector<Cells> gaps;
    for (std::size_t road = 0; road < rules_.roads.size(); ++road) {
      if (counts_[us_][road] + stones >= rules_.k && counts_[them_][road] == 0)
        gaps.push_back(rules_.roads[road] & empty());
    }
    return gaps;
  }

  /// The zone within which the opponent cannot complete a road with `left` stones.
  [[nodiscard]] Zone safety(int left) const {
    Zone zone{{}, std::vector<std::uint8_t>(rules_.roads.size())};
    const int room = rules_.k - left;
    std::ranges::transform(counts_[us_], counts_[them_], zone.slack.begin(), [&](int us, int them) {
      return static_cast<std::uint8_t>(us > 0 ? Zone::kAmple : std::max(0, room - them));
    });
    require(std::ranges::count(zone.slack, 0) == 0, "the opponent completes a road first");
    return zone;
  }

  /// The replies that meet every threat. The others lose at once.
  [[nodiscard]] std::vector<Replies> blocks(const std::vector<Cells>& gaps, int left) const {
    std::vector<Replies> replies;
    const Cells free = empty();
    for (const int one : rules_.each(gaps.empty() ? free : gaps.front())) {
      Cells others = left == 1 ? only(one) : free & ~only(one);
      for (const Cells& cells : gaps) {
        if (!cells[one]) others &= cells;
      }
      replies.emplace_back(one, others);
    }
    return replies;
  }

  /// Strikes out the replies with at most `spare` stones outside `placed`, if `zone` survives
  /// those.
  void strike(std::vector<Replies>& open, const std::vector<int>& placed, int spare,
              const Zone& zone) const {
    Cells named;
    for (const int cell : placed) named.set(cell);
    // Where one stone alone does no harm.
    Cells safe = spare > 0 ? ~zone.carrier : Cells();
    for (std::size_t road = 0; spare > 0 && road < rules_.roads.size(); ++road) {
      if (zone.slack[road] == 1) safe &= ~rules_.roads[road];
    }
    for (auto& [one, others] : open) {
      if (named[one]) {
        others &= ~(named | safe);
      } else if (safe[one]) {
        Cells also = spare == 2 ? safe : Cells();
        for (const int road : rules_.roads_through[one]) {
          if (zone.slack[road] == 2) also &= ~rules_.roads[road];
        }
        others &= ~(named | also | only(one));
      }
    }
  }

  std::vector<int> read_stones(int count) {
    std::vector<int> cells;
    for (Cells free = empty(); count > 0; --count) {
      cells.push_back(part_.read_cell());
      require(free[cells.back()], "a stone goes on a cell that is taken");
      free.reset(cells.back());
    }
    return cells;
  }

  /// The line of moves gets `left` stones, whatever their true number.
  void enter(int side, std::vector<int> cells, int left) {
    toggle(side, cells);
    cells.resize(left, kAnywhere);
    part_.line.insert(part_.line.end(), cells.begin(), cells.end());
  }

  void leave(int side, const std::vector<int>& cells, int left) {
    toggle(side, cells);
    part_.line.resize(part_.line.size() - left);
  }

  void toggle(int side, const std::vector<int>& cells) {
    for (const int cell : cells) {
      const bool placed = board_.stones[side].flip(cell)[cell];
      for (const int road : rules_.roads_through[cell]) counts_[side][road] += placed ? 1 : -1;
    }
  }

  Part& part_;
  const Rules& rules_;
  int us_;
  int them_;
  Position board_;
  /// Each side's stones in each road.
  std::array<std::vector<std::uint8_t>, 2> counts_;
};

}  // namespace

void check_zone(Part& part, const Position& position) {
  ZoneCheck check(part, position);
  position.mover == part.target.prover ? check.attack(position.left, 0)
                                       : check.defend(position.left, 0);
}

}  // namespace firstmove::checker
