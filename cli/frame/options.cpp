#include "cli/frame/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <limits>
#include <vector>

#include "cli/frame/build_id.h"
#include "cli/frame/manual.h"
#include "cli/frame/output.h"
#include "cli/frame/values.h"
#include "input/text/text.h"
#include "jobs/certificate/certification.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

constexpr std::uint64_t kMostThreads = 4096;
constexpr std::uint64_t kMostPlies = 1000;
constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();

std::string any_case(const std::string& text) { return input::in_lower_case(input::trimmed(text)); }

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& type,
                       const std::string& help,
                       const std::function<void(const std::string&)>& read) {
  return app.add_option_function<std::string>(name, read, help)->type_name(type);
}

Side parse_side(std::string_view option, const std::string& text) {
  const std::string name = input::in_lower_case(text);
  if (name == "first" || name == "second") return name == "first" ? Side::first : Side::second;
  throw InputError(fmt::format("{} takes first or second, not '{}'", option, text));
}

CLI::Option* add_game(CLI::App& app, Options& options) {
  return app
      .add_option("GAME", options.setup.game,
                  "connect4, connect4:8x7, connect4:7x6:k=5, hex:7, hex:6x5,\nconnect6, "
                  "connect6:7x6, connect:4x4:k=3:p=1:q=1, loa:4,\nor a rule file")
      ->required()
      ->type_name("");
}

void add_position(CLI::App& app, Options& options) {
  CLI::Option* game = add_game(app, options);
  game->description(game->get_description() + "; or a game record or link, with no MOVES");
  app.add_option_function<std::vector<std::string>>(
         "MOVES",
         [&](const auto& words) { options.moves = fmt::format("{}", fmt::join(words, " ")); },
         "4453 or 'D1 d2 E1 c1'; in Hex, 'd4 c5';\nin Connect6, 'j10 a1 s1'; a record; none for "
         "the start")
      ->type_name("");
  add_value(app, "--board", "DIAGRAM", "Start from these rows of X, O and dots, or their file",
            [&](const std::string& text) { options.board = text; });
  add_value(app, "--to-move", "first|second", "On that board or a record's last, who moves",
            [&](const std::string& name) { options.to_move = parse_side("--to-move", name); });
  add_value(app, "--after", "N", "Take only the first N moves", [&](const std::string& text) {
    options.after = static_cast<int>(parse_count("--after", text, 0, 2 * kMostPlies));
  });
}

void add_zero_based(CLI::App& app, Options& options) {
  app.add_flag("--zero-based", options.notation.zero_based, "Read columns as counted from 0");
}

void add_plies(CLI::App& app, Options& options, const std::string& help) {
  add_value(app, "--plies", "N", help, [&](const std::string& text) {
    options.plies = static_cast<int>(parse_count("--plies", text, 1, kMostPlies));
  });
}

/// The options that only Connect Four needs.
void add_scores(CLI::App& app, Options& options) {
  add_zero_based(app, options);
  app.add_flag_callback(
      "--exact", [&] { options.precision = Precision::exact; }, "Exact scores, not only who wins");
}

void add_batch(CLI::App& app, Options& options) {
  app.add_flag("--all-moves", options.all_moves, "The result of every legal move");
  CLI::Option* batch = add_value(app, "--batch", "FILE", "One position a line; - is standard input",
                                 [&](const std::string& file) { options.batch = file; });
  batch->excludes("--board")->excludes("--after");
  add_value(app, "--input", "pons|moves", "Whether a batch's lines end in a score",
            [&](const std::string& kind) {
              if (kind != "pons" && kind != "moves") {
                throw InputError(fmt::format("--input takes pons or moves, not '{}'", kind));
              }
              options.input = kind;
            })
      ->needs(batch);
}

CLI::Option* add_main_line(CLI::App& app, Options& options) {
  return app.add_flag("--main-line", options.main_line, "Best play to the end of the game");
}

CLI::Option* add_store(CLI::App& app, Options& options) {
  return add_value(app, "--db", "DIR", "The store (default: firstmove.db)",
                   [&](const std::string& folder) {
                     if (folder.empty()) throw InputError("--db needs the name of a folder");
                     options.db = folder;
                   });
}

void add_threads(CLI::App& app, Options& options) {
  add_value(app, "--threads", "N", "Search threads in each process", [&](const std::string& text) {
    options.setup.threads = static_cast<int>(parse_count("--threads", text, 1, kMostThreads));
  });
  add_value(app, "--lease", "SECONDS", "A rank that is silent so long loses its work (default: 10)",
            [&](const std::string& text) {
              constexpr double kShortest = 0.1;
              options.setup.lease = parse_seconds("--lease", text);
              if (options.setup.lease < kShortest)
                throw InputError(fmt::format("--lease takes at least {} seconds", kShortest));
            });
}

void add_resources(CLI::App& app, Options& options) {
  add_threads(app, options);
  add_value(app, "--memory", "SIZE", "Table memory in each process, as 512M or 4G",
            [&](const std::string& text) { options.setup.memory = parse_memory(text); });
  app.add_option("--isa", options.setup.isa, "The instruction set to search with")
      ->transform(any_case)
      ->type_name("auto|avx512|avx2|baseline");
}

void add_engine(CLI::App& app, Options& options) {
  app.add_option("--engine", options.setup.engine, "Alpha-beta or proof-number search")
      ->transform(any_case)
      ->type_name("auto|ab|pn");
  add_resources(app, options);
}

void add_seconds(CLI::App& app, Options& options, const std::string& help) {
  add_value(app, "--time-limit", "SECONDS", help, [&](const std::string& text) {
    options.time_limit = parse_seconds("--time-limit", text);
  });
}

void add_run(CLI::App& app, Options& options) {
  add_seconds(app, options, "Stop and keep what is proven; in a batch, per position");
  app.add_flag("--quiet", options.quiet, "Show no progress");
}

CLI::Option* add_estimate(CLI::App& app, Options& options) {
  return app.add_flag("--estimate", options.estimate, "Only say what it would cost, from samples");
}

void add_choice_of_store(CLI::App& app, Options& options) {
  CLI::Option* no_db = app.add_flag("--no-db", options.no_db, "Neither read nor write a store");
  no_db->excludes(add_store(app, options));
  app.add_flag("--trust-imports", options.trust_imports,
               "Use imported facts, and keep all results as imported")
      ->excludes(no_db);
}

void add_search(CLI::App& app, Options& options) {
  add_choice_of_store(app, options);
  add_engine(app, options);
  add_value(app, "--recheck", "SHARE", "Solve this share of the results again, as 0.01 or 1%",
            [&](const std::string& text) { options.recheck = parse_share("--recheck", text); });
  add_run(app, options);
}

void add_output(CLI::App& app, Options& options, Command command) {
  std::vector<std::string_view> names;
  for (const auto each : formats_of(command)) names.push_back(report::format_name(each));
  CLI::Option* format =
      app.add_option("--format", options.format,
                     fmt::format("Default: by the extension of --out, or {}", names.front()))
          ->transform(any_case)
          ->type_name(fmt::format("{}", fmt::join(names, "|")));
  app.add_flag_callback(
         "--json", [&] { options.format = "json"; }, "Short for --format json")
      ->excludes(format);
  add_value(app, "--out", "FILE", "Write the results to a file", [&](const std::string& file) {
    if (file != "-") options.outs = {file};
  });
}

void add_seed(CLI::App& app, Options& options, const std::string& things) {
  add_value(app, "--seed", "S", "The same seed gives the same " + things + " (default: 1)",
            [&](const std::string& text) { options.seed = parse_count("--seed", text, 0, kAny); });
}

void add_match(CLI::App& app, Options& options) {
  constexpr std::uint64_t kMostGames = 1'000'000'000;
  constexpr std::uint64_t kDeepest = 9;
  app.add_option("GAME", options.setup.game, "connect6, or a smaller board such as connect6:13x13")
      ->required()
      ->type_name("");
  app.add_option("--first", options.players[0], "road, pattern, road+threats or engine:PATH")
      ->required()
      ->type_name("PLAYER");
  app.add_option("--second", options.players[1], "Its opponent. They take Black in turn")
      ->required()
      ->type_name("PLAYER");
  add_value(app, "--games", "N", "How many", [&](const std::string& text) {
    options.count = parse_count("--games", text, 1, kMostGames);
  })->required();
  add_value(
      app, "--move-time", "SECONDS", "For a turn of one of our players (default: 0.02)",
      [&](const std::string& text) { options.move_seconds = parse_seconds("--move-time", text); });
  add_value(app, "--engine-depth", "D", "The depth of an outside engine (default: its own)",
            [&](const std::string& text) {
              options.engine_depth =
                  static_cast<int>(parse_count("--engine-depth", text, 1, kDeepest));
            });
  add_value(app, "--save", "FILE", "Add the games to this file (default: firstmove-games.tsv)",
            [&](const std::string& file) { options.save = file; });
  add_seed(app, options, "openings");
  add_threads(app, options);
  app.add_flag("--quiet", options.quiet, "Show no progress");
}

/// One that has no choice of output.
CLI::App& add_bare_command(CLI::App& parent, Options& options, Command command,
                           const std::string& name, const std::string& help) {
  CLI::App& app = *parent.add_subcommand(name, help);
  app.callback([&options, command, name] {
    options.command = command;
    options.command_name = name;
  });
  return app;
}

CLI::App& add_command(CLI::App& parent, Options& options, Command command, const std::string& name,
                      const std::string& help) {
  CLI::App& app = add_bare_command(parent, options, command, name, help);
  add_output(app, options, command);
  return app;
}

void add_serve(CLI::App& app, Options& options) {
  constexpr std::uint64_t kLastPort = 65535;
  ServeOptions& serve = options.serve;
  app.add_option("GAMES", serve.games, "Rule files and sizes to offer beside the usual games")
      ->type_name("");
  add_value(app, "--port", "N", "Default: 8080; 0 takes any that is free",
            [&](const std::string& text) {
              serve.port = static_cast<int>(parse_count("--port", text, 0, kLastPort));
            });
  app.add_option("--host", serve.host, "Where to listen (default: 127.0.0.1, this machine only)")
      ->type_name("ADDRESS");
  app.add_flag("--read-only", serve.read_only, "Never search");
  app.add_option("--allow-origin", serve.origins, "Let the pages of this site call the API")
      ->type_name("ORIGIN")
      ->allow_extra_args(false);
  add_value(app, "--rate-limit", "N", "Requests a second from one address",
            [&](const std::string& text) {
              serve.rate_limit = parse_count("--rate-limit", text, 1, kAny);
            });
  add_choice_of_store(app, options);
  add_engine(app, options);
  add_seconds(app, options, "The most that one request may search");
  app.add_flag("--quiet", options.quiet, "Print only the address");
}

void add_protocol(CLI::App& app, Options& options) {
  app.add_option("GAME", options.setup.game, "hex or hex:7 for HTP, connect6 for ConnectMore")
      ->required()
      ->type_name("");
  add_choice_of_store(app, options);
  add_engine(app, options);
  add_seconds(app, options, "For each command (default for a move: 10 in Hex, 1 in Connect6)");
}

void add_joseki(CLI::App& app, Options& options) {
  add_position(app, options);
  add_zero_based(app, options);
  add_plies(app, options, "How far the tree goes (default: 8, or all of a file)");
  app.add_option("--defences", options.defences,
                 "The one that leaves the fewest winning answers (default),\n"
                 "the longest, all, or the lines of a file")
      ->type_name("best|longest|all|FILE");
  add_value(app, "--side", "first|second", "In a draw, whose moves to show (default: the mover's)",
            [&](const std::string& name) { options.side = parse_side("--side", name); });
  add_search(app, options);
  add_estimate(app, options);
}

void add_prove(CLI::App& app, Options& options) {
  add_position(app, options);
  add_zero_based(app, options);
  app.get_option("--out")->description("The certificate to write (required)");
  app.get_option("--format")->description("Of the report (default: text)");
  app.add_flag("--all-moves", options.all_moves, "Prove the result of every legal move");
  add_value(app, "--part-size", "BYTES",
            "Begin a new part after so many (default and most: 1048576)",
            [&](const std::string& text) {
              options.part_size = parse_count("--part-size", text, 1, jobs::kLargestPart);
            });
  add_search(app, options);
}

void add_verify(CLI::App& app, Options& options) {
  app.add_option("CERTIFICATE", options.certificate, "A file from `prove`")
      ->required()
      ->type_name("");
  add_store(app, options)->description("Mark what is proven as certified in this store");
  add_value(app, "--threads", "N", "Parts to check at once (default: the cores, up to 4)",
            [&](const std::string& text) {
              options.setup.threads =
                  static_cast<int>(parse_count("--threads", text, 1, kMostThreads));
            });
}

void add_job(CLI::App& app, Options& options) {
  app.add_option("JOB", options.job, "A TOML file of tasks")->required()->type_name("");
  app.add_flag("--dry-run", options.dry_run, "Only check the file, and list its tasks")
      ->excludes(add_estimate(app, options));
  add_store(app, options);
  add_resources(app, options);
  add_run(app, options);
}

void add_db(CLI::App& db, Options& options) {
  add_store(add_command(db, options, Command::db_stats, "stats", "What the store holds"), options);
  add_store(
      add_command(db, options, Command::db_check, "check", "Find damage, and facts that disagree"),
      options);

  CLI::App& out = add_command(db, options, Command::db_export, "export", "Write out the facts");
  out.add_option("GAME", options.setup.game, "Only those of this game")->type_name("");
  add_store(out, options);

  CLI::App& in = add_command(db, options, Command::db_import, "import",
                             "Take in facts, marked as not proven here");
  add_value(in, "FILE", "", "CSV, tab-separated or JSON Lines; - is standard input",
            [&](const std::string& file) { options.batch = file; })
      ->required();
  in.add_option("--game", options.setup.game, "For rows that name none")->type_name("GAME");
  add_zero_based(in, options);
  add_store(in, options);

  CLI::App& merge = add_command(db, options, Command::db_merge, "merge", "Add other stores' facts");
  merge.add_option("STORE", options.stores, "The others")->required()->type_name("");
  merge.add_flag("--salvage", options.salvage, "Take what is left where their logs are damaged");
  add_store(merge, options);

  CLI::App& backup = add_command(db, options, Command::db_backup, "backup",
                                 "Copy the store, even while it is written");
  backup.add_option("COPY", options.stores, "A new folder")->required()->expected(1)->type_name("");
  add_store(backup, options);

  CLI::App& withdraw = add_command(db, options, Command::db_withdraw, "withdraw",
                                   "Take out a bad run's facts, and all that may rest on them");
  add_value(withdraw, "RUN", "", "Its number, as in `db stats`", [&](const std::string& text) {
    options.run =
        static_cast<RunId>(parse_count("RUN", text, 1, std::numeric_limits<RunId>::max()));
  })->required();
  withdraw.add_flag("--yes", options.confirmed, "Do it; without this it only says what would go");
  add_store(withdraw, options);
}

void add_commands(CLI::App& app, Options& options) {
  CLI::App& solve =
      add_command(app, options, Command::solve, "solve", "Who wins, and by which move");
  add_position(solve, options);
  add_scores(solve, options);
  add_batch(solve, options);
  add_main_line(solve, options)->excludes("--batch");
  add_search(solve, options);
  add_estimate(solve, options);

  CLI::App& table =
      add_command(app, options, Command::table, "table", "The result of every move, N plies deep");
  add_position(table, options);
  add_scores(table, options);
  add_plies(table, options, "How far the table goes (default: 1)");
  add_main_line(table, options);
  add_search(table, options);
  add_estimate(table, options);

  add_joseki(add_command(app, options, Command::joseki, "joseki",
                         "Every winning move, against chosen defences"),
             options);

  CLI::App& strategy =
      add_command(app, options, Command::strategy, "strategy",
                  "Store a whole winning strategy, so that its moves take no time");
  add_position(strategy, options);
  add_zero_based(strategy, options);
  add_search(strategy, options);
  add_estimate(strategy, options);

  CLI::App& annotate = add_command(app, options, Command::annotate, "annotate",
                                   "The mistakes and only-moves of a game");
  add_position(annotate, options);
  annotate.get_option("MOVES")->description("The game, a record, or a file of many");
  add_scores(annotate, options);
  add_search(annotate, options);

  CLI::App& retro = add_command(app, options, Command::retro, "retro",
                                "Solve every position that can follow, into a table");
  add_position(retro, options);
  add_scores(retro, options);
  add_store(retro, options);
  add_resources(retro, options);
  add_run(retro, options);

  CLI::App& explain =
      add_command(app, options, Command::explain, "explain", "Why a position is won or drawn");
  add_position(explain, options);
  add_zero_based(explain, options);
  add_value(explain, "--pairing", "FILE",
            "Check a Hex pairing strategy instead: a pair of cells a line",
            [&](const std::string& file) { options.pairing = file; });
  add_search(explain, options);

  add_prove(add_command(app, options, Command::prove, "prove",
                        "Write a certificate of the result, which anyone can check"),
            options);
  add_verify(add_command(app, options, Command::verify, "verify", "Check a certificate"), options);

  add_match(
      add_command(app, options, Command::match, "match", "Games between two Connect6 players"),
      options);

  add_job(add_command(app, options, Command::run, "run", "The tasks of a job file"), options);
  add_store(add_command(app, options, Command::status, "status", "How a store's last run is doing"),
            options);

  CLI::App& query = add_command(app, options, Command::query, "query",
                                "What the store knows; never searches or writes");
  add_position(query, options);
  add_scores(query, options);
  add_batch(query, options);
  add_store(query, options);

  CLI::App& sample =
      add_command(app, options, Command::sample, "sample", "Distinct, seeded random positions");
  add_game(sample, options);
  add_value(sample, "--count", "N", "How many", [&](const std::string& text) {
    options.count = parse_count("--count", text, 0, kAny);
  })->required();
  sample.add_option("--plies", options.ply_range, "How long (default: 8..16)")->type_name("A..B");
  add_seed(sample, options, "positions");

  add_serve(add_bare_command(app, options, Command::serve, "serve",
                             "The explorer and a JSON API, over the store"),
            options);
  add_protocol(add_bare_command(app, options, Command::engine, "engine",
                                "Play and solve for HexGui or ConnectMore"),
               options);

  add_db(*app.add_subcommand("db", "Look after the store")->require_subcommand(0, 1), options);

  add_engine(add_command(app, options, Command::bench, "bench",
                         "Search speed, and a node count that shows any change in the search"),
             options);

  add_bare_command(app, options, Command::help, "help", "Help, the man page, or shell completion")
      .add_option("TOPIC", options.topic, "A command, man, bash or zsh")
      ->type_name("");
}

void add_program(CLI::App& app, Options& options) {
  app.name("firstmove")->description("Solves board games, and keeps what it proves.");
  app.set_version_flag("--version", fmt::format("firstmove {}", build_id()));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(36);
  app.footer(
      "Every solving command also runs under mpirun or srun.\n"
      "Exit codes: 0 done, 1 a check failed, 2 bad input, 3 still unknown,\n"
      "4 a fault of the store or system.");
  add_commands(app, options);
}

/// `above` is what one types before its name.
void describe(const CLI::App& app, const std::string& above, std::vector<CommandHelp>& commands) {
  const std::string typed = above + (above.empty() ? "" : " ") + app.get_name();
  CommandHelp command{above.empty() ? "" : typed.substr(typed.find(' ') + 1),
                      app.get_description()};
  command.text = app.help(above);
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    command.options.push_back({option->get_name(),
                               option->get_expected() == 0 ? "" : option->get_type_name(),
                               option->get_description(), option->get_required()});
  }
  std::ranges::stable_partition(command.options, std::not_fn(&OptionHelp::named));
  commands.push_back(std::move(command));
  for (const CLI::App* below : app.get_subcommands({})) describe(*below, typed, commands);
}

std::string shell_word(std::string_view word) {
  const bool plain =
      !word.empty() && word.find_first_of(" \t\n'\"\\$`*?!;&|<>()#") == std::string_view::npos;
  if (plain) return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

/// Says what is wrong in our words, if the words so far name no command.
void check_command(const CLI::App& app, const std::string& typed) {
  const auto chosen = app.get_subcommands();
  if (!chosen.empty()) {
    check_command(*chosen.front(), typed + " " + chosen.front()->get_name());
    return;
  }
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (names.empty()) return;
  const std::vector<std::string> extra = app.remaining();
  throw InputError(fmt::format(
      "{} (choose from {}; see `{} --help`)",
      extra.empty() ? "a command is missing" : fmt::format("unknown command '{}'", extra.front()),
      fmt::join(names, ", "), typed));
}

}  // namespace

std::map<std::string, OptionKind> options_of(const std::string& command) {
  Options unused;
  CLI::App app;
  add_commands(app, unused);
  std::map<std::string, OptionKind> kinds;
  for (const CLI::Option* option : app.get_subcommand(command)->get_options()) {
    kinds[option->get_name()] = option->get_expected() == 0 ? OptionKind::flag : OptionKind::value;
  }
  return kinds;
}

std::vector<CommandHelp> describe_commands() {
  Options unused;
  CLI::App app;
  add_program(app, unused);
  std::vector<CommandHelp> commands;
  describe(app, "", commands);
  return commands;
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  CLI::App app;
  add_program(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    check_command(app, "firstmove");
    throw InputError(fmt::format("{} (see --help)", error.what()));
  }
  check_command(app, "firstmove");
  if (options.batch && !options.moves.empty()) {
    throw InputError("give either moves or --batch, not both");
  }
  options.command_line = "firstmove";
  for (int index = 1; index < argc; ++index) options.command_line += " " + shell_word(argv[index]);
  return options;
}

}  // namespace firstmove::cli
