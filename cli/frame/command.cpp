#include "cli/frame/command.h"

#include "cli/frame/build_id.h"
#include "database/stored_game.h"
#include "input/rule_file/rule_file.h"

namespace firstmove::cli {

Command::Command(const char* its_name, const char* its_summary, const char* formats)
    : name(its_name), summary(its_summary) {
  if (formats == kNoFormats) return;
  out.formats = formats;
  out.add(options);
}

ExitCode Command::execute(jobs::WorkerPool& pool) {
  if (!out.paths.empty()) protect_store(store.folder());
  const ExitCode code = run(pool);
  files->commit_outputs();
  return code;
}

void Command::protect_store(const std::filesystem::path& folder) const {
  for (const char* part : {"firstmove.format", "firstmove.lock", "firstmove.synced", "writers",
                           "rocksdb", "tables", "disputes", "tasks", "guides", "books"})
    files->add_input(folder / part);
}

std::string Command::definition_of(const std::string& game) const {
  if (input::is_rule_file(game)) return input::read_rule_file(game, files.get());
  return database::is_name_of_rules(game)
             ? database::stored_game(store.folder(), game)->definition()
             : game;
}

storage::Run Command::start_run(const Game& game) const {
  return database::start_run(game, build_id(), command_line);
}

void Command::stop_after(double seconds) {
  stop = stop.until(jobs::Clock::now() + jobs::duration_of(seconds));
}

}  // namespace firstmove::cli
