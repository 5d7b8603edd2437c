#include "checker/verify.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

constexpr int kMostStatements = 1 << 16;
constexpr int kMostParts = 1 << 22;
/// For the claims of all parts, each of which costs its bytes and some overhead.
constexpr std::size_t kRoomForClaims = std::size_t{512} << 20U;
constexpr std::size_t kOverhead = 95;

/// The work that a block may take: so much for each of its bytes in the file, and its share of a
/// fixed amount.
constexpr std::uint64_t kWorkPerByte = std::uint64_t{1} << 18U;
constexpr std::uint64_t kFixedWork = std::uint64_t{1} << 28U;

/// A fault in a part, after `line` from the claim `from`.
struct Trail {
  std::string reason;
  std::size_t part = 0;
  ProofTarget target{};
  std::optional<Position> from{};
  std::vector<int> line{};
};

class Certificate {
 public:
  Certificate(const std::filesystem::path& path, File& file, Reader heading)
      : path_(path),
        rules_(heading),
        has_scores_(file.version() > 1 && rules_.family == Family::connect4) {
    for (int count = heading.number(1, kMostStatements, "the number of statements"); count > 0;
         --count) {
      read_statement(heading);
    }
    parts_ = heading.number(0, kMostParts, "the number of parts");
    require(heading.ended(), "there is more after the heading");
    while (offsets_.size() < parts_) list_claims(file);
    require(file.ended(), "there is more after the last part");
  }

  [[nodiscard]] Verdict check(int threads, const Watcher& watcher) const {
    Verdict verdict{rules_.name(), {}, offsets_.size(), unsupported()};
    if (!verdict.rejection) verdict.rejection = check_parts(threads, watcher);
    if (!verdict.rejection) verdict.statements = statements_;
    return verdict;
  }

 private:
  /// What a statement needs.
  struct Need {
    std::size_t statement;
    ProofTarget target;
    Position position;
  };

  void read_statement(Reader& in) {
    Position position = rules_.start();
    std::string moves;
    const int length = in.number(0, rules_.cells + 1, "the number of moves");
    for (int number = 1; number <= length; ++number) {
      in.spend(rules_.pass());
      require(!rules_.over(position), "a statement goes on after the end of the game");
      const bool swap =
          rules_.family == Family::hex && rules_.width == rules_.height && number == 2;
      const int move = in.number(0, rules_.moves() - (swap ? 0 : 1), "a move");
      const int cell = move == rules_.moves() ? rules_.cells : rules_.cell_for(position, move);
      require(cell >= 0, "a statement has a move that cannot be made");
      position = cell == rules_.cells ? rules_.swapped(position) : rules_.play(position, cell);
      append(moves, cell);
    }
    const int code = in.number(0, has_scores_ ? (3 * rules_.cells) + 5 : 2, "a result");
    Statement statement{std::move(moves), static_cast<Result>(code % 3)};
    // Of the winner, or -1 if it is not stated.
    const int score = (code / 3) - 1;
    require(score < 0 || (score == 0) == (statement.result == Result::draw),
            "a score does not suit its result");
    if (score >= 0)
      statement.score = statement.result == static_cast<Result>(position.mover) ? score : -score;
    for (const int side : {0, 1}) note_need(position, side, statement.result, score);
    statements_.push_back(std::move(statement));
  }

  /// What one side must achieve, if the next statement is to hold.
  void note_need(const Position& position, int side, Result result, int score) {
    const bool wins = result == static_cast<Result>(side);
    const auto empty = static_cast<int>(rules_.empty(position).count());
    if (rules_.over(position)) {
      require(rules_.wins(side, position.stones.at(side)) == wins &&
                  (score <= 0 || score == 1 + (empty / 2)),
              "a finished game is misjudged");
    } else if (wins) {
      // This also keeps half of the spare cells within the byte that `key` has for it.
      require(empty > 2 * (score - 1), "a score is higher than any win can have");
      needs_.push_back({statements_.size(), {side, true, 2 * std::max(0, score - 1)}, position});
    } else if (result == Result::draw || (score > 0 && empty > 2 * score)) {
      needs_.push_back({statements_.size(), {side, false, 2 * std::max(0, score)}, position});
    }
  }

  void append(std::string& moves, int cell) const {
    constexpr int kOneDigit = 9;
    const bool columns = rules_.family == Family::connect4;
    if (!moves.empty() && (!columns || rules_.width > kOneDigit)) moves += ' ';
    if (cell == kAnywhere || cell == rules_.cells) {
      moves += cell == kAnywhere ? "*" : "swap";
    } else {
      moves += columns ? std::to_string((cell % rules_.width) + 1) : rules_.cell_name(cell);
    }
  }

  [[nodiscard]] std::string key(ProofTarget target, const Position& position) const {
    return std::string{static_cast<char>((2 * target.prover) + (target.must_win ? 1 : 0)),
                       static_cast<char>(target.spare / 2)} +
           rules_.bytes_of(position);
  }

  /// The file has just read the part.
  [[nodiscard]] std::uint64_t work_limit(const File& file, std::size_t number) const {
    // With three stones in a turn there are no zones, and honest proofs repeat themselves far more.
    const std::uint64_t per_byte = kWorkPerByte * (std::max(rules_.p, rules_.q) == 3 ? 8 : 1);
    return (per_byte * (file.offset() - offsets_[number])) + (kFixedWork / parts_);
  }

  void list_claims(File& file) {
    offsets_.push_back(file.offset());
    const std::string bytes = file.block();
    const Part part(rules_, bytes, work_limit(file, offsets_.size() - 1));
    require(has_scores_ || part.target.spare == 0, "the target is out of range");
    const std::size_t before = claims_.size();
    for (const Position& position : part.claims) {
      const auto entry = claims_.try_emplace(key(part.target, position), duties_.size()).first;
      require(claims_.size() * (entry->first.size() + kOverhead) <= kRoomForClaims,
              "the parts have too many claims");
    }
    duties_.push_back(claims_.size() - before);
  }

  /// A part is read a second time for its check, and must still have the claims that it was listed
  /// for.
  void require_unchanged(std::size_t number, const Part& part) const {
    std::unordered_set<std::string> met;
    for (const Position& position : part.claims) {
      const auto entry = claims_.find(key(part.target, position));
      if (entry != claims_.end() && entry->second == number) met.insert(entry->first);
    }
    require(met.size() == duties_[number], "the file changed during the check");
  }

  /// The symmetry that takes a need to a claim which passes the test, or null.
  template <class Test>
  [[nodiscard]] const std::vector<int>* symmetry_for(const Need& need, Test test) const {
    for (const std::vector<int>& map : rules_.symmetries) {
      Position image = need.position;
      for (Cells& stones : image.stones) stones = rules_.image(stones, map);
      if (test(key(need.target, image))) return &map;
    }
    return nullptr;
  }

  [[nodiscard]] std::optional<Rejection> unsupported() const {
    for (const Need& need : needs_) {
      if (symmetry_for(need, [&](const auto& key) { return claims_.contains(key); }) == nullptr)
        return Rejection{"no part claims the stated result", statements_[need.statement].moves};
    }
    return std::nullopt;
  }

  /// Checks one part, and adds its work to `spent`.
  [[nodiscard]] std::optional<Trail> check_part(std::size_t number, std::uint64_t& spent,
                                                const Trail* sought = nullptr) const {
    File file(path_);
    file.seek(offsets_[number]);
    const std::string bytes = file.block();
    Part part(rules_, bytes, work_limit(file, number));
    std::optional<Trail> trail = find_fault(part, number, sought);
    spent += part.in.spent();
    return trail;
  }

  /// With a position that is `sought`, the trail leads to where the part assumes it.
  [[nodiscard]] std::optional<Trail> find_fault(Part& part, std::size_t number,
                                                const Trail* sought) const {
    require_unchanged(number, part);
    if (sought != nullptr) {
      const auto wanted = [&](const Position& position) {
        return key(part.target, position) == key(sought->target, sought->from.value_or(Position{}));
      };
      if (std::ranges::none_of(part.assumptions, wanted)) return std::nullopt;
      part.sought = sought->from;
    }
    for (const Position& position : part.assumptions) {
      if (!claims_.contains(key(part.target, position)))
        return Trail{"it assumes a position that no part claims", number + 1};
    }
    try {
      part.check();
      return std::nullopt;
    } catch (const TooMuchWork& fault) {
      return sought == nullptr ? std::optional(Trail{fault.what(), number + 1}) : std::nullopt;
    } catch (const Fault& fault) {
      Trail trail{fault.what(), number + 1, part.target, {}, part.line};
      if (part.claim < part.claims.size()) trail.from = part.claims[part.claim];
      if (sought == nullptr) return trail;
      if (part.found_by == nullptr) return std::nullopt;
      for (const int cell : turned_back(sought->line, *part.found_by)) trail.line.push_back(cell);
      return Trail{sought->reason, sought->part, trail.target, trail.from, trail.line};
    }
  }

  /// The first fault is that of the lowest part.
  [[nodiscard]] std::optional<Rejection> check_parts(int threads, const Watcher& watcher) const {
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Watcher& watch) -> std::optional<Trail> {
      std::uint64_t spent = 0;
      for (std::size_t number = next++; number < offsets_.size(); number = next++) {
        if (watch) watch(number, offsets_.size());
        if (auto trail = check_part(number, spent)) {
          next = offsets_.size();
          return trail;
        }
      }
      return std::nullopt;
    };
    std::vector<std::future<std::optional<Trail>>> others;
    for (int thread = 1; thread < threads && std::cmp_less(thread, offsets_.size()); ++thread)
      others.push_back(std::async(std::launch::async, work, Watcher{}));
    std::optional<Trail> first = work(watcher);
    for (auto& other : others) {
      std::optional<Trail> trail = other.get();
      if (trail && (!first || trail->part < first->part)) first = std::move(trail);
    }
    if (!first) return std::nullopt;
    return Rejection{first->reason, moves_to(*first), first->part};
  }

  /// Follows a fault back through the parts that lead to it. That reads parts many times over, so
  /// it gives up after as much work as the check itself may take.
  [[nodiscard]] std::optional<std::string> moves_to(Trail trail) const {
    const std::uint64_t most = (kWorkPerByte * offsets_.back()) + kFixedWork;
    std::uint64_t spent = 0;
    while (trail.from) {
      const std::string claim = key(trail.target, *trail.from);
      for (const Need& need : needs_) {
        const auto* map = symmetry_for(need, [&](const auto& key) { return key == claim; });
        if (map == nullptr) continue;
        std::string moves = statements_[need.statement].moves;
        for (const int cell : turned_back(trail.line, *map)) append(moves, cell);
        return moves;
      }
      std::optional<Trail> longer;
      for (std::size_t part = 0; !longer && spent < most && part < offsets_.size(); ++part)
        longer = check_part(part, spent, &trail);
      if (!longer) break;
      trail = *std::move(longer);
    }
    return std::nullopt;
  }

  static std::vector<int> turned_back(std::vector<int> line, const std::vector<int>& map) {
    for (int& cell : line) {
      if (cell != kAnywhere) cell = static_cast<int>(std::ranges::find(map, cell) - map.begin());
    }
    return line;
  }

  const std::filesystem::path& path_;
  Rules rules_;
  bool has_scores_;
  std::vector<Statement> statements_;
  std::vector<Need> needs_;
  std::size_t parts_ = 0;
  std::vector<std::size_t> offsets_;
  /// The first part to make each claim, and how many each part is the first to make.
  std::unordered_map<std::string, std::size_t> claims_;
  std::vector<std::size_t> duties_;
};

std::string place_of(const std::string& moves) {
  return moves.empty() ? "the empty board" : "after " + moves;
}

}  // namespace

Verdict verify(const std::filesystem::path& path, int threads, const Watcher& watcher) {
  try {
    File file(path);
    const std::string heading = file.block();
    return Certificate(path, file, Reader(heading, (kWorkPerByte * file.offset()) + kFixedWork))
        .check(threads, watcher);
  } catch (const Fault& fault) {
    return {{}, {}, 0, Rejection{fault.what()}};
  }
}

std::string describe(const Verdict& verdict) {
  constexpr std::array kResults{"the first player wins", "the second player wins", "a draw"};
  std::string text;
  for (const auto& [moves, result, score] : verdict.statements) {
    text += "Proven: " + verdict.game + ", " + place_of(moves) + ": " +
            kResults.at(static_cast<std::size_t>(result));
    if (score)
      text += (*score > 0 ? ", with the score +" : ", with the score ") + std::to_string(*score);
    text += ".\n";
  }
  if (!verdict.rejection) return text;
  const auto& [reason, moves, part] = *verdict.rejection;
  text = "Rejected: ";
  if (moves) text += verdict.game + ", " + place_of(*moves) + ": ";
  return text + reason + (part == 0 ? "" : " (part " + std::to_string(part) + ")") + ".\n";
}

}  // namespace firstmove::checker
