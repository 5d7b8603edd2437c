#include "workers/retrograde/inbox.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "proto/seal.h"
#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const io::Descriptor> open_without_name(const fs::path& folder) {
  std::string name = folder / "firstmove-spill-XXXXXX";
  const int number = mkostemp(name.data(), O_CLOEXEC);
  if (number < 0) {
    throw SystemError(fmt::format("cannot write to the scratch folder '{}': {}", folder.string(),
                                  std::generic_category().message(errno)));
  }
  std::error_code kept;
  fs::remove(name, kept);
  return std::make_shared<io::Descriptor>(number, folder);
}

}  // namespace

void Inbox::set_room(std::size_t memory, fs::path scratch) {
  const std::scoped_lock lock(mutex_);
  room_ = memory;
  scratch_ = std::move(scratch);
  // A bad folder is refused now, and not after hours of work.
  if (!fs::is_directory(scratch_))
    throw InputError(fmt::format("there is no scratch folder '{}'", scratch_.string()));
  open_without_name(scratch_);
}

void Inbox::put(Address address, std::string message) {
  const std::scoped_lock lock(mutex_);
  if (message.size() <= room_) {
    room_ -= message.size();
    hold(address, {std::move(message)});
    return;
  }
  Shelf& shelf = shelves_[address.topic];
  std::shared_ptr<const io::Descriptor> file = shelf.spill.lock();
  if (!file) {
    shelf.spill = file = open_without_name(scratch_);
    shelf.spilt = 0;
  }
  file->append(message);
  hold(address, {.place = {file, shelf.spilt, static_cast<std::uint32_t>(message.size()),
                           proto::checksum(message)}});
  shelf.spilt += message.size();
}

void Inbox::put(Address address, storage::Place message) {
  const std::scoped_lock lock(mutex_);
  hold(address, {.place = std::move(message)});
}

void Inbox::hold(Address address, Message message) {
  held_ += message.bytes.size() + message.place.size;
  peak_ = std::max(peak_, held_);
  shelves_[address.topic].messages[address.key].push_back(std::move(message));
}

std::vector<retrograde::Stones> Inbox::keys(Topic topic) {
  const std::scoped_lock lock(mutex_);
  std::vector<retrograde::Stones> keys;
  if (const auto shelf = shelves_.find(topic); shelf != shelves_.end()) {
    for (const auto& [key, messages] : shelf->second.messages) keys.push_back(key);
  }
  return keys;
}

std::vector<std::string> Inbox::read(Address address) {
  std::unique_lock lock(mutex_);
  const auto shelf = shelves_.find(address.topic);
  if (shelf == shelves_.end() || !shelf->second.messages.contains(address.key)) return {};
  std::vector<Message> copies = shelf->second.messages.at(address.key);
  lock.unlock();
  return bytes_of(std::move(copies));
}

std::vector<std::string> Inbox::take(Address address) {
  std::unique_lock lock(mutex_);
  const auto shelf = shelves_.find(address.topic);
  if (shelf == shelves_.end()) return {};
  auto taken = shelf->second.messages.extract(address.key);
  if (!taken) return {};
  forget(taken.mapped());
  if (shelf->second.messages.empty()) shelves_.erase(shelf);
  lock.unlock();
  return bytes_of(std::move(taken.mapped()));
}

void Inbox::drop(Topic topic) {
  const std::scoped_lock lock(mutex_);
  if (const auto shelf = shelves_.extract(topic)) {
    for (const auto& [key, messages] : shelf.mapped().messages) forget(messages);
  }
}

std::size_t Inbox::peak() {
  const std::scoped_lock lock(mutex_);
  return peak_;
}

void Inbox::forget(const std::vector<Message>& messages) {
  for (const Message& message : messages) {
    held_ -= message.bytes.size() + message.place.size;
    room_ += message.bytes.size();
  }
}

std::vector<std::string> Inbox::bytes_of(std::vector<Message> messages) {
  std::vector<std::string> all;
  for (Message& message : messages) {
    std::optional<std::string> bytes =
        message.place.file ? message.place.read() : std::move(message.bytes);
    if (!bytes) {
      throw SystemError(
          "a disk gave back other bytes than it got; the same command makes them again");
    }
    all.push_back(*std::move(bytes));
  }
  return all;
}

}  // namespace firstmove::workers
