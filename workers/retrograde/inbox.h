// Holds the messages that a rank has received, until its threads need them.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "storage/files/journal.h"

namespace firstmove::workers {

/// Numbers a kind of message, in one step of the work.
using Topic = std::uint64_t;

struct Address {
  Topic topic = 0;
  retrograde::Stones key{};
};

/// What does not fit in its memory goes to files without a name, so a kill leaves nothing of them.
/// Threads share it. Throws SystemError.
class Inbox {
 public:
  /// It must be called before the first `put`.
  void set_room(std::size_t memory, std::filesystem::path scratch);

  void put(Address address, std::string message);
  /// The same for a message that lies in a file already.
  void put(Address address, storage::Place message);
  /// The keys that have messages, in order.
  [[nodiscard]] std::vector<retrograde::Stones> keys(Topic topic);
  /// The messages of an address, in any order. `read` leaves them there.
  [[nodiscard]] std::vector<std::string> read(Address address);
  std::vector<std::string> take(Address address);
  void drop(Topic topic);

  /// The most bytes that it has held.
  [[nodiscard]] std::size_t peak();

 private:
  /// Its bytes, or else their place in a file.
  struct Message {
    std::string bytes{};
    storage::Place place{};
  };

  struct Shelf {
    std::map<retrograde::Stones, std::vector<Message>> messages;
    /// The file closes with its last message.
    std::weak_ptr<const io::Descriptor> spill;
    std::size_t spilt = 0;
  };

  void hold(Address address, Message message);
  void forget(const std::vector<Message>& messages);
  static std::vector<std::string> bytes_of(std::vector<Message> messages);

  std::mutex mutex_;
  std::filesystem::path scratch_;
  /// The memory that is left.
  std::size_t room_ = 0;
  std::size_t held_ = 0;
  std::size_t peak_ = 0;
  std::map<Topic, Shelf> shelves_;
};

}  // namespace firstmove::workers
