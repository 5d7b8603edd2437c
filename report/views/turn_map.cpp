#include "report/views/turn_map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "report/formats/format.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

constexpr std::size_t kMostNamed = 12;
constexpr std::size_t kMostPanels = 8;
constexpr int kMostCounted = 999;

/// A listed turn, with all the turns that it stands for.
struct Entry {
  const analysis::MoveResult* result;
  std::vector<Places> images;
  /// The sum of its stones' squared distances from the nearest stone on the board.
  int remoteness = 0;
};

class Mapper {
 public:
  Mapper(const Game& game, const analysis::Verdict& row)
      : game_(game), row_(row), board_(game.diagram(row.line.position).value_or(Diagram{})) {
    measure_places();
    std::map<Winner, std::size_t> counts;
    for (const analysis::MoveResult& result : row.results) {
      Entry& entry =
          entries_.emplace_back(Entry{&result, game.places(row.line.position, result.move)});
      for (const int place : entry.images.front()) entry.remoteness += remoteness_[place];
      ++counts[result.winner];
    }
    std::ranges::stable_sort(entries_, {}, &Entry::remoteness);
    counts_.assign(counts.begin(), counts.end());
    std::ranges::stable_sort(counts_, std::greater{}, &Count::second);
    usual_ = counts_.front().first;
  }

  [[nodiscard]] TurnMap map() const {
    const bool folded =
        std::ranges::any_of(entries_, [](const Entry& e) { return e.images.size() > 1; });
    TurnMap map{
        {fmt::format("{} is to move, and has {} turns{}.", side_name(game_, row_.to_move),
                     grouped(entries_.size()), folded ? ", counting symmetric ones once" : "")}};
    for (const auto& [winner, count] : counts_) {
      const auto where =
          winner == Winner::unknown ? map.sentences.end() : map.sentences.begin() + 1;
      map.sentences.insert(where, sentence(winner, count));
    }
    if (entries_.size() - counts_.front().second <= kMostNamed) return map;
    map.panels.push_back(overview());
    const std::vector<int> firsts = nearer_stones();
    for (std::size_t at = 0; at < std::min(firsts.size(), kMostPanels); ++at) {
      map.panels.push_back(second_stones(firsts[at]));
    }
    if (firsts.size() > kMostPanels) {
      map.sentences.push_back(
          fmt::format("The turns whose nearer stone is farther out than {} appear only in the "
                      "counts of the first map.",
                      name_of_place(firsts[kMostPanels - 1])));
    } else if (!firsts.empty()) {
      map.sentences.push_back(fmt::format(
          "Every turn that the maps do not show, up to symmetry, is {}.", outcome(usual_)));
    }
    return map;
  }

 private:
  using Count = std::pair<Winner, std::size_t>;

  /// An empty board is measured from its middle. In half steps.
  void measure_places() {
    const auto at = [&](int place) {
      return std::pair(2 * (place % board_.width), 2 * (place / board_.width));
    };
    std::vector<std::pair<int, int>> stones;
    for (int place = 0; place < std::ssize(board_.places); ++place) {
      if (board_.places[place].stone) stones.push_back(at(place));
    }
    if (stones.empty()) stones.emplace_back(board_.width - 1, board_.height - 1);
    for (int place = 0; place < std::ssize(board_.places); ++place) {
      const auto [column, row] = at(place);
      int least = std::numeric_limits<int>::max();
      for (const auto& [x, y] : stones) {
        least = std::min(least, ((x - column) * (x - column)) + ((y - row) * (y - row)));
      }
      remoteness_.push_back(least);
    }
  }

  [[nodiscard]] std::string name_of_place(int place) const {
    return fmt::format("{}{}", static_cast<char>('a' + (place % board_.width)),
                       (place / board_.width) + 1);
  }

  [[nodiscard]] std::string outcome(Winner winner) const {
    if (winner == Winner::unknown) return "unknown";
    if (winner == Winner::draw) return "drawn";
    return fmt::format("{} for {}", winner == winner_for(row_.to_move) ? "won" : "lost",
                       side_name(game_, row_.to_move));
  }

  [[nodiscard]] std::string sentence(Winner winner, std::size_t count) const {
    if (count == entries_.size()) return fmt::format("All are {}.", outcome(winner));
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
      if (entry.result->winner != winner || names.size() == kMostNamed) continue;
      names.push_back(game_.move_text(entry.result->move));
    }
    return fmt::format("{} {} {}{} {}.", grouped(count), count == 1 ? "is" : "are", outcome(winner),
                       count > kMostNamed ? ". Of those, the closest to the stones:" : ":",
                       fmt::join(names, ", "));
  }

  [[nodiscard]] Panel overview() const {
    std::vector<int> counts(board_.places.size());
    for (const Entry& entry : entries_) {
      if (entry.result->winner == usual_) continue;
      for (const Places& image : entry.images) {
        for (const int place : image) ++counts[place];
      }
    }
    Panel panel{board_, fmt::format("How many turns with each point are {}",
                                    counts_.size() == 2 ? outcome(counts_[1].first)
                                                        : "not " + outcome(usual_))};
    for (std::size_t place = 0; place < counts.size(); ++place) {
      if (counts[place] == 0) continue;
      panel.diagram.places[place].label =
          counts[place] > kMostCounted ? "+++" : std::to_string(counts[place]);
    }
    return panel;
  }

  /// The nearer stones of the unusual pairs, nearest first, and one of each set of images.
  [[nodiscard]] std::vector<int> nearer_stones() const {
    std::set<std::pair<int, int>> found;
    for (const Entry& entry : entries_) {
      if (entry.result->winner == usual_ || entry.images.front().size() != 2) continue;
      std::pair<int, int> nearest{entry.remoteness + 1, 0};
      for (const Places& image : entry.images) {
        for (const int place : image) nearest = std::min(nearest, {remoteness_[place], -place});
      }
      found.insert(nearest);
    }
    std::vector<int> places;
    places.reserve(found.size());
    for (const auto& each : found) places.push_back(-each.second);
    return places;
  }

  [[nodiscard]] Panel second_stones(int first) const {
    Panel panel{board_, fmt::format("With one stone on {}: the result of each other",
                                    name_of_place(first))};
    panel.diagram.places[first] = {.stone = row_.to_move, .marked = true};
    for (const Entry& entry : entries_) {
      for (const Places& image : entry.images) {
        if (image.size() != 2 || (image[0] != first && image[1] != first)) continue;
        panel.diagram.places[image[0] + image[1] - first].result = entry.result->winner;
      }
    }
    return panel;
  }

  const Game& game_;
  const analysis::Verdict& row_;
  Diagram board_;
  std::vector<int> remoteness_;
  /// The closest in come first.
  std::vector<Entry> entries_;
  /// The commonest result comes first.
  std::vector<Count> counts_;
  Winner usual_ = Winner::unknown;
};

}  // namespace

bool has_long_turns(const Game& game, const analysis::Verdict& row) {
  return std::ranges::any_of(row.results, [&](const analysis::MoveResult& result) {
    return game.places(row.line.position, result.move).front().size() > 1;
  });
}

TurnMap map_turns(const Game& game, const analysis::Verdict& row) {
  return Mapper(game, row).map();
}

}  // namespace firstmove::report
