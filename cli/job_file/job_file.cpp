#include "cli/job_file/job_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/position_input.h"
#include "cli/frame/values.h"
#include "input/text/text.h"
#include "input/text/toml.h"
#include "io/input_file.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "workers/tasks/match_game.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kVersion = 1;
constexpr std::size_t kLargestJobFile = 4 * kMebibyte;
constexpr std::array kCommands{"solve",    "table",   "joseki", "retro", "strategy",
                               "annotate", "explain", "prove",  "match"};
/// They may stand at the top, for every task that has a use for them, and change no result.
constexpr std::array kSettings{"threads", "memory", "engine", "isa", "lease", "recheck"};
constexpr std::array kOwnKeys{"name", "priority", "command", "game", "moves", "out"};
/// Options that have no place in a task.
constexpr std::array kBarred{"db", "no_db", "estimate", "json", "help", "quiet"};

bool is_among(std::span<const char* const> names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

std::string option_for(std::string_view key) {
  std::string option = "--" + std::string(key);
  std::ranges::replace(option, '_', '-');
  return option;
}

class Reader {
 public:
  explicit Reader(const Options& options) : options_(options), path_(options.job) {
    if (std::error_code none; !fs::is_regular_file(path_, none))
      throw InputError(fmt::format("there is no job file '{}'", path_));
    const std::string bytes = io::read_file(path_, options.files.get(), kLargestJobFile);
    try {
      top_ = input::parse_toml(bytes);
    } catch (const InputError& error) {
      throw InputError(fmt::format("'{}', {}", path_, error.what()));
    }
  }

  JobFile read() {
    JobFile job{options_.store(), options_.time_limit, {}};
    const toml::node* version = top_.get("version");
    if (version == nullptr) fail(top_.source(), "a job file begins with `version = 1`");
    if (version->value<std::int64_t>() != kVersion)
      fail(version->source(), "this release reads only `version = 1`");
    for (const auto& [key, value] : top_) {
      if (key == "db") {
        if (!options_.db) job.store = text_of(key.str(), value);
      } else if (key == "time_limit") {
        at(value, [&, &limit = value] {
          const double seconds = parse_seconds("time_limit", text_of("time_limit", limit));
          job.time_limit = job.time_limit.value_or(seconds);
        });
      } else if (key != "version" && key != "task" && !is_among(kSettings, key.str())) {
        fail(key.source(),
             fmt::format("unknown key '{}' (above the first task, choose from version, "
                         "db, time_limit, {})",
                         key.str(), fmt::join(kSettings, ", ")));
      }
    }
    store_ = job.store.string();
    const toml::array* tasks = top_["task"].as_array();
    if (tasks == nullptr || !tasks->is_array_of_tables())
      fail(top_.source(), "there is no task; each begins with a line `[[task]]`");
    for (const toml::node& task : *tasks) job.tasks.push_back(read_task(*task.as_table()));
    std::ranges::stable_sort(job.tasks, std::greater{}, &Task::priority);
    protect_inputs(job);
    return job;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& where, std::string_view why) const {
    throw InputError(fmt::format("'{}', line {}: {}", path_, where.begin.line, why));
  }

  /// Puts what a step throws down to a line.
  template <class Step>
  void at(const toml::node& node, const Step& step) const {
    try {
      step();
    } catch (const InputError& error) {
      if (std::string_view(error.what()).starts_with("'" + path_ + "', line ")) throw;
      fail(node.source(), error.what());
    }
  }

  [[nodiscard]] std::string text_of(std::string_view key, const toml::node& value) const {
    if (const auto* text = value.as_string()) return text->get();
    if (const auto* whole = value.as_integer()) return std::to_string(whole->get());
    if (const auto* number = value.as_floating_point()) return fmt::format("{}", number->get());
    fail(value.source(), fmt::format("'{}' takes a string or a number", key));
  }

  [[nodiscard]] std::string required(const toml::table& task, std::string_view key) const {
    if (!task.contains(key)) fail(task.source(), fmt::format("this task has no '{}'", key));
    return text_of(key, *task.get(key));
  }

  /// Nothing, for a flag that is off.
  [[nodiscard]] std::optional<std::string> word_for(std::string_view key, const toml::node& value,
                                                    OptionKind kind) const {
    if (kind == OptionKind::value) return option_for(key) + "=" + text_of(key, value);
    if (!value.is_boolean()) fail(value.source(), fmt::format("'{}' takes true or false", key));
    return value.value_or(false) ? std::optional(option_for(key)) : std::nullopt;
  }

  Task read_task(const toml::table& table) {
    const std::string command = input::in_lower_case(input::trimmed(required(table, "command")));
    if (!is_among(kCommands, command)) {
      fail(table.get("command")->source(), fmt::format("unknown command '{}' (choose from {})",
                                                       command, fmt::join(kCommands, ", ")));
    }
    const std::map<std::string, OptionKind> known = options_of(command);
    std::vector<std::string> words{command, required(table, "game")};
    if (table.contains("moves")) words.push_back(required(table, "moves"));
    Task task{.name = table.contains("name") ? required(table, "name")
                                             : fmt::format("{}", fmt::join(words, " "))};
    // By option.
    std::map<std::string, std::string> settings;
    std::map<std::string, const toml::node*> origins;
    for (const toml::table* source : {&std::as_const(top_), &table}) {
      for (const auto& [key, value] : *source) {
        const auto option = known.find(option_for(key.str()));
        const bool is_setting = is_among(kSettings, key.str());
        if (source == &top_ ? !is_setting || option == known.end() : is_among(kOwnKeys, key.str()))
          continue;
        if (option == known.end() || is_among(kBarred, key.str()) ||
            key.str().find('-') != std::string_view::npos) {
          fail(key.source(), fmt::format("unknown key '{}' for {}", key.str(), command));
        }
        origins[option->first] = &value;
        const auto word = word_for(key.str(), value, option->second);
        if (word && (is_setting || key == "time_limit")) {
          settings[option->first] = *word;
        } else if (word) {
          words.push_back(*word);
        }
      }
    }
    task.identity = fmt::format("{}", fmt::join(words, "\t"));
    for (const auto& [option, setting] : settings) words.push_back(setting);
    if (known.contains("--db")) words.push_back("--db=" + store_);
    if (const toml::node* priority = table.get("priority")) {
      if (!priority->is_integer()) fail(priority->source(), "'priority' takes a whole number");
      task.priority = priority->value_or(std::int64_t{0});
    }

    Options base = parse(words, table, origins);
    add_inputs(base, table, task);
    check_position(base, table);
    add_outputs(std::move(base), table, task);
    return task;
  }

  [[nodiscard]] Options parse(const std::vector<std::string>& words, const toml::table& table,
                              const std::map<std::string, const toml::node*>& origins) const {
    std::vector<const char*> argv{"firstmove"};
    for (const std::string& word : words) argv.push_back(word.c_str());
    Options task;
    try {
      task = parse_options(static_cast<int>(argv.size()), argv.data()).value_or(task);
    } catch (const InputError& error) {
      const auto named = std::ranges::find_if(origins, [&](const auto& origin) {
        return std::string_view(error.what()).find(origin.first + " ") != std::string_view::npos;
      });
      fail(named == origins.end() ? table.source() : named->second->source(), error.what());
    }
    const auto origin = [&](const char* option) -> const toml::node& {
      return origins.contains(option) ? *origins.at(option) : table;
    };
    at(origin("--engine"), [&] { parse_engine(task.setup.engine); });
    at(origin("--isa"), [&] { parse_isa(task.setup.isa); });
    const workers::Setup usual;
    if (options_.setup.threads != usual.threads) task.setup.threads = options_.setup.threads;
    if (options_.setup.memory != usual.memory) task.setup.memory = options_.setup.memory;
    if (options_.setup.isa != usual.isa) task.setup.isa = options_.setup.isa;
    if (options_.setup.lease != usual.lease) task.setup.lease = options_.setup.lease;
    task.quiet = options_.quiet;
    task.files->stop = options_.stop;
    return task;
  }

  /// Puts a record's position in place of its name.
  void check_position(Options& task, const toml::table& table) const {
    const toml::node& name = *table.get("game");
    at(name, [&] { task = with_rules(task); });
    if (task.command == Command::match) {
      std::unique_ptr<Game> game;
      at(name, [&] { game = make_game(task.setup.game); });
      at(table, [&] {
        for (const std::string& player : task.players) workers::check_player(*game, player);
      });
      return;
    }
    const toml::node* position = table.get(task.board ? "board" : "moves");
    if (position != nullptr) at(name, [&] { make_game(task.setup.game); });
    at(position != nullptr ? *position : name, [&] {
      if (task.command != Command::annotate) task = with_position(task);
      if (task.moves != "-") games_given(task);
    });
  }

  void add_inputs(const Options& options, const toml::table& table, Task& task) const {
    const auto add = [&](std::string_view key, const std::string& file) {
      if (std::error_code none;
          !fs::is_regular_file(file, none) && !outputs_.contains(io::resolved(file)))
        fail(table.get(key)->source(), fmt::format("there is no file '{}'", file));
      task.inputs.push_back(file);
    };
    task.reads_pipe =
        options.board == "-" || (options.command == Command::annotate && options.moves == "-");
    if (options.batch) add("batch", *options.batch);
    if (options.pairing) add("pairing", *options.pairing);
    if (!is_among(std::array{"best", "longest", "all"}, options.defences))
      add("defences", options.defences);
    for (const std::string& word :
         {options.setup.game, options.moves, options.board.value_or("")}) {
      if (std::error_code none; fs::is_regular_file(word, none)) task.inputs.push_back(word);
      if (std::error_code none; fs::is_other(word, none)) task.reads_pipe = true;
    }
  }

  void add_outputs(Options options, const toml::table& table, Task& task) {
    std::vector<const toml::node*> outs;
    if (const toml::array* list = table["out"].as_array()) {
      for (const toml::node& out : *list) outs.push_back(&out);
    } else if (table.contains("out")) {
      outs.push_back(table.get("out"));
    }
    if (options.command == Command::prove && outs.size() != 1)
      fail(table.source(), "a proof has one output: the certificate");
    const Pictures pictures =
        options.batch || (options.command == Command::solve && !options.all_moves)
            ? Pictures::refused
            : Pictures::allowed;
    for (const toml::node* out : outs) {
      const fs::path file = text_of("out", *out);
      if (!outputs_.emplace(io::resolved(file), out).second)
        fail(out->source(), fmt::format("'{}' is written twice", file.string()));
      // Its folder is made only when it runs.
      fs::path folder = fs::absolute(file).parent_path();
      while (!fs::exists(folder)) folder = folder.parent_path();
      at(*out, [&] {
        format_for(options, options.command == Command::prove ? "" : file, pictures);
        io::check_writable(folder / (fs::exists(file) ? fs::absolute(file) : file.filename()));
      });
      options.outs.push_back(file);
      task.identity += "\t" + file.string();
    }
    if (outs.empty() || options.command == Command::prove) {
      // It writes to the output of `run`, whose format holds unless the task names its own.
      const bool runs = !options_.dry_run && !options_.estimate;
      if (runs && options.format.empty()) options.format = options_.format;
      const fs::path file = runs && !options_.outs.empty() ? options_.outs.front() : "";
      at(table, [&] { options.format = report::format_name(format_for(options, file, pictures)); });
    }
    task.options = std::move(options);
  }

  /// No output may replace the job file, or a file that a task reads. But a task may read what an
  /// earlier one has written, if it does so only when it runs.
  void protect_inputs(const JobFile& job) const {
    io::CommandFiles& files = *options_.files;
    protect_store(files, job.store);
    std::set<fs::path> written;
    for (const Task& task : job.tasks) {
      const Options& options = task.options;
      for (const std::string& input : task.inputs) {
        if (!written.contains(io::resolved(input)) || options.files->fingerprints().contains(input))
          files.add_input(input);
      }
      if (task.reads_pipe) files.add_input("-");
      if (options.command == Command::match) files.add_input(options.save);
      for (const fs::path& out : options.outs) written.insert(io::resolved(out));
    }
    for (const Task& task : job.tasks) {
      for (const fs::path& out : task.options.outs) {
        at(*outputs_.at(io::resolved(out)), [&] {
          files.add_output("out", out);
          if (!options_.outs.empty() && io::same_file(out, options_.outs.front()))
            throw InputError(fmt::format("'{}' is written twice", out.string()));
        });
      }
    }
  }

  const Options& options_;
  std::string path_;
  toml::table top_;
  std::string store_;
  /// Where each is named.
  std::map<fs::path, const toml::node*> outputs_;
};

}  // namespace

JobFile read_job_file(const Options& options) { return Reader(options).read(); }

}  // namespace firstmove::cli
