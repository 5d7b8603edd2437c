#include "solver/retrograde/pass.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::retrograde {
namespace {

/// Orders the states of open parents, for the side to move.
int worth_of(State state) {
  if (state == kCanDraw) return 0;
  return state % 2 == 1 ? kDecided - state : state - kDecided;
}

void find_all(std::span<const std::uint8_t> bytes, int value, std::vector<std::uint32_t>& places) {
  places.clear();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const void* const next = std::memchr(&bytes[at], value, bytes.size() - at);
    if (next == nullptr) return;
    at = static_cast<std::size_t>(static_cast<const std::uint8_t*>(next) - bytes.data());
    places.push_back(static_cast<std::uint32_t>(at));
  }
}

State next_due(std::span<const State> parents, Plies ply) {
  // The states up to this ply wrap round, and so come last.
  const auto first = static_cast<State>(ply + 1);
  State wait = kDecided;
  for (const State state : parents) wait = std::min(wait, static_cast<State>(state - first));
  return first + wait >= kCanDraw ? kDecided : static_cast<State>(first + wait);
}

void check_length(Plies plies) {
  if (plies > kMostPlies) throw SystemError("a game is too long for the codes of its table");
}

}  // namespace

std::vector<Layer::Home> homes_after_captures(const Layer& lower, Squares own) {
  std::vector<Layer::Home> homes;
  for (Squares rest = own; rest != 0; rest &= rest - 1)
    homes.push_back(lower.home(own ^ (rest & -rest)));
  return homes;
}

class Pass::Sweep {
 public:
  Sweep(Pass& pass, Plies ply, const Row& row, Found& found)
      : pass_(pass),
        material_(pass.material_),
        ply_(ply),
        row_(row),
        found_(found),
        waiting_(pass.layer_.own(row.number)),
        images_(pass.layer_.images(row.number)),
        free_(material_.board() & ~waiting_) {}

  void find_finished() {
    for (std::uint32_t column = 0; column < row_.parents.size(); ++column) {
      const std::optional<Score> end = material_.outcome(parent(column));
      if (!end) continue;
      if (*end != kDraw) found_.counts.won += images_;
      // A win counts as one ply, so it falls due in the next pass.
      row_.parents[column] = *end > kDraw ? 1 : kDecided;
      if (*end < kDraw) decide(column);
    }
  }

  void find_wins() {
    find_all(row_.codes, code_of(ply_ - 1), pass_.columns_);
    for (const std::uint32_t lost : pass_.columns_) {
      for (const Squares before : steps_back(lost)) {
        if (const auto column = free_.rank(before); row_.parents[column] != kDecided)
          decide(column);
      }
    }
    // By now about half of the parents are decided, and need no look at their captures.
    if (ply_ == 1) weigh_captures();
    find_all(row_.parents, ply_, pass_.columns_);
    for (const std::uint32_t column : pass_.columns_) decide(column);
  }

  void find_losses() {
    find_all(row_.parents, ply_, pass_.columns_);
    for (const std::uint32_t column : pass_.columns_) try_loss(column);
    find_all(row_.codes, code_of(ply_ - 1), pass_.columns_);
    if (is_quicker_to_try_all(pass_.columns_.size())) {
      for (std::uint32_t column = 0; column < row_.parents.size(); ++column) {
        if (may_lose(row_.parents[column])) try_loss(column);
      }
      return;
    }
    pass_.tried_.assign(row_.parents.size(), false);
    for (const std::uint32_t won : pass_.columns_) {
      for (const Squares before : steps_back(won)) {
        const std::uint32_t column = free_.rank(before);
        if (!may_lose(row_.parents[column]) || pass_.tried_[column]) continue;
        pass_.tried_[column] = true;
        try_loss(column);
      }
    }
  }

 private:
  [[nodiscard]] Pieces parent(std::uint32_t column) const {
    return {free_.spread(pass_.patterns_[column]), waiting_};
  }

  std::span<const Squares> steps_back(std::uint32_t column) {
    return {before_.data(), material_.steps_back(parent(column), before_)};
  }

  std::span<const Squares> steps(std::uint32_t column) {
    return {after_.data(), material_.steps(parent(column), after_)};
  }

  /// Whether it is open, and all its captures lose by this ply.
  [[nodiscard]] bool may_lose(State state) const {
    return state % 2 == 0 && std::cmp_less_equal(state, ply_);
  }

  [[nodiscard]] bool is_quicker_to_try_all(std::size_t won) const {
    constexpr std::size_t kFew = 256;
    if (won < row_.parents.size() / kFew) return false;
    std::uint32_t open = 0;
    for (const State state : row_.parents) open += may_lose(state) ? 1 : 0;
    return open < 2 * won;
  }

  void try_loss(std::uint32_t column) {
    for (const Squares after : steps(column)) {
      if ((after & waiting_) != 0) continue;
      const Code code = row_.codes[free_.rank(after)];
      if (code == 0 || code % 2 == 1 || code > code_of(ply_ - 1)) return;
    }
    decide(column);
  }

  void decide(std::uint32_t column) {
    row_.parents[column] = kDecided;
    (ply_ % 2 == 1 ? found_.counts.first : found_.counts.second) += images_;
    for (Layer::Home home = pass_.turned_.home(parent(column).own); home.symmetries != 0;
         home.symmetries &= home.symmetries - 1) {
      found_.slots.push_back(pass_.turned_.slot(home, waiting_));
    }
  }

  /// The children of the captures on one square.
  struct Below {
    const Material::Mapping* mapping;
    Ranking free;
    std::span<const Code> codes;
  };

  [[nodiscard]] std::vector<Below> rows_below() const {
    std::vector<Below> rows;
    if (!pass_.lower_) return rows;
    const Layer& lower = *pass_.lower_;
    for (const Layer::Home home : homes_after_captures(lower, waiting_)) {
      rows.push_back({&lower.mapping(home), Ranking(material_.board() & ~lower.own(home.row)),
                      row_.lower.subspan(rows.size() * lower.width(), lower.width())});
    }
    return rows;
  }

  void weigh_captures() {
    const std::vector<Below> rows = rows_below();
    const Ranking victims(waiting_);
    const auto code_after = [&](Squares after) {
      if (rows.empty()) return code_of(material_.outcome({waiting_ & ~after, after}).value());
      const Below& below = rows[victims.number(std::countr_zero(after & waiting_))];
      return below.codes[below.free.rank(mapped(after, *below.mapping))];
    };
    for (std::uint32_t column = 0; column < row_.parents.size(); ++column) {
      State& best = row_.parents[column];
      if (best != 0) continue;
      for (const Squares after : steps(column)) {
        if ((after & waiting_) == 0) continue;
        // A child's code is its parent's plies.
        const Code code = code_after(after);
        check_length(code);
        const State state = code == 0 ? kCanDraw : code;
        if (worth_of(state) > worth_of(best)) best = state;
      }
    }
  }

  Pass& pass_;
  const Material& material_;
  Plies ply_;
  Row row_;
  Found& found_;
  Squares waiting_;
  std::size_t images_;
  Ranking free_;
  Material::Steps before_{};
  Material::Steps after_{};
};

Pass::Pass(const Material& material, Force force)
    : material_(material),
      layer_(material, force),
      turned_(material, force.turned()),
      patterns_(patterns_of(std::popcount(material.board()) - force.own, force.other)) {
  if (force.own > material.fewest()) lower_.emplace(material, Force{force.own - 1, force.other});
}

State Pass::run(Plies ply, const Row& row, Found& found) {
  check_length(ply);
  Sweep sweep(*this, ply, row, found);
  if (ply == 0) {
    sweep.find_finished();
    return 1;
  }
  ply % 2 == 1 ? sweep.find_wins() : sweep.find_losses();
  return next_due(row.parents, ply);
}

}  // namespace firstmove::retrograde
