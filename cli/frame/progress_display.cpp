#include "cli/frame/progress_display.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "cli/frame/output.h"
#include "report/formats/format.h"

namespace firstmove::cli {
namespace {

constexpr double kLivePause = 0.2;
/// In a log the pauses grow, so that a week's run leaves a readable one.
constexpr double kFirstLogPause = 2;
constexpr double kLongestLogPause = 300;

std::string short_count(double count) {
  if (count >= 1e9) return fmt::format("{:.2f} G", count / 1e9);
  return count >= 1e6 ? fmt::format("{:.1f} M", count / 1e6) : fmt::format("{:.0f} k", count / 1e3);
}

/// A line that wraps cannot be drawn over.
std::size_t terminal_width() {
  constexpr std::size_t kUsualWidth = 80;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : kUsualWidth;
}

std::string describe(const jobs::Progress& progress, double seconds) {
  constexpr std::size_t kBar = 12;
  std::string line;
  if (progress.asked == 0 && progress.answered > 0) {
    line = fmt::format("{} solved, ", report::grouped(progress.answered));
  } else if (progress.asked > 1) {
    const std::string bar(kBar * progress.answered / progress.asked, '#');
    line = fmt::format("[{:.<{}}] {}/{}, ", bar, kBar, progress.answered, progress.asked);
  }
  if (progress.nodes == 0) {
    if (progress.training > 0)
      line += short_count(static_cast<double>(progress.training)) + " nodes' worth, ";
    return line + report::duration_text(seconds);
  }
  const auto nodes = static_cast<double>(progress.nodes);
  line +=
      fmt::format("{} nodes, {}/s, {} facts, {}", short_count(nodes), short_count(nodes / seconds),
                  report::grouped(progress.facts), report::duration_text(seconds));
  if (progress.training == 0 && !progress.in_training) return line;
  return line + fmt::format(", {} {:.0f}%", progress.in_training ? "training" : "trained",
                            100 * storage::training_share(progress.training, progress.nodes));
}

}  // namespace

ProgressDisplay::ProgressDisplay(bool shown)
    : shown_(shown),
      live_(isatty(STDERR_FILENO) != 0),
      next_(live_ ? 2 * kLivePause : kFirstLogPause) {}

void ProgressDisplay::update(const jobs::Progress& progress, std::string_view stage) {
  const double seconds = jobs::seconds_since(start_);
  if (!shown_ || seconds < next_) return;
  const std::string line =
      std::string(stage) + (stage.empty() ? "" : ": ") + describe(progress, seconds);
  if (live_) {
    std::fputs(("\r" + line.substr(0, terminal_width() - 1) + "\x1b[K").c_str(), stderr);
    drawn_ = true;
    next_ = seconds + kLivePause;
  } else {
    remark(line);
    next_ = seconds + std::clamp(seconds / 4, kFirstLogPause, kLongestLogPause);
  }
}

void ProgressDisplay::clear() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace firstmove::cli
