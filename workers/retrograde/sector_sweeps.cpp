#include "workers/retrograde/sector_sweeps.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <iterator>
#include <set>
#include <utility>

#include "proto/bundle.h"
#include "solver/core/error.h"
#include "solver/retrograde/owners.h"
#include "solver/retrograde/sweeper.h"

namespace firstmove::workers {
namespace {

using retrograde::Border;
using retrograde::Borders;
using retrograde::Stones;
using storage::Piece;
using Kind = storage::JournalName::Kind;
using Phase = RetroProgress::Phase;
/// In order.
using Sectors = std::vector<Stones>;

int level_of(Stones sector) { return std::popcount(sector.filled); }

Sectors without(const Sectors& all, const Sectors& some) {
  Sectors rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

class SectorSweeps {
 public:
  SectorSweeps(Team& team, Archive& archive)
      : team_(team),
        archive_(archive),
        layout_(team.game, team.table.root, {.sector_cells = archive.manifest().sector_cells}),
        owners_(layout_, team.exchange.members()),
        last_(layout_.sector_cells()) {
    for (int thread = 0; thread < team.threads; ++thread) tools_.emplace_back(layout_, team);
    for (int level = 0; level <= last_; ++level) {
      topics_.push_back({team.new_topic(), {team.new_topic(), team.new_topic()}, team.new_topic()});
    }
  }

  void run() {
    const int top = last_ - static_cast<int>(archive_.manifest().solved.size());
    for (int level = 0; level < top; ++level) forwards(level);
    for (int level = top; level >= 0; --level)
      backwards(level, level == top && archive_.resumes() ? recover(top) : Sectors{});
    tools_.clear();
    std::map<int, std::uint64_t> sectors;
    for (int level = last_; const std::uint64_t count : archive_.manifest().solved)
      sectors[level--] = count;
    archive_.write_layers(team_.task.layers, sectors,
                          retrograde::first_cells(layout_.shard_cells()));
  }

 private:
  /// One thread's own.
  struct Tools {
    Tools(const retrograde::Layout& layout, const Team& team)
        : sweeper(layout, team.table.precision, team.isa), bundles(layout.cells() + 1) {}

    retrograde::Sweeper sweeper;
    proto::Packer packer;
    /// By layer.
    std::vector<proto::BundleWriter> bundles;
  };

  /// Of the messages for one level.
  struct Topics {
    /// For each sector: the sectors that have seeds for it.
    Topic parents;
    /// By side, and under the sector that they come from.
    std::array<Topic, 2> seeds;
    Topic answers;
  };

  /// This rank's sectors of a level that some game reaches.
  Sectors own_sectors(int level) {
    if (level > 0) return team_.inbox.keys(topics_[level].parents);
    return owners_.of({}) == team_.exchange.self() ? Sectors{{}} : Sectors{};
  }

  void forwards(int level) {
    const Sectors sectors = without(own_sectors(level), replay(Kind::seeds, level));
    team_.gauge->set({.phase = Phase::forwards, .level = level, .total = sectors.size()});
    team_.in_parallel(sectors.size(), [&](int thread, std::size_t at) {
      Tools& tools = tools_[thread];
      const Stones sector = sectors[at];
      std::vector<Piece> pieces;
      for (std::size_t side = 0;
           const Border& seeds : tools.sweeper.seed(sector, seeds_of(tools, sector))) {
        if (!seeds.empty()) pieces.push_back({{0, side}, message_of(tools, sector, seeds)});
        ++side;
      }
      archive_.keep({Kind::seeds, level}, sector, pieces);
      send_seeds(sector, pieces);
      team_.gauge->advance();
    });
    archive_.close_journals();
  }

  void backwards(int level, const Sectors& solved) {
    const Sectors all = own_sectors(level);
    const Sectors sectors = without(all, solved);
    team_.gauge->set({.phase = Phase::backwards,
                      .level = level,
                      .total = all.size(),
                      .done = all.size() - sectors.size()});
    team_.in_parallel(sectors.size(), [&](int thread, std::size_t at) {
      solve(tools_[thread], level, sectors[at]);
      team_.gauge->advance();
    });
    const auto& [parents, seeds, answers] = topics_[level];
    for (const Topic topic : {parents, seeds[0], seeds[1], answers}) team_.inbox.drop(topic);
    archive_.note_solved(archive_.close_journals(all.size()));
    archive_.remove({Kind::answers, level + 1});
    archive_.remove({Kind::seeds, level - 1});
  }

  void solve(Tools& tools, int level, Stones sector) {
    std::vector<retrograde::Counts> counts(tools.bundles.size());
    const auto keep = [&](int layer, Stones head, std::span<const retrograde::Word> block) {
      tools.bundles[layer].add(head, tools.packer.pack(block));
    };
    Borders answers;
    for (const std::string& message : team_.inbox.take({topics_[level].answers, sector}))
      add_border(tools, message, answers);
    std::vector<Piece> pieces;
    for (const auto& [parent, answer] :
         tools.sweeper.solve(sector, seeds_of(tools, sector), answers, counts, keep))
      pieces.push_back({parent, message_of(tools, sector, answer)});
    std::vector<Piece> results;
    for (std::size_t layer = 0; layer < counts.size(); ++layer) {
      if (counts[layer].positions() > 0)
        results.push_back({{0, layer}, tools.bundles[layer].finish(), counts[layer]});
    }
    archive_.keep({Kind::results, level}, sector, results);
    archive_.keep({Kind::answers, level}, sector, pieces);
    send_answers(pieces);
  }

  /// Sends again the answers that the first unfinished level needs, and those that it has given
  /// already. Returns this rank's sectors of the level that need no more work.
  Sectors recover(int level) {
    if (level < last_) {
      const std::uint64_t found = team_.exchange.sum(replay(Kind::answers, level + 1).size());
      if (found != archive_.manifest().solved.back()) throw JournalsDamaged();
    }
    const Sectors answered = replay(Kind::answers, level);
    Sectors solved;
    std::ranges::set_intersection(answered, replay(Kind::results, level),
                                  std::back_inserter(solved));
    return solved;
  }

  /// Sends again the borders in some journals of earlier attempts. Returns this rank's sectors that
  /// have a sound record there.
  Sectors replay(Kind kind, int level) {
    if (!archive_.resumes()) return {};
    const Topic recorded = team_.new_topic();
    archive_.replay({kind, level}, [&](Stones sector, std::span<Piece> pieces) {
      if (kind == Kind::seeds) send_seeds(sector, pieces);
      if (kind == Kind::answers) send_answers(pieces);
      team_.exchange.send(owners_.of(sector), {recorded, sector}, "");
    });
    team_.exchange.gather();
    Sectors sectors = team_.inbox.keys(recorded);
    team_.inbox.drop(recorded);
    return sectors;
  }

  /// Seeds go to a rank only once, however many of its sectors need them.
  void send_seeds(Stones sector, std::span<const Piece> pieces) {
    const Topics& topics = topics_.at(level_of(sector) + 1);
    for (const Piece& piece : pieces) {
      std::set<int> owners;
      for (const Stones child :
           sectors_after(layout_, sector, static_cast<Side>(piece.key.first))) {
        const int owner = owners_.of(child);
        team_.exchange.send(owner, {topics.parents, child}, bytes_of<Stones>({&sector, 1}));
        if (owners.insert(owner).second)
          send(owner, {topics.seeds.at(piece.key.first), sector}, piece);
      }
    }
  }

  void send_answers(std::span<const Piece> pieces) {
    for (const Piece& piece : pieces)
      send(owners_.of(piece.key), {topics_.at(level_of(piece.key)).answers, piece.key}, piece);
  }

  /// What a keeper sends itself stays in its journal.
  void send(int owner, Address address, const Piece& piece) {
    if (owner == team_.exchange.self() && piece.place.file) {
      team_.inbox.put(address, piece.place);
    } else {
      team_.exchange.send(owner, address, piece.bytes);
    }
  }

  Borders seeds_of(Tools& tools, Stones sector) {
    const Topics& topics = topics_[level_of(sector)];
    Borders seeds;
    for (const std::string& note : team_.inbox.read({topics.parents, sector})) {
      const Stones parent = values_in<Stones>(note).at(0);
      const Topic topic = topics.seeds.at(static_cast<std::size_t>(side_between(parent, sector)));
      add_border(tools, team_.inbox.read({topic, parent}).at(0), seeds);
    }
    return seeds;
  }

  /// A message is the sector that a border comes from, and the packed border.
  static std::string message_of(Tools& tools, Stones from, const Border& border) {
    return bytes_of<Stones>({&from, 1}).append(tools.packer.pack(border));
  }

  /// After a kill, a border may come twice.
  static void add_border(Tools& tools, std::string_view message, Borders& borders) {
    std::optional<retrograde::Block> border = tools.packer.unpack(message.substr(sizeof(Stones)));
    if (!border) throw SystemError("a message from another rank cannot be read");
    border->pop_back();
    borders[values_in<Stones>(message.substr(0, sizeof(Stones))).at(0)] = *std::move(border);
  }

  Team& team_;
  Archive& archive_;
  retrograde::Layout layout_;
  retrograde::Owners owners_;
  /// The highest level.
  int last_;
  std::deque<Tools> tools_;
  /// By level.
  std::vector<Topics> topics_;
};

}  // namespace

void sweep_sectors(Team& team, Archive& archive) { SectorSweeps(team, archive).run(); }

}  // namespace firstmove::workers
