#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/guide_input.h"
#include "jobs/guide/guide_files.h"
#include "service/http/gate.h"
#include "service/http/server.h"
#include "storage/files/folder.h"

namespace firstmove::cli {
namespace {

struct Serve final : Command {
  std::vector<std::string> games;
  int port = 8080;
  std::string host = "127.0.0.1";
  bool read_only = false;
  std::vector<std::string> origins;
  std::optional<std::uint64_t> rate_limit;
  SearchOptions search;
  GuideOptions guide;

  Serve() : Command("serve", "The explorer and a JSON API, over the store", kNoFormats) {
    constexpr std::uint64_t kLastPort = 65535;
    options.list("GAMES", "", "Rule files and sizes to offer beside the usual games", games);
    options.count("--port", "N", "Default: 8080; 0 takes any that is free", port, 0, kLastPort);
    options.text("--host", "ADDRESS", "Where to listen (default: 127.0.0.1, this machine only)",
                 host);
    options.flag("--read-only", "Never search", read_only);
    options.list("--allow-origin", "ORIGIN", "Let the pages of this site call the API", origins);
    options.count("--rate-limit", "N", "Requests a second from one address", rate_limit, 1);
    store.add_choice(options);
    book.shipped = true;
    book.add(options);
    search.add_engine(options);
    guide.add(options);
    options.seconds("--time-limit", "The most that one request may search", search.time_limit);
    options.flag("--quiet", "Print only the address", search.quiet);
    stops_cleanly = true;
  }

  /// A guide's file is for the searches of its own game.
  [[nodiscard]] proto::LabelledGuide guide_in(const std::string& path) const {
    proto::LabelledGuide found = read_any_guide(path, files.get());
    const auto offered = std::ranges::find(
        games, found.label.game, [](const auto& game) { return make_game(game)->name(); });
    const auto game =
        make_game(offered != games.end() ? *offered : definition_of(found.label.game));
    jobs::checked_guide(*game, found, path);
    return found;
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    for (std::string& game : games) game = definition_of(game);
    // So that a bad name is refused now, and not in every search.
    parse_engine(search.setup.engine);
    parse_isa(search.setup.isa);
    const proto::LabelledGuide given = guide.file ? guide_in(*guide.file) : proto::LabelledGuide{};
    const storage::Books books = open_books(*this);
    service::Server server(host, port);
    service::Settings settings{.trust_imports = store.trust_imports,
                               .search = search.setup,
                               .guide = given,
                               .games = games,
                               .origins = origins,
                               .rate_limit = rate_limit,
                               .local = service::is_loopback(server.address()),
                               .stop = stop};
    if (guide.automatic()) settings.training = {.seed = guide.seed};
    settings.books = books;
    if (!store.no_db) settings.store = store.folder();
    settings.seconds = read_only ? 0 : search.time_limit.value_or(settings.seconds);
    // A browser sends an origin with no slash at its end, but people copy one with it.
    for (std::string& origin : settings.origins) {
      if (origin.ends_with('/')) origin.pop_back();
    }
    service::Service service(settings);

    if (!search.quiet) {
      if (settings.store && !storage::holds_store(*settings.store))
        remark(fmt::format("there is no store at '{}' yet", settings.store->string()));
      if (!settings.local) remark("anyone who can reach this address can use it, with no password");
    }
    fmt::print("Serving on {}\n", server.url());
    std::fflush(stdout);
    server.run(service, stop);
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace firstmove::cli
