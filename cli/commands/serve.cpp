#include <fmt/core.h>

#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "service/http/gate.h"
#include "service/http/server.h"
#include "storage/files/folder.h"

namespace firstmove::cli {

ExitCode serve(const Options& options) {
  // So that a bad name is refused now, and not in every search.
  parse_engine(options.setup.engine);
  parse_isa(options.setup.isa);
  const StopToken stop = options.stop;
  service::Server server(options.serve.host, options.serve.port);
  service::Settings settings{.trust_imports = options.trust_imports,
                             .search = options.setup,
                             .games = options.serve.games,
                             .origins = options.serve.origins,
                             .rate_limit = options.serve.rate_limit,
                             .local = service::is_loopback(server.address()),
                             .stop = stop};
  if (!options.no_db) settings.store = options.store();
  settings.seconds = options.serve.read_only ? 0 : options.time_limit.value_or(settings.seconds);
  // A browser sends an origin with no slash at its end, but people copy one with it.
  for (std::string& origin : settings.origins) {
    if (origin.ends_with('/')) origin.pop_back();
  }
  service::Service service(settings);

  if (!options.quiet) {
    if (settings.store && !storage::holds_store(*settings.store))
      remark(fmt::format("there is no store at '{}' yet", settings.store->string()));
    if (!settings.local) remark("anyone who can reach this address can use it, with no password");
  }
  fmt::print("Serving on {}\n", server.url());
  std::fflush(stdout);
  server.run(service, stop);
  return ExitCode::done;
}

}  // namespace firstmove::cli
