#include "storage/books/book.h"

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "jobs/book/book_maker.h"
#include "jobs/book/whole_plies.h"
#include "report/summaries/book_report.h"

namespace firstmove::cli {
namespace {

struct MakeBook final : SearchCommand {
  std::optional<Work> nodes;
  std::optional<int> plies;
  bool whole = false;

  MakeBook() : SearchCommand("book", "Write the costly positions to a file, for answers at once") {
    options.find("--out")->help = "The book to write (required)";
    options.find("--format")->help = "Of the report (default: text)";
    position.add(options);
    answer.add_exact(options);
    options.count("--nodes", "N", "Costly is more than this (default: 15 ms of search)", nodes, 1,
                  kUnlimitedWork / 4);
    options.count("--plies", "N", "Look no deeper (default: until nothing is costly)", plies, 0,
                  kMostPlies);
    options.flag("--whole", "Solve every position of those plies, and measure only a sample",
                 whole);
    add_search();
    store.always_written = true;
    writes_own_file = true;
  }

  [[nodiscard]] std::string own_words() const override {
    return (nodes ? fmt::format(" --nodes {}", *nodes) : "") + reach_words();
  }

  [[nodiscard]] std::string reach_words() const {
    return (plies ? fmt::format(" --plies {}", *plies) : "") + (whole ? " --whole" : "");
  }

  void check(const Game& /*game*/) const override {
    if (store.trust_imports)
      refuse_usage("a book holds only what is proven, so it cannot go with --trust-imports");
    if (whole && !plies) refuse_usage("--whole needs --plies");
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    check(*game);
    const Line root = root_in(*game);
    if (out.paths.empty()) throw InputError("a book needs a file: give --out FILE");
    io::OutputFile& file = files->open_output("--out", out.paths.front());
    const Output output(
        {.format = out.format, .job_output = out.job_output, .job_copies = out.job_copies}, *files,
        pictures());

    Solving solving(*game, *this, pool);
    const jobs::BookSettings settings{
        .precision = game->traits().scores ? answer.precision : Precision::value,
        .nodes = nodes.value_or(jobs::Budgets::of(*game).costly),
        .plies = plies,
        .threads = pool.threads(),
        .on_progress = [&](const std::string& stage, std::size_t done, std::size_t total) {
          solving.count(done, total, stage);
        }};
    storage::CostLog costs(store.no_db ? std::nullopt : std::optional(store.folder()), game->name(),
                           settings.precision);
    jobs::BookContents contents = solving.search_from(root, true, [&](jobs::Session& session) {
      const jobs::BookWork work{*game, session, costs, settings};
      return (whole ? jobs::make_book_of_whole_plies : jobs::make_book)(work, root.position);
    });

    report::WrittenBook written{.root = root,
                                .file = file.path().string(),
                                .entries = contents.facts.size(),
                                .costly_nodes = settings.nodes,
                                .complete = contents.complete};
    for (const auto& [examined, costly] : contents.plies)
      written.plies.push_back({examined, costly});
    const std::string note =
        fmt::format("moves '{}'{} --nodes {}{}{}", root.moves,
                    settings.precision == Precision::exact ? " --exact" : "", settings.nodes,
                    reach_words(), contents.complete ? "" : ", unfinished");
    const std::string bytes = storage::encode_book(game->name(), note, std::move(contents.facts));
    if (std::error_code none; !written.complete &&
                              std::filesystem::is_regular_file(file.path(), none) &&
                              std::filesystem::file_size(file.path()) > bytes.size()) {
      solving.finish();
      solving.explain_stop();
      remark(fmt::format("'{}' is larger than the book so far, and stays as it is", written.file));
      return ExitCode::unknown;
    }
    file.write(bytes);
    written.bytes = bytes.size();
    written.nodes = solving.progress().nodes;
    written.seconds = solving.seconds();
    return solving.conclude(output, written.complete, [&](report::Style style) {
      return report::write_book_report(*game, written, style.format);
    });
  }
};

}  // namespace

std::unique_ptr<Command> book_command() { return std::make_unique<MakeBook>(); }

}  // namespace firstmove::cli
