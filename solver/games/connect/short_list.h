// A list with a fixed capacity, which allocates nothing.
#pragma once

#include <algorithm>
#include <array>

namespace firstmove::connect {

template <class T, int kCapacity>
class ShortList {
 public:
  /// A full list drops the item.
  void add(const T& item) {
    if (size_ < kCapacity) items_[size_++] = item;
  }
  void add_if_new(const T& item) {
    if (std::find(begin(), end(), item) == end()) add(item);
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const T& operator[](int at) const { return items_[at]; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return items_.data() + size_; }

 private:
  std::array<T, kCapacity> items_;
  int size_ = 0;
};

}  // namespace firstmove::connect
