#include "workers/runtime/gossip.h"

#include <algorithm>
#include <iterator>

#include "workers/protocol/wire.h"

namespace firstmove::workers {

void Gossip::hear(GossipBatch gossip_batch) {
  // Threads that are busy with other things than slices do not listen.
  constexpr std::size_t kMostPieces = std::size_t{1} << 14U;
  const std::scoped_lock lock(mutex_);
  std::ranges::move(gossip_batch.pieces, std::back_inserter(heard_));
  while (heard_.size() > kMostPieces) heard_.pop_front();
}

bool Gossip::has_news() const {
  const std::scoped_lock lock(mutex_);
  return !heard_.empty();
}

std::size_t Gossip::teach(Searcher& searcher) {
  std::unique_lock lock(mutex_);
  const std::deque<GossipBatch::Piece> pieces = std::exchange(heard_, {});
  lock.unlock();
  std::size_t count = pieces.size();
  for (const GossipBatch::Piece& piece : pieces) {
    GossipUpdate update = decode_update(piece.update);
    searcher.copy(update.entries);
    count += update.entries.size();

    lock.lock();
    // Where two searches meet, both would give way. The older job stays.
    std::erase_if(update.marks, [&](Mark mark) {
      const auto [first, end] = jobs_at_.equal_range(mark);
      return std::any_of(first, end, [&](const auto& own) { return own.second <= update.job; });
    });
    std::vector<Mark>& marks = others_[{piece.origin, update.thread}];
    searcher.avoid(marks, update.marks);
    marks = std::move(update.marks);
    lock.unlock();
  }
  return count;
}

std::optional<GossipBatch> Gossip::tell(const GossipUpdate& update) {
  {
    const std::scoped_lock lock(mutex_);
    ThreadMarks& own = own_[update.thread];
    if (update.entries.empty() && update.marks == own.marks) return std::nullopt;
    for (const Mark mark : own.marks) {
      const auto [first, end] = jobs_at_.equal_range(mark);
      jobs_at_.erase(
          std::find_if(first, end, [&](const auto& at) { return at.second == own.job; }));
    }
    own = {update.job, update.marks};
    for (const Mark mark : own.marks) jobs_at_.emplace(mark, own.job);
  }
  return GossipBatch{.pieces = {{.update = encode(update)}}};
}

}  // namespace firstmove::workers
