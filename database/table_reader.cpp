#include "database/table_reader.h"

#include <bit>

namespace firstmove::database {
namespace {

using retrograde::Result;
using retrograde::Stones;

/// About 20 MB each.
constexpr std::size_t kMostFrames = 250'000;
constexpr std::size_t kMostWords = 2'500'000;

}  // namespace

TableReader::TableReader(const Game& game, storage::TableEntry table)
    : game_(game), table_(std::move(table)), layout_(game, table_.root) {}

const retrograde::Block& TableReader::block(Reading& reading, int layer, Stones head) const {
  if (const auto known = reading.blocks.find({layer, head}); known != reading.blocks.end())
    return known->second;
  if (reading.frame_count > kMostFrames) {
    reading.frames.clear();
    reading.frame_count = 0;
  }
  if (reading.block_words > kMostWords) {
    reading.blocks.clear();
    reading.block_words = 0;
  }
  auto opened = reading.files.find(layer);
  if (opened == reading.files.end())
    opened = reading.files.try_emplace(layer, storage::LayerName{table_, layer}).first;
  const storage::LayerFile& file = opened->second;
  const Stones shard = layout_.shard_of(head);
  auto frames = reading.frames.find({layer, shard});
  if (frames == reading.frames.end()) {
    auto list = proto::frames_in(
        [&](std::size_t offset, std::size_t size) { return file.read(shard, offset, size); });
    if (!list) file.reject(shard);
    reading.frame_count += list->size();
    frames = reading.frames.emplace(std::pair(layer, shard), *std::move(list)).first;
  }
  const auto frame = frames->second.find(head);
  if (frame == frames->second.end()) file.reject(shard);
  auto unpacked = reading.packer.unpack(frame->second,
                                        file.read(shard, frame->second.offset, frame->second.size));
  if (!unpacked) file.reject(shard);
  reading.block_words += unpacked->size();
  return reading.blocks[{layer, head}] = *std::move(unpacked);
}

Result TableReader::result(const Diagram& board) {
  for (const Stones stones : layout_.additions(board)) {
    const Stones head = stones.within(retrograde::first_cells(layout_.head()));
    if (!layout_.keeps(head) || !layout_.leads_to(stones)) continue;
    if (!reading_) reading_ = std::make_unique<Reading>(layout_, table_.precision);
    return reading_->sweeper.read(stones, block(*reading_, std::popcount(stones.filled), head));
  }
  return {};
}

std::optional<Fact> TableReader::fact(const Position& position, const Diagram& board) {
  const Result found = result(board);
  if (found.winner == Winner::unknown) return std::nullopt;
  // A table knows only the stones, and a board that was set up may have another side to move.
  if (game_.arrange(board, std::nullopt) != position) return std::nullopt;
  Interval win{.lo = kSlowestWin};
  if (found.end)
    win.lo = win.hi =
        game_.win_with(static_cast<int>(board.places.size()) - layout_.cells() + *found.end);
  const bool wins = found.winner == winner_for(game_.to_move(position));
  const Interval bounds = found.winner == Winner::draw
                              ? Interval{kDraw, kDraw}
                              : across(wins ? Turn::stays : Turn::passes, win);
  const Interval limits = game_.limits(position);
  Fact fact{.position = position,
            .bounds = intersect(bounds, limits),
            .lo_run = table_.run,
            .hi_run = table_.run};
  if (fact.bounds.lo > limits.lo || found.end) fact.move = move_keeping(position, found);
  return fact;
}

std::optional<Move> TableReader::move_keeping(const Position& position, const Result& wanted) {
  const std::vector<Move> moves = game_.legal_moves(position);
  std::vector<Position> children;
  std::optional<Move> giving_up;
  // A move that ends the game needs no reading, and none is quicker. In misere it is the last
  // resort.
  for (const Move move : moves) {
    const Position& child = children.emplace_back(game_.play(position, move));
    if (!game_.finished(child) ||
        winner_of(game_.limits(child), game_.to_move(child)) != wanted.winner)
      continue;
    if (!layout_.rules().misere || wanted.winner == Winner::draw) return move;
    giving_up = move;
  }
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (game_.finished(children[at])) continue;
    if (result(game_.diagram(children[at]).value_or(Diagram{})) == wanted) return moves[at];
  }
  if (giving_up) return giving_up;
  throw Contradiction("no move in the table '" + table_.folder().string() +
                      "' keeps a position's result");
}

}  // namespace firstmove::database
