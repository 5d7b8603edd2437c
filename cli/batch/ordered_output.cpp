#include "cli/batch/ordered_output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <system_error>

#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kMostInMemory = std::size_t{1} << 20U;
constexpr std::size_t kUnfilled = std::numeric_limits<std::size_t>::max();

/// It has no name, so it goes when the process ends.
std::unique_ptr<io::Descriptor> temporary_file() {
  std::string path = std::filesystem::temp_directory_path() / "firstmove-XXXXXX";
  const int number = mkostemp(path.data(), O_CLOEXEC);
  if (number < 0) {
    throw SystemError(
        fmt::format("cannot make the temporary file '{}': {}; TMPDIR names another folder", path,
                    std::generic_category().message(errno)));
  }
  unlink(path.c_str());
  return std::make_unique<io::Descriptor>(number, path);
}

}  // namespace

void OrderedOutput::cut() {
  if (cut_ == log_size()) return;
  if (!pieces_.empty() && pieces_.back().end == cut_ && cut_ > sealed_) {
    pieces_.back().end = log_size();
  } else {
    pieces_.push_back({cut_, log_size()});
  }
  cut_ = log_size();
}

void OrderedOutput::reserve(std::size_t place) {
  cut();
  places_.emplace(place, &pieces_.emplace_back(Piece{kUnfilled, kUnfilled}));
}

void OrderedOutput::fill(std::size_t place, std::string_view text) {
  cut();
  memory_ += text;
  *places_.extract(place).mapped() = {cut_, log_size()};
  cut_ = log_size();
}

void OrderedOutput::seal() {
  cut();
  sealed_ = cut_;
}

void OrderedOutput::write_sealed() {
  for (; !pieces_.empty() && pieces_.front().end <= sealed_; pieces_.pop_front())
    write(pieces_.front());
  if (pieces_.empty()) {
    memory_.erase(0, cut_ - memory_begin_);
    spilled_begin_ = memory_begin_ = cut_;
    spilled_.reset();
  } else if (cut_ - memory_begin_ > kMostInMemory) {
    spill();
  }
}

void OrderedOutput::write(Piece piece) {
  while (piece.begin < std::min(piece.end, memory_begin_)) {
    const std::size_t size =
        std::min({piece.end, memory_begin_, piece.begin + kMostInMemory}) - piece.begin;
    file_->write(spilled_->read(piece.begin - spilled_begin_, size));
    piece.begin += size;
  }
  if (piece.begin < piece.end)
    file_->write(
        std::string_view(memory_).substr(piece.begin - memory_begin_, piece.end - piece.begin));
}

void OrderedOutput::spill() {
  if (!spilled_) spilled_ = temporary_file();
  spilled_->append(std::string_view(memory_).substr(0, cut_ - memory_begin_));
  memory_.erase(0, cut_ - memory_begin_);
  memory_begin_ = cut_;
}

}  // namespace firstmove::cli
