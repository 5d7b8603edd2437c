#include "cli/job_file/parts.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "cli/frame/reporter.h"
#include "io/output_file.h"
#include "proto/guide_file.h"
#include "report/formats/json.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kArrayScript = R"(#!/usr/bin/env bash
# Runs the parts as a job array. Give this command in their folder:
#
#     sbatch array.sh PATH/TO/firstmove
#
# Give it again if time runs out. Each part then goes on from its store.
#
#SBATCH --job-name=firstmove
#SBATCH --array=1-{}
#SBATCH --ntasks=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=24:00:00
#SBATCH --signal=B:USR1@60

FIRSTMOVE_ALONE=1 exec "${{1:-firstmove}}" run "part-$SLURM_ARRAY_TASK_ID.toml"
)";

void write_file(const fs::path& path, std::string_view bytes) {
  io::OutputFile file(path);
  file.write(bytes);
  file.commit();
}

/// A string of JSON is also one of TOML.
std::string quoted(const std::string& text) { return report::json_text(text); }

/// The keys that every task of every part has.
std::string common_keys(const Parts& parts) {
  std::string keys = fmt::format("command = \"decide\"\ngame = {}\nside = \"{}\"\n",
                                 quoted(parts.game.definition()),
                                 name_of(parts.game.to_move(parts.root.position)));
  if (parts.guide) {
    keys += parts.train ? "guide = \"parts.guide\"\ntrain = true\n" : "guide = \"parts.guide\"\n";
  } else if (!parts.train) {
    keys += "guide = \"off\"\n";
  }
  if (!parts.hints.empty()) keys += "hints = \"hints.txt\"\n";
  if (parts.engine != "auto") keys += fmt::format("engine = {}\n", quoted(parts.engine));
  return keys + fmt::format("seed = \"{}\"\n", parts.seed);
}

/// A part has a task and a batch for each result that the side to move at the root may reach.
std::string tasks_of(const Parts& parts, const std::vector<std::size_t>& leaves,
                     const std::string& name, const fs::path& folder) {
  std::map<Score, std::string, std::greater<>> batches;
  for (const std::size_t leaf : leaves) {
    const auto& [position, threshold] = parts.outline.nodes[leaf].question;
    const std::string moves =
        moves_to(parts.game, parts.outline, leaf, root_moves(parts.game, parts.root));
    const Turn turn = turn_between(parts.game, parts.root.position, position);
    batches[child_threshold(turn, threshold)] += (moves.empty() ? "-" : moves) + "\n";
  }
  std::string tasks;
  for (const auto& [threshold, lines] : batches) {
    const char* const aim = threshold > kDraw ? "win" : "draw";
    const std::string batch = fmt::format("{}-{}.txt", name, aim);
    write_file(folder / batch, lines);
    tasks += fmt::format("\n[[task]]\n{}at_least = \"{}\"\nbatch = \"{}\"\ninput = \"moves\"\n",
                         common_keys(parts), aim, batch);
  }
  return tasks;
}

}  // namespace

void check_room_for_parts(const fs::path& folder) {
  if (!fs::exists(folder)) {
    io::check_writable(folder.has_filename() ? folder : folder.parent_path());
  } else if (!fs::is_directory(folder) || !fs::is_empty(folder)) {
    throw InputError(fmt::format(
        "'{}' is not an empty folder; new parts must not mix with old ones", folder.string()));
  }
}

report::Sheet write_parts(const Parts& parts, const fs::path& folder) {
  fs::create_directories(folder);
  if (parts.guide)
    write_file(folder / "parts.guide",
               proto::encode_guide(*parts.guide, proto::label_for(parts.game)));
  if (!parts.hints.empty())
    write_file(folder / "hints.txt", fmt::format("{}\n", fmt::join(parts.hints, "\n")));
  write_file(folder / "array.sh", fmt::format(kArrayScript, parts.leaves.size()));
  report::Sheet sheet{{"part", "job", "leaves", "share"}};
  for (const std::vector<std::size_t>& leaves : parts.leaves) {
    const std::uint64_t number = sheet.rows.size() + 1;
    const std::string name = fmt::format("part-{}", number);
    const fs::path job = folder / (name + ".toml");
    write_file(job, fmt::format("# Run this in its folder: firstmove run {0}.toml\nversion = 1\n"
                                "db = \"{0}.db\"\n{1}",
                                name, tasks_of(parts, leaves, name, folder)));
    double share = 0;
    for (const std::size_t leaf : leaves) share += parts.outline.nodes[leaf].share;
    sheet.rows.push_back({number, job.string(), std::uint64_t{leaves.size()}, share});
  }
  return sheet;
}

}  // namespace firstmove::cli
