#include "cli/options/groups.h"

#include <fmt/core.h>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::cli {

void PositionOptions::add(Options& options) {
  takes = Takes::one_game;
  Option& first = options.text("GAME", "", kGameHelp, game);
  first.help += "; or a game record or link, with no MOVES";
  first.required = true;
  options.add({"MOVES", "",
               "4453 or 'D1 d2 E1 c1'; in Hex, 'd4 c5';\nin Connect6, 'j10 a1 s1'; a record; none "
               "for the start",
               [this](const std::string& word) { moves += moves.empty() ? word : " " + word; },
               Option::Kind::list});
  options.text("--board", "DIAGRAM", "Start from these rows of X, O and dots, or their file",
               board);
  options.side("--to-move", "On that board or a record's last, who moves", to_move);
  options.count("--after", "N", "Take only the first N moves", after, 0, 2 * kMostPlies);
  add_zero_based(options, notation);
}

void PositionOptions::add_batch(Options& options) {
  const auto read_batch = [this](const std::string& file) {
    if (!moves.empty()) throw InputError("give either moves or --batch, not both");
    batch = file;
  };
  const auto read_input = [this](const std::string& kind) {
    if (kind != "pons" && kind != "moves")
      throw InputError(fmt::format("--input takes pons or moves, not '{}'", kind));
    input = kind;
  };
  options.add({"--batch", "FILE", "One position a line; - is standard input", read_batch})
      .excludes = {"--board", "--after"};
  options.add({"--input", "pons|moves", "Whether a batch's lines end in a score", read_input})
      .needs = {"--batch"};
}

void PositionOptions::add_shard(Options& options) {
  const auto read = [this](const std::string& word) {
    const std::vector<std::string_view> parts = input::split(word, '/');
    const std::optional<int> index = input::number_in(input::trimmed(parts.front()));
    const std::optional<int> count = input::number_in(input::trimmed(parts.back()));
    if (parts.size() != 2 || !index || !count || *index >= *count) {
      throw InputError(fmt::format(
          "--shard takes I/N with I from 0 to N-1, such as 0/4 to 3/4, not '{}'", word));
    }
    shard = {static_cast<std::size_t>(*index), static_cast<std::size_t>(*count)};
  };
  options.add({"--shard", "I/N", "Only every Nth row, from row I, counted from 0", read}).needs = {
      "--batch"};
}

void add_zero_based(Options& options, Notation& notation) {
  options.flag("--zero-based", "Read columns as counted from 0", notation.zero_based);
}

void AnswerOptions::add_exact(Options& options) {
  options.flag("--exact", "Exact scores, not only who wins",
               [this] { precision = Precision::exact; });
}

void AnswerOptions::add_all_moves(Options& options) {
  options.flag("--all-moves", "The result of every legal move", all_moves);
}

Option& AnswerOptions::add_main_line(Options& options) {
  return options.flag("--main-line", "Best play to the end of the game", main_line);
}

Option& StoreOptions::add(Options& options) {
  const auto read = [this](const std::string& name) {
    if (name.empty()) throw InputError("--db needs the name of a folder");
    db = name;
  };
  return options.add({"--db", "DIR", "The store (default: firstmove.db)", read});
}

void StoreOptions::add_choice(Options& options) {
  options.flag("--no-db", "Neither read nor write a store", no_db);
  add(options).excludes = {"--no-db"};
  const char* const help = "Use imported facts, and keep all results as imported";
  options.flag("--trust-imports", help, trust_imports).excludes = {"--no-db"};
}

void BookOptions::add(Options& options) {
  const auto read = [this](const std::string& word) {
    if (word.empty() || word == "-")
      throw InputError(fmt::format("--book takes auto or a file, not '{}'", word));
    if (input::in_lower_case(input::trimmed(word)) == "auto") {
      shipped = true;
    } else {
      files.push_back(word);
    }
  };
  const bool by_default = shipped;
  options.flag(
      "--no-book",
      by_default ? "Leave out the books that come with the program" : "Use no book (default)",
      [this] { shipped = false; });
  options.add(
      {"--book", "auto|FILE",
       by_default ? "Answer from this book too" : "Answer from the program's books, or this", read,
       Option::Kind::list});
}

void SearchOptions::add_threads(Options& options) {
  const auto read_lease = [this](const std::string& word) {
    constexpr double kShortest = 0.1;
    setup.lease = parse_seconds("--lease", word);
    if (setup.lease < kShortest)
      throw InputError(fmt::format("--lease takes at least {} seconds", kShortest));
  };
  options.count("--threads", "N", "Search threads in each process", setup.threads, 1, kMostThreads);
  options.add({"--lease", "SECONDS", "A rank that is silent so long loses its work (default: 10)",
               read_lease});
}

void SearchOptions::add_resources(Options& options) {
  add_threads(options);
  options.add({"--memory", "SIZE", "Table memory in each process, as 512M or 4G",
               [this](const std::string& word) { setup.memory = parse_memory(word); }});
  options.choice("--isa", "auto|avx512|avx2|baseline", "The instruction set to search with",
                 setup.isa);
}

void SearchOptions::add_engine(Options& options) {
  options.choice("--engine", "auto|ab|pn", "Alpha-beta or proof-number search", setup.engine);
  add_resources(options);
}

void SearchOptions::add_limit_and_quiet(Options& options) {
  options.seconds("--time-limit", "Stop and keep what is proven; in a batch, per position",
                  time_limit);
  options.flag("--quiet", "Show no progress", quiet);
}

Option& SearchOptions::add_estimate(Options& options) {
  Option& flag = options.flag("--estimate", "Only say what it would cost, from samples", estimate);
  add_effort(options).needs = {"--estimate"};
  return flag;
}

Option& SearchOptions::add_effort(Options& options) {
  return options.seconds("--effort", "About how long one core takes for that (default: 4)", effort);
}

Option& GuideOptions::add_guide(Options& options) {
  const auto read = [this](const std::string& word) {
    const std::string name = input::in_lower_case(input::trimmed(word));
    if (name.empty() || name == "-")
      throw InputError(fmt::format("--guide takes auto, off or a file, not '{}'", word));
    off = name == "off";
    if (!off && name != "auto") file = word;
  };
  return options.add({"--guide", "auto|off|FILE",
                      "Train one for long questions (default), none, or use this", read});
}

void GuideOptions::add(Options& options) {
  add_guide(options);
  options.count("--seed", "N", "For the guide's training (default: 1)", seed, 0);
}

void GuideOptions::add_hints(Options& options) {
  options.text("--hints", "FILE", "Try the moves of these lines first", hints);
}

void GuideOptions::add_forecast(Options& options) {
  options.flag("--forecast", "Guess at what stays unknown", [this] {
    if (off) refuse_usage("--forecast needs a guide, so it cannot go with --guide off");
    forecast = true;
  });
}

void OutputOptions::add(Options& options) {
  options.choice("--format", formats, "Default: by the extension of --out, or " + default_format(),
                 format);
  const auto choose_json = [this] { format = "json"; };
  options.flag("--json", "Short for --format json", choose_json).excludes = {"--format"};
  options.add({"--out", "FILE", "Write the results to a file", [this](const std::string& file) {
                 if (file != "-") paths = {file};
               }});
}

}  // namespace firstmove::cli
