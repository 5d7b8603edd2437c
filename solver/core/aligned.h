// Memory for types that are aligned beyond the usual, cut from ordinary blocks.
//
// Before version 2.38, glibc seldom reuses a freed block for another aligned request of its size. A
// program that makes and frees such objects in a loop would grow by gigabytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <vector>

namespace firstmove {

/// A base for over-aligned classes.
struct Aligned {
  /// The address of the whole block stands just before the object.
  static void* operator new(std::size_t bytes, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    auto* block = static_cast<std::byte*>(::operator new(bytes + step));
    std::byte* object = block + step - (reinterpret_cast<std::uintptr_t>(block) % step);
    std::memcpy(object - sizeof(block), static_cast<const void*>(&block), sizeof(block));
    return object;
  }
  static void operator delete(void* object, std::align_val_t /*alignment*/) {
    void* block = nullptr;
    std::memcpy(static_cast<void*>(&block), static_cast<std::byte*>(object) - sizeof(block),
                sizeof(block));
    ::operator delete(block);
  }
  static void* operator new(std::size_t bytes) { return ::operator new(bytes); }
  static void operator delete(void* object) { ::operator delete(object); }
};

template <class T>
struct AlignedAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  static T* allocate(std::size_t count) {
    return static_cast<T*>(Aligned::operator new(count * sizeof(T), alignment()));
  }
  static void deallocate(T* objects, std::size_t /*count*/) {
    Aligned::operator delete(objects, alignment());
  }
  friend bool operator==(AlignedAllocator /*one*/, AlignedAllocator /*other*/) { return true; }

 private:
  static std::align_val_t alignment() {
    return std::align_val_t{alignof(T) > alignof(void*) ? alignof(T) : alignof(void*)};
  }
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace firstmove
