// A socket that waits for clients.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

namespace firstmove::service {

/// Owns a file descriptor.
class Handle {
 public:
  explicit Handle(int number = -1) : number_(number) {}
  Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Handle();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

class Listener {
 public:
  struct Client {
    /// It never blocks.
    Handle socket;
    std::string address;
  };

  /// Port 0 is any that is free. Throws InputError or SystemError.
  Listener(const std::string& host, int port);

  /// As numbers.
  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] std::string url() const;

  std::optional<Client> accept(std::chrono::milliseconds patience);

 private:
  Handle socket_;
  std::string address_;
  std::string port_;
};

}  // namespace firstmove::service
