// The list in which a game describes a node and its children to the network.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "solver/guide/network.h"

namespace firstmove::guide {

/// What a game tells the guide about its inputs.
struct Layout {
  /// How many inputs there are.
  std::size_t inputs = 0;
  /// The most that a node lists as its own, and that one child adds and removes.
  std::size_t most_common = 0;
  std::size_t most_changed = 0;
  /// Roughly, for one node of a search. The guide counts its own work in such nodes.
  float nanoseconds = 0;
};

/// A game calls `begin`, adds the node's own inputs and calls `end_common`. Then for each child in
/// turn it adds inputs, calls `end_added`, adds those of the node's inputs that the child lacks, and
/// calls `end_child`.
class Inputs {
 public:
  Inputs(const Layout& layout, std::size_t children)
      : list_(layout.most_common + (children * layout.most_changed) + 1), changes_(children) {}

  void begin(int role) { batch_ = {role, list_.data(), 0, changes_.data(), 0}, size_ = 0; }
  void add(std::size_t input) { list_[size_++] = static_cast<Input>(input); }
  /// The same without a branch.
  void add_if(bool wanted, std::size_t input) {
    list_[size_] = static_cast<Input>(input);
    size_ += wanted ? 1 : 0;
  }
  void end_common() { batch_.common = size_; }
  void end_added() { changes_[batch_.children].added = size_; }
  void end_child(float odds = 0) {
    changes_[batch_.children].removed = size_;
    changes_[batch_.children++].odds = odds;
  }

  [[nodiscard]] const Batch& batch() const { return batch_; }
  [[nodiscard]] int size() const { return size_; }

  /// Appends all the inputs of one child.
  void append_child(int child, std::vector<Input>& to) const {
    const auto list = list_.begin();
    const auto [added, removed, odds] = changes_[child];
    const auto first = static_cast<std::ptrdiff_t>(to.size());
    to.insert(to.end(), list, list + batch_.common);
    for (const Input input : std::span(list + added, list + removed)) {
      *std::find(to.begin() + first, to.end() - 1, input) = to.back();
      to.pop_back();
    }
    to.insert(to.end(), list + (child == 0 ? batch_.common : changes_[child - 1].removed),
              list + added);
  }

 private:
  std::vector<Input> list_;
  std::vector<Change> changes_;
  Batch batch_{};
  int size_ = 0;
};

}  // namespace firstmove::guide
