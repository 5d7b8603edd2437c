#include "jobs/guide/guide_files.h"

#include <fmt/core.h>

#include <utility>

#include "io/input_file.h"
#include "solver/core/error.h"
#include "storage/facts/stored_guides.h"

namespace firstmove::jobs {
namespace {

constexpr std::chrono::seconds kBetweenWrites{5};

template <class Step>
auto naming(const std::string& path, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(fmt::format("the guide '{}' {}", path, error.what()));
  }
}

}  // namespace

proto::LabelledGuide read_guide(const std::string& path, io::CommandFiles* files) {
  const std::string bytes = io::read_file(path, files);
  return naming(path, [&] { return proto::decode_guide(bytes); });
}

GuidePtr checked_guide(const Game& game, const proto::LabelledGuide& found,
                       const std::string& path) {
  return naming(path, [&] { return proto::guide_for(game, found); });
}

GuideKeeper::GuideKeeper(const Game& game, const std::filesystem::path& store,
                         std::function<void(const std::string&)> notify)
    : game_(game), file_(storage::guide_file(store, game.name())), notify_(std::move(notify)) {}

GuidePtr GuideKeeper::load() {
  if (std::error_code none; !std::filesystem::is_regular_file(file_, none)) return nullptr;
  try {
    GuidePtr guide = checked_guide(game_, read_guide(file_, nullptr), file_);
    kept_ = guide;
    return guide;
  } catch (const std::runtime_error& error) {
    notify_(fmt::format("{}; it is set aside, and the store's facts still hold", error.what()));
    return nullptr;
  }
}

void GuideKeeper::offer(const GuidePtr& guide) {
  if (!guide || guide == kept_.lock() || Clock::now() < next_write_) return;
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  start_writing(guide);
}

void GuideKeeper::finish(const GuidePtr& guide) {
  if (guide && guide != kept_.lock()) start_writing(guide);
  wait_for_writing();
}

void GuideKeeper::start_writing(const GuidePtr& guide) {
  wait_for_writing();
  kept_ = guide;
  next_write_ = Clock::now() + kBetweenWrites;
  writing_ = std::async(
      std::launch::async, [held = guide, file = file_, label = proto::label_for(game_)]() mutable {
        const std::string bytes = proto::encode_guide(*std::exchange(held, nullptr), label);
        std::filesystem::create_directory(file.parent_path());
        io::OutputFile output(file);
        output.write(bytes);
        output.commit();
      });
}

void GuideKeeper::wait_for_writing() {
  try {
    if (writing_.valid()) writing_.get();
  } catch (const std::runtime_error& error) {
    if (!std::exchange(failed_, true))
      notify_(fmt::format("the guide could not be stored: {}", error.what()));
  }
}

}  // namespace firstmove::jobs
