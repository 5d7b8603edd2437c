// The list in which a game describes a node and its children to the network.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <vector>

#include "solver/guide/network.h"

namespace firstmove::guide {

/// The numbers that the guide needs of each game.
struct Tuning {
  /// Roughly the nanoseconds that the game takes to expand a node.
  float expansion = 1;
  /// The nanoseconds that count as one node of work. Budgets are in such nodes.
  float unit = 1;
  /// A look's values include the poor moves that it tries, so they lie too near an even chance. A
  /// forecast multiplies their log odds by this, as fitted with bench/guide.py.
  float sharpness = 1;
};

/// What a game tells the guide about its inputs.
struct Layout {
  /// How many inputs there are.
  std::size_t inputs = 0;
  /// The most that a node lists as its own, and that one child adds and removes.
  std::size_t most_common = 0;
  std::size_t most_changed = 0;
  Tuning tuning{};
};

/// A game calls `begin`, adds the node's own inputs and calls `end_common`. Then for each child in
/// turn it adds inputs, calls `end_added`, adds those of the node's inputs that the child lacks,
/// and calls `end_child`.
class Inputs {
 public:
  Inputs(const Layout& layout, std::size_t children)
      : list_(layout.most_common + (children * layout.most_changed) + 1),
        changes_(children),
        inputs_(layout.inputs) {}

  void begin(int role) {
    batch_ = {role, list_.data(), 0, changes_.data(), 0};
    size_ = 0;
  }
  void add(std::size_t input) { add_if(true, input); }
  /// It takes no branch.
  void add_if(bool wanted, std::size_t input) {
    assert(!wanted || input < inputs_);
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
      const auto place = std::find(to.begin() + first, to.end() - 1, input);
      assert(*place == input);
      *place = to.back();
      to.pop_back();
    }
    to.insert(to.end(), list + (child == 0 ? batch_.common : changes_[child - 1].removed),
              list + added);
  }

 private:
  std::vector<Input> list_;
  std::vector<Change> changes_;
  [[maybe_unused]] std::size_t inputs_;
  Batch batch_{};
  int size_ = 0;
};

}  // namespace firstmove::guide
