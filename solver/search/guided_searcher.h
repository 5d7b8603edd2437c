// What both engines do with guesses: they take advice on the order of moves from a guide and from
// a person's hints, train a guide, and guess at answers.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/guide/advisor.h"
#include "solver/guide/trainer.h"
#include "solver/search/guided_view.h"

namespace firstmove::search {

/// A game without a guide gets no advice.
template <HotGame G>
class GuidedSearcher : public Searcher {
 protected:
  explicit GuidedSearcher(Shared<G>& /*shared*/) {}

  static bool advises(const SearchLimits& /*limits*/) { return false; }
  template <class P>
  guide::Ranking advise(P& /*path*/, Frame<G>& /*frame*/, std::span<const int> /*children*/,
                        std::optional<guide::Current> /*current*/ = {}) {
    return {};
  }
  template <class P>
  void note_open(const P& /*path*/, const Frame<G>& /*frame*/) {}
  template <class P>
  void note_lead(const P& /*path*/, const Key<G::kKeyWords>& /*key*/) {}
};

template <HasGuide G>
class GuidedSearcher<G> : public Searcher {
 public:
  void hint(const Position& position, Move move) final {
    const auto state = shared_.game.load(position);
    hints_.emplace(hash_of(shared_.game.key(state)), std::pair(state, move));
  }

  GuidePtr train(const Training& training) final {
    return parts().trainer.train(training, std::exchange(stopped_in_, {}));
  }

  std::optional<Guess> guess(const Question& question, const SearchLimits& limits) final {
    if (!limits.guide) return std::nullopt;
    auto& [view, rater, advisor, trainer] = parts();
    typename GuidedView<G>::Chunks state;
    view.load(question.position, state.data());
    if (const auto answer = view.expand(state.data(), question.threshold))
      return Guess{answer->yes ? 1.0 : 0.0, view.answering_move(), 1};
    std::vector<Move> moves;
    moves.reserve(view.moves.size());
    for (const guide::OpenMove& open : view.moves)
      moves.push_back(shared_.game.move(view.node(), open.child));
    const Work before = advisor.nodes();
    const auto [chance, best] =
        advisor.guess({state.data(), view.hash(state.data()), question.threshold},
                      {limits.guide.get(), limits.budget, limits.stop});
    return Guess{chance, moves[best], 1 + advisor.nodes() - before};
  }

 protected:
  explicit GuidedSearcher(Shared<G>& shared) : shared_(shared) {}

  /// Whether a search should ask for advice at its root.
  bool advises(const SearchLimits& limits) {
    if (limits.guide) stopped_in_.clear();
    return limits.guide || !hints_.empty();
  }

  /// Ranks the open `children` of an ordered frame, and marks those that should get advice in their
  /// turn.
  template <class P>
  [[gnu::noinline]] guide::Ranking advise(P& path, Frame<G>& frame, std::span<const int> children,
                                          std::optional<guide::Current> current = {}) {
    auto& [view, rater, advisor, trainer] = parts();
    const std::vector<std::uint64_t> hinted = hinted_from(frame);
    view.moves.clear();
    for (const int child : children) view.add_move(frame.node, child);
    if (path.guided()) view.describe(frame.state, frame.threshold, frame.node);
    typename GuidedView<G>::Chunks state;
    view.pack(frame.state, state.data());
    const Work before = advisor.nodes();
    const guide::Ranking ranking =
        advisor.advise({state.data(), hash_of(frame.key), frame.threshold,
                        path.nodes() - frame.entered, frame.earlier, current, hinted},
                       path.allowance());
    path.count(advisor.nodes() - before);
    frame.advised = true;
    for (std::size_t at = 0; at < children.size(); ++at)
      frame.advised_below[children[at]] = ranking.advice[at].large;
    return ranking;
  }

  /// Notes a frame that the search leaves without an answer. If it was stopped there, training
  /// attends to that frame.
  template <class P>
  void note_open(const P& path, const Frame<G>& frame) {
    if (!path.guided()) return;
    parts().advisor.add_effort(hash_of(frame.key), path.nodes() - frame.entered);
    if (path.stopped() && frame.advised)
      stopped_in_.push_back({shared_.game.save(frame.state), frame.threshold});
  }

  /// Lets advice allow for the work that other searchers have spent on a position.
  template <class P>
  void note_lead(const P& path, const Key<G::kKeyWords>& key) {
    if (path.guided()) parts().advisor.raise_effort(hash_of(key), path.lead_work(key));
  }

 private:
  struct Parts : Aligned {
    explicit Parts(Shared<G>& shared)
        : view(shared),
          rater(view, shared.isa),
          advisor(rater, shared.counsel(view.chunks)),
          trainer(rater, shared.room_for_lessons()) {}

    GuidedView<G> view;
    guide::Rater rater;
    guide::Advisor advisor;
    guide::Trainer trainer;
  };

  /// They are made when a guide first comes, so that a short search pays nothing for them.
  Parts& parts() {
    if (!parts_) parts_ = std::make_unique<Parts>(shared_);
    return *parts_;
  }

  /// The hashes of the children that hints name. A hint's position may be another with the same
  /// key, in which the moves have other names.
  std::vector<std::uint64_t> hinted_from(const Frame<G>& frame) {
    std::vector<std::uint64_t> hashes;
    for (auto [hint, end] = hints_.equal_range(hash_of(frame.key)); hint != end; ++hint) {
      const auto& [state, move] = hint->second;
      const auto& node = parts().view.node_of(state, frame.threshold);
      for (int child = 0; child < node.count; ++child) {
        if (shared_.game.move(node, child) == move)
          hashes.push_back(hash_of(shared_.game.child_key(node, child)));
      }
    }
    return hashes;
  }

  Shared<G>& shared_;
  std::unique_ptr<Parts> parts_;
  std::unordered_multimap<std::uint64_t, std::pair<typename G::State, Move>> hints_;
  std::vector<Question> stopped_in_;
};

}  // namespace firstmove::search
