// Picks the transport, runs the command, and turns errors into exit codes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <exception>
#include <new>

#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/command_line.h"
#include "cli/frame/stop_signal.h"
#include "io/descriptor.h"
#include "jobs/cluster/local_transport.h"
#include "jobs/cluster/mpi_transport.h"
#include "workers/protocol/wire.h"

namespace firstmove::cli {
namespace {

ExitCode run_line(int argc, const char* const* argv, jobs::WorkerPool& pool) {
  const Commands commands = all_commands();
  Command* command = nullptr;
  try {
    command = parse_command_line(commands, argc, argv);
    if (command != nullptr && command->stops_cleanly) command->stop = catch_stop_signals();
    const ExitCode code = command != nullptr ? command->execute(pool) : ExitCode::done;
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw SystemError("cannot write to standard output");
    return for_users(code);
  } catch (const InputError& error) {
    remark(error.what());
    return ExitCode::bad_input;
  } catch (const Contradiction& error) {
    remark(error.what());
    if (command != nullptr && command->store.trust_imports)
      remark("or else an imported fact is wrong");
    return ExitCode::check_failed;
  } catch (const std::bad_alloc&) {
    remark("out of memory");
  } catch (const std::exception& error) {
    remark(error.what());
  }
  return ExitCode::fault;
}

int run_on_ranks(int argc, const char* const* argv) {
  // The launcher signals every rank, and one that died of it would end them all.
  const StopToken stop = catch_stop_signals();
  jobs::MpiWorld world(fmt::format("{} (protocol {})", build_id(), workers::kProtocol),
                       fmt::format("{}", fmt::join(argv + 1, argv + argc, "\n")));
  if (const auto& mismatch = world.mismatch()) {
    if (world.rank() == 0) remark(*mismatch);
    world.leave(0, std::nullopt);
    return static_cast<int>(ExitCode::fault);
  }
  jobs::MpiTransport transport(world);
  if (world.rank() != 0) {
    transport.serve_coordinator(stop);
    world.leave(0, std::nullopt);
    return 0;
  }
  jobs::WorkerPool pool(transport, remark);
  const auto code = static_cast<int>(run_line(argc, argv, pool));
  transport.dismiss();
  // A lost rank has had its lease. This is only for the launcher to pass on what was printed.
  constexpr double kGrace = 0.2;
  world.leave(code, pool.has_lost() ? kGrace : pool.lease());
  return code;
}

}  // namespace
}  // namespace firstmove::cli

int main(int argc, char** argv) {
  using namespace firstmove;
  io::reserve_standard_streams();
  jobs::fit_process_to_limits();
  if (jobs::MpiWorld::launched() && !jobs::MpiWorld::works_alone())
    return cli::run_on_ranks(argc, argv);
  jobs::LocalTransport transport;
  jobs::WorkerPool pool(transport);
  return static_cast<int>(cli::run_line(argc, argv, pool));
}
