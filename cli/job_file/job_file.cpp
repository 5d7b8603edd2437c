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
#include "cli/frame/command_line.h"
#include "cli/inputs/guide_input.h"
#include "cli/inputs/position_input.h"
#include "input/text/text.h"
#include "input/text/toml.h"
#include "io/input_file.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kVersion = 1;
constexpr std::size_t kLargestJobFile = 4 * kMebibyte;
constexpr std::array kCommands{"solve",    "decide",  "table", "joseki", "retro", "strategy",
                               "annotate", "explain", "prove", "train",  "book",  "match"};
/// They may stand at the top, for every task that has a use for them.
constexpr std::array kSettings{"threads", "memory", "engine", "isa",    "lease",
                               "recheck", "guide",  "seed",   "scratch"};
constexpr std::array kOwnKeys{"name", "priority", "command", "game", "moves", "out"};
/// Options that have no place in a task.
constexpr std::array kBarred{"db", "no_db", "estimate", "effort", "json", "quiet"};

bool is_among(std::span<const char* const> names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

/// Whether a key changes only how fast a command comes to its results.
bool is_setting(std::string_view command, std::string_view key) {
  if (command == "train" && (key == "guide" || key == "time_limit")) return false;
  if (key == "seed") return command != "train" && command != "match";
  return is_among(kSettings, key) || key == "time_limit" || key == "hints";
}

std::string option_for(std::string_view key) {
  std::string option = "--" + std::string(key);
  std::ranges::replace(option, '_', '-');
  return option;
}

std::unique_ptr<SearchCommand> make_command(std::string_view name) {
  Commands commands = all_commands();
  const auto found = std::ranges::find(commands, name, [](const auto& each) { return each->name; });
  return std::unique_ptr<SearchCommand>(dynamic_cast<SearchCommand*>(found->release()));
}

/// As on the command line, moves may be written as a list: "[4,4,5]".
std::string without_brackets(std::string moves) {
  if (!moves.starts_with('[') || !moves.ends_with(']')) return moves;
  std::ranges::replace(moves, ',', ' ');
  return moves.substr(1, moves.size() - 2);
}

class Reader {
 public:
  Reader(std::string path, const Command& run, const SearchOptions& search, bool runs)
      : run_(run), search_(search), runs_(runs), path_(std::move(path)) {
    if (std::error_code none; !fs::is_regular_file(path_, none))
      throw InputError(fmt::format("there is no job file '{}'", path_));
    const std::string bytes = io::read_file(path_, run.files.get(), kLargestJobFile);
    try {
      top_ = input::parse_toml(bytes);
    } catch (const InputError& error) {
      throw InputError(fmt::format("'{}', {}", path_, error.what()));
    }
  }

  JobFile read() {
    JobFile job{run_.store.folder(), search_.time_limit, {}};
    const toml::node* version = top_.get("version");
    if (version == nullptr) fail(top_.source(), "a job file begins with `version = 1`");
    if (version->value<std::int64_t>() != kVersion)
      fail(version->source(), "this release reads only `version = 1`");
    for (const auto& [key, value] : top_) {
      if (key == "db") {
        if (!run_.store.db) job.store = text_of(key.str(), value);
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

  [[nodiscard]] std::int64_t priority_of(const toml::table& task) const {
    if (task.contains("priority") && !task["priority"].is_integer())
      fail(task.get("priority")->source(), "'priority' takes a whole number");
    return task["priority"].value_or(std::int64_t{0});
  }

  /// The nodes that give a task's options, by the options' names. A task's own key overrules a
  /// setting at the top.
  using Origins = std::map<std::string, const toml::node*>;
  /// The texts of those options, by the same names.
  using Values = std::map<std::string, std::string>;

  Task read_task(const toml::table& table) {
    const std::string name = input::in_lower_case(input::trimmed(required(table, "command")));
    if (!is_among(kCommands, name)) {
      fail(table.get("command")->source(),
           fmt::format("unknown command '{}' (choose from {})", name, fmt::join(kCommands, ", ")));
    }
    // The task as it would be typed.
    std::vector<std::string> words{name, required(table, "game")};
    Values values{{"GAME", words.back()}};
    if (table.contains("moves"))
      values["MOVES"] = without_brackets(words.emplace_back(required(table, "moves")));
    Task task{.name = table.contains("name") ? required(table, "name")
                                             : fmt::format("{}", fmt::join(words, " ")),
              .command = make_command(name)};
    SearchCommand& command = *task.command;
    Values settings;
    Origins origins;
    const auto take = [&](const toml::key& key, const toml::node& value, const Option& option) {
      origins[option.name] = &value;
      const bool flag = option.kind == Option::Kind::flag;
      if (flag && !value.is_boolean())
        fail(value.source(), fmt::format("'{}' takes true or false", key.str()));
      if (flag && !value.value_or(false)) return;
      const std::string& text = values[option.name] = flag ? "" : text_of(key.str(), value);
      (is_setting(name, key.str()) ? settings[option.name] : words.emplace_back()) =
          flag ? option.name : option.name + "=" + text;
    };
    for (const auto& [key, value] : top_) {
      const Option* option = command.options.find(option_for(key.str()));
      if (option != nullptr && is_among(kSettings, key.str())) take(key, value, *option);
    }
    for (const auto& [key, value] : table) {
      if (is_among(kOwnKeys, key.str())) continue;
      const Option* option = command.options.find(option_for(key.str()));
      if (option == nullptr || is_among(kBarred, key.str()) ||
          key.str().find('-') != std::string_view::npos) {
        fail(key.source(), fmt::format("unknown key '{}' for {}", key.str(), name));
      }
      take(key, value, *option);
    }
    task.identity = fmt::format("{}", fmt::join(words, "\t"));
    for (const auto& [option, setting] : settings) words.push_back(setting);
    task.uses_store = command.options.find("--db") != nullptr;
    if (task.uses_store) words.push_back("--db=" + (values["--db"] = store_));
    command.command_line = command_line_of(words);
    task.priority = priority_of(table);

    fill(command, values, table, origins);
    add_inputs(origins, task);
    check_position(command, table);
    check_guide(command, origins);
    add_outputs(table, task);
    return task;
  }

  void fill(SearchCommand& command, const Values& values, const toml::table& table,
            const Origins& origins) const {
    try {
      command.options.read(values);
      if (values.contains("MOVES") && command.options.find("MOVES") == nullptr)
        refuse_usage("The following argument was not expected: " + values.at("MOVES"));
    } catch (const InputError& error) {
      const auto named = std::ranges::find_if(origins, [&](const auto& origin) {
        return std::string_view(error.what()).find(origin.first + " ") != std::string_view::npos;
      });
      fail(named == origins.end() ? table.source() : named->second->source(), error.what());
    }
    const auto origin = [&](const char* option) -> const toml::node& {
      return origins.contains(option) ? *origins.at(option) : table;
    };
    workers::Setup& setup = command.search.setup;
    at(origin("--engine"), [&] { parse_engine(setup.engine); });
    at(origin("--isa"), [&] { parse_isa(setup.isa); });
    const workers::Setup usual;
    if (search_.setup.threads != usual.threads) setup.threads = search_.setup.threads;
    if (search_.setup.memory != usual.memory) setup.memory = search_.setup.memory;
    if (search_.setup.isa != usual.isa) setup.isa = search_.setup.isa;
    if (search_.setup.lease != usual.lease) setup.lease = search_.setup.lease;
    command.search.quiet = search_.quiet;
    command.files->stop = run_.stop;
  }

  /// Puts a record's position in place of its name.
  void check_position(SearchCommand& command, const toml::table& table) const {
    const toml::node& name = *table.get("game");
    PositionOptions& given = command.position;
    at(name, [&] { given.game = command.definition_of(given.game); });
    if (given.takes == PositionOptions::Takes::no_moves) {
      std::unique_ptr<Game> game;
      at(name, [&] { game = make_game(given.game); });
      at(table, [&] { command.check(*game); });
      return;
    }
    const toml::node* position = table.get(given.board ? "board" : "moves");
    if (position != nullptr) at(name, [&] { make_game(given.game); });
    at(position != nullptr ? *position : name, [&] {
      command.read_position();
      if (given.moves != "-") games_given(given, command.files.get());
    });
    if (given.takes == PositionOptions::Takes::one_game)
      at(table, [&] { command.check(*make_game(given.game)); });
  }

  /// A file that an earlier task writes is checked when it is read.
  void check_guide(const SearchCommand& command, const Origins& origins) const {
    if (command.position.takes != PositionOptions::Takes::one_game) return;
    const auto check = [&](const char* option, const std::optional<std::string>& file, auto load) {
      if (!file || outputs_.contains(io::resolved(*file))) return;
      at(*origins.at(option),
         [&] { load(*make_game(command.position.game), command.guide, nullptr); });
    };
    check("--guide", command.guide.file, read_given_guide);
    check("--hints", command.guide.hints, read_hints);
  }

  void add_inputs(const Origins& origins, Task& task) const {
    const auto add = [&](const std::string& key, const std::string& file) {
      if (std::error_code none;
          !fs::is_regular_file(file, none) && !outputs_.contains(io::resolved(file)))
        fail(origins.at(option_for(key))->source(), fmt::format("there is no file '{}'", file));
      task.inputs.push_back(file);
    };
    if (const auto input = task.command->own_input()) add(input->first, input->second);
    const GuideOptions& guide = task.command->guide;
    if (guide.file) add("guide", *guide.file);
    if (guide.hints) add("hints", *guide.hints);
    for (const std::string& file : task.command->book.files) add("book", file);
    const PositionOptions& given = task.command->position;
    task.reads_pipe = given.board == "-" ||
                      (given.takes == PositionOptions::Takes::many_games && given.moves == "-");
    for (const std::string& word : {given.game, given.moves, given.board.value_or("")}) {
      if (std::error_code none; fs::is_regular_file(word, none)) task.inputs.push_back(word);
      if (std::error_code none; fs::is_other(word, none)) task.reads_pipe = true;
    }
  }

  void add_outputs(const toml::table& table, Task& task) {
    std::vector<const toml::node*> outs;
    if (const toml::array* list = table["out"].as_array()) {
      for (const toml::node& out : *list) outs.push_back(&out);
    } else if (table.contains("out")) {
      outs.push_back(table.get("out"));
    }
    const bool own_file = task.command->writes_own_file;
    if (own_file && outs.size() != 1) {
      const std::map<std::string, std::string> reasons{
          {"train", "a training has one output: the guide"},
          {"book", "a book task has one output: the book"},
          {"prove", "a proof has one output: the certificate"}};
      const auto reason = reasons.find(task.command->name);
      fail(table.source(), reason != reasons.end() ? reason->second : "this task has one output");
    }
    const Pictures pictures = task.command->pictures();
    OutputOptions& options = task.command->out;
    for (const toml::node* out : outs) {
      const fs::path file = text_of("out", *out);
      if (!outputs_.emplace(io::resolved(file), out).second)
        fail(out->source(), fmt::format("'{}' is written twice", file.string()));
      // Its folder is made only when it runs.
      fs::path folder = fs::absolute(file).parent_path();
      while (!fs::exists(folder)) folder = folder.parent_path();
      at(*out, [&] {
        format_for(options, own_file ? "" : file, pictures);
        io::check_writable(folder / (fs::exists(file) ? fs::absolute(file) : file.filename()));
      });
      options.paths.push_back(file);
      task.identity += "\t" + file.string();
    }
    if (task.prints()) {
      // It writes to the output of `run`, whose format holds unless the task names its own.
      if (runs_ && options.format.empty()) options.format = run_.out.format;
      const fs::path file = runs_ && !run_.out.paths.empty() ? run_.out.paths.front() : "";
      at(table, [&] { options.format = report::format_name(format_for(options, file, pictures)); });
    }
  }

  /// No output may replace the job file, or a file that a task reads. But a task may read what an
  /// earlier one has written, if it does so only when it runs.
  void protect_inputs(const JobFile& job) const {
    io::CommandFiles& files = *run_.files;
    run_.protect_store(job.store);
    std::set<fs::path> written;
    for (const Task& task : job.tasks) {
      const SearchCommand& command = *task.command;
      for (const std::string& input : task.inputs) {
        if (!written.contains(io::resolved(input)) || command.files->fingerprints().contains(input))
          files.add_input(input);
      }
      if (task.reads_pipe) files.add_input("-");
      command.protect_own_files(files);
      for (const fs::path& out : command.out.paths) written.insert(io::resolved(out));
    }
    for (const Task& task : job.tasks) {
      for (const fs::path& out : task.command->out.paths) {
        at(*outputs_.at(io::resolved(out)), [&] {
          files.add_output("out", out);
          if (!run_.out.paths.empty() && io::same_file(out, run_.out.paths.front()))
            throw InputError(fmt::format("'{}' is written twice", out.string()));
        });
      }
    }
  }

  const Command& run_;
  const SearchOptions& search_;
  bool runs_;
  std::string path_;
  toml::table top_;
  std::string store_;
  /// Where each is named.
  std::map<fs::path, const toml::node*> outputs_;
};

}  // namespace

JobFile read_job_file(const std::string& path, const Command& run, const SearchOptions& search,
                      bool runs) {
  return Reader(path, run, search, runs).read();
}

}  // namespace firstmove::cli
