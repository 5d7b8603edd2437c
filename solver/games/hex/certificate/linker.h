// An H-search that remembers its derivations. The solver's own forgets them, and starts from
// templates and fill-in that a checker does not know. To be quick, this one keeps only the
// connections that have a group or an edge at one end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/games/hex/certificate/lemma_set.h"

namespace firstmove::hex::certificate {

template <class Set>
class Linker {
 public:
  Linker(const Graph<Set>& graph, LemmaSet<Set>& lemma_set)
      : graph_(graph), lemma_set_(lemma_set), slot_(graph.cells + 2), touching_(graph.cells) {}

  /// Ways to join the edges, each of which rules out some more of the opponent's `replies`. It
  /// stops when none is left. A full connection comes as a single way whose key is -1.
  std::vector<Way> ways(const Set& stones, const Set& empty, const Set& replies) {
    stones_ = stones;
    empty_ = empty;
    replies_ = replies;
    start();
    for (size_ = 0; size_ < queue_.size() && any(replies_);) {
      if (queue_[size_].empty()) {
        ++size_;
        continue;
      }
      const int link = queue_[size_].back();
      queue_[size_].pop_back();
      extend(link);
    }
    std::vector<Way> ways;
    ways.reserve(winning_.size());
    for (const int link : winning_) ways.push_back({links_[link].key, lemma_of(link)});
    if (!ways.empty() && ways.back().key < 0) return {ways.back()};
    return ways;
  }

 private:
  enum class Kind : std::uint8_t { chain, join, either };

  /// A full connection, or with a key, a semi-connection. A group is named by its `anchor`.
  struct Link {
    Set carrier;
    int from;
    int to;
    Kind kind = Kind::chain;
    Cell key = -1;
    /// The two links of a join, or the range of `choices_`.
    int first = 0;
    int second = 0;
    /// Where `second` is kLocal: the two cells of a bridge, or none for a chain.
    Set between{};
  };

  struct Entry {
    Set carrier;
    int link;
  };

  struct Lists {
    std::vector<Entry> fulls;
    std::vector<Entry> semis;
  };

  static constexpr std::size_t kMostFulls = 6;
  static constexpr std::size_t kMostSemis = 12;
  static constexpr std::size_t kMostChoices = 4;
  static constexpr int kLocal = -1;

  void start() {
    links_.clear();
    choices_.clear();
    winning_.clear();
    queue_.resize(graph_.cells + 1);
    for (auto& links : queue_) links.clear();
    for (const Cell cell : Each(empty_)) touching_[cell] = graph_.beside[cell] & empty_;
    std::vector<Set> halos;
    anchors_ = {};
    Set rest = stones_ | graph_.edges;
    while (any(rest)) {
      const int anchor = lowest(any(rest & graph_.edges) ? rest & graph_.edges : rest);
      const Set halo = graph_.reach(anchor, stones_);
      rest &= ~((halo & stones_) | only<Set>(anchor));
      put(anchors_, anchor);
      slot_[anchor] = static_cast<int>(halos.size());
      halos.push_back(halo & empty_);
    }
    lists_.resize(std::max(lists_.size(), halos.size() * slot_.size()));
    for (Lists& lists : std::span(lists_).first(halos.size() * slot_.size())) {
      lists.fulls.clear();
      lists.semis.clear();
    }
    for (const int anchor : Each(anchors_)) {
      const Set& halo = halos[slot_[anchor]];
      for (const Cell cell : Each(halo)) {
        if (anchor < graph_.cells) touching_[cell] |= halo & ~only<Set>(cell);
        add_full({{}, anchor, cell});
      }
    }
  }

  /// `from` is an anchor.
  Lists& between(int from, int to) {
    if (has(anchors_, to) && to < from) std::swap(from, to);
    return lists_[(slot_[from] * slot_.size()) + to];
  }

  /// The AND rule.
  void extend(int number) {
    const Link link = links_[number];
    if (link.from < graph_.cells) over_group(number, link.from, link.to);
    if (has(anchors_, link.to)) {
      if (link.to < graph_.cells) over_group(number, link.to, link.from);
      return;
    }
    const Cell key = link.to;
    const Set carrier = link.carrier | only<Set>(key);
    for (const Cell cell : Each(touching_[key] & ~carrier))
      add_semi({carrier, link.from, cell, Kind::join, key, number, kLocal});
    for (const auto& [end, over] : graph_.bridges[key]) {
      if (within(over | only<Set>(end), empty_ & ~carrier) && !has(touching_[key], end))
        add_semi({carrier | over, link.from, end, Kind::join, key, number, kLocal, over});
    }
    for (const int anchor : Each(anchors_ & ~only<Set>(link.from))) {
      for (const Entry& other : between(anchor, key).fulls) {
        if (none(other.carrier & carrier))
          add_semi(
              {carrier | other.carrier, link.from, anchor, Kind::join, key, number, other.link});
      }
    }
  }

  void over_group(int number, int group, int end) {
    const Set carrier = links_[number].carrier;
    const bool anchored = has(anchors_, end);
    const Set taken = carrier | only<Set>(end);
    for (const int far : Each((anchored ? anchors_ | empty_ : anchors_) & ~taken)) {
      if (far == group) continue;
      for (const Entry& other : between(group, far).fulls) {
        if (any(other.carrier & taken)) continue;
        const Set both = carrier | other.carrier;
        add_full(anchored ? Link{both, end, far, Kind::join, -1, number, other.link}
                          : Link{both, far, end, Kind::join, -1, other.link, number});
      }
    }
  }

  static bool beaten(const std::vector<Entry>& entries, const Set& carrier) {
    return std::ranges::any_of(entries,
                               [&](const Entry& entry) { return within(entry.carrier, carrier); });
  }

  /// Returns the new link's number, or -1 if the list has enough that are better.
  int enter(std::vector<Entry>& entries, std::size_t most, const Link& link) {
    if (beaten(entries, link.carrier)) return -1;
    std::erase_if(entries, [&](const Entry& entry) { return within(link.carrier, entry.carrier); });
    if (entries.size() == most) {
      const auto largest = std::ranges::max_element(
          entries, {}, [](const Entry& entry) { return count(entry.carrier); });
      if (count(largest->carrier) <= count(link.carrier)) return -1;
      entries.erase(largest);
    }
    links_.push_back(link);
    entries.push_back({link.carrier, static_cast<int>(links_.size()) - 1});
    return entries.back().link;
  }

  /// Returns whether the link is between the edges, and so needs no list.
  bool take_if_winning(const Link& link) {
    if (std::min(link.from, link.to) < graph_.cells) return false;
    const Set left = link.key < 0 ? Set{} : replies_ & link.carrier;
    if (left == replies_) return true;
    replies_ = left;
    winning_.push_back(static_cast<int>(links_.size()));
    links_.push_back(link);
    return true;
  }

  void add_full(const Link& link) {
    if (take_if_winning(link)) return;
    const int number = enter(between(link.from, link.to).fulls, kMostFulls, link);
    if (number < 0) return;
    const auto size = static_cast<std::size_t>(count(link.carrier));
    queue_[size].push_back(number);
    size_ = std::min(size_, size);
  }

  void add_semi(const Link& link) {
    if (take_if_winning(link)) return;
    Lists& lists = between(link.from, link.to);
    if (beaten(lists.fulls, link.carrier) || enter(lists.semis, kMostSemis, link) < 0) return;
    Set common = link.carrier;
    for (const Entry& entry : lists.semis) common &= entry.carrier;
    if (any(common)) return;
    chosen_ = {lists.semis.back().link};
    choose(lists, lists.semis.size() - 1, link.carrier, link.carrier);
  }

  /// The OR rule, with more of the first `size` semis.
  void choose(const Lists& lists, std::size_t size, const Set& common, const Set& all) {
    for (std::size_t at = 0; at < size; ++at) {
      const Entry& semi = lists.semis[at];
      const Set left = common & semi.carrier;
      if (left == common || beaten(lists.fulls, all | semi.carrier)) continue;
      chosen_.push_back(semi.link);
      if (none(left)) {
        const auto first = static_cast<int>(choices_.size());
        choices_.insert(choices_.end(), chosen_.begin(), chosen_.end());
        add_full({all | semi.carrier, links_[semi.link].from, links_[semi.link].to, Kind::either,
                  -1, first, static_cast<int>(choices_.size())});
      } else if (chosen_.size() < kMostChoices) {
        choose(lists, at, left, all | semi.carrier);
      }
      chosen_.pop_back();
    }
  }

  /// A link's lemma. For a semi-connection, the lemma holds once the key is played.
  LemmaId lemma_of(int number) {
    const Link& link = links_[number];
    if (link.kind == Kind::chain) return lemma_set_.chain(link.from, link.to, stones_);
    if (link.kind == Kind::either) {
      std::vector<Way> ways;
      for (const int semi : std::span(choices_).subspan(link.first, link.second - link.first))
        ways.push_back({links_[semi].key, lemma_of(semi)});
      return lemma_set_.either(ways);
    }
    const Link& first = links_[link.first];
    const int joint = first.from + first.to - link.from;
    if (first.kind == Kind::chain && none(link.carrier & ~only<Set>(joint)))
      return lemma_set_.chain(link.from, link.to, stones_ | (only<Set>(joint) & graph_.board));
    const LemmaId near = lemma_of(link.first);
    return lemma_set_.join(near, joint,
                           link.second == kLocal ? local(link) : lemma_of(link.second));
  }

  LemmaId local(const Link& link) {
    if (none(link.between)) return lemma_set_.chain(link.key, link.to, stones_);
    std::vector<Way> ways;
    for (const Cell cell : Each(link.between))
      ways.push_back({cell, lemma_set_.chain(link.key, link.to, only<Set>(cell))});
    return lemma_set_.either(ways);
  }

  const Graph<Set>& graph_;
  LemmaSet<Set>& lemma_set_;
  Set stones_{};
  Set empty_{};
  Set replies_{};
  /// The edges, and the lowest stone of each group that touches neither.
  Set anchors_{};
  std::vector<int> slot_;
  /// By empty cell: the others that it is next to, or shares a group with.
  std::vector<Set> touching_;
  std::vector<Link> links_;
  std::vector<Lists> lists_;
  std::vector<int> choices_;
  std::vector<int> chosen_;
  std::vector<int> winning_;
  /// The full connections that are yet to be extended, by the size of their carriers.
  std::vector<std::vector<int>> queue_;
  std::size_t size_ = 0;
};

}  // namespace firstmove::hex::certificate
