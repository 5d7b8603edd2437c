// Reads a user's guide, and keeps a run's own guide in the store.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <string>

#include "io/command_files.h"
#include "jobs/cluster/clock.h"
#include "proto/guide_file.h"

namespace firstmove::jobs {

/// These throw InputError, which names the file and the cause.
proto::LabelledGuide read_guide(const std::string& path, io::CommandFiles* files);
GuidePtr checked_guide(const Game& game, const proto::LabelledGuide& found,
                       const std::string& path);

/// One game's guide in one store. Nothing that goes wrong with a guide may stop a run, so each
/// fault becomes a sentence for `notify`.
class GuideKeeper {
 public:
  GuideKeeper(const Game& game, const std::filesystem::path& store,
              std::function<void(const std::string&)> notify);

  /// Null if the store has no guide that the game can use.
  GuidePtr load();
  /// Starts to write a guide in the background, unless the store has it or the last write was only
  /// seconds ago. The caller must be the store's writer.
  void offer(const GuidePtr& guide);
  /// Writes a guide in any case, and waits for that.
  void finish(const GuidePtr& guide);

 private:
  void start_writing(const GuidePtr& guide);
  void wait_for_writing();

  const Game& game_;
  std::filesystem::path file_;
  std::function<void(const std::string&)> notify_;
  /// Weak, so that old weights are not held in memory.
  std::weak_ptr<const Guide> kept_;
  Clock::time_point next_write_;
  bool failed_ = false;
  std::future<void> writing_;
};

}  // namespace firstmove::jobs
