#include "jobs/cluster/mpi_world.h"

#include <fmt/core.h>
#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdlib>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "jobs/cluster/clock.h"
#include "solver/core/error.h"
#include "storage/runs/run.h"

namespace firstmove::jobs {
namespace {

// NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
const char* variable(const char* name) { return std::getenv(name); }

Neighbours count_neighbours() {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  Neighbours neighbours;
  MPI_Comm_size(node, &neighbours.on_node);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> masks(neighbours.on_node);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, masks.data(), sizeof own, MPI_BYTE, node);
  MPI_Comm_free(&node);
  const auto overlapping = std::ranges::count_if(masks, [&](cpu_set_t mask) {
    CPU_AND(&mask, &mask, &own);
    return CPU_COUNT(&mask) > 0;
  });
  neighbours.on_cores = std::max(1, static_cast<int>(overlapping));
  return neighbours;
}

bool is_done(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

}  // namespace

/// A send is synchronous, so that it counts until it is taken. A receive does not block either: the
/// rest of a long message may never come from a rank that hangs.
struct MpiWorld::Traffic {
  struct Departure {
    int rank;
    std::shared_ptr<const std::string> bytes;
  };

  struct Arrival {
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void forget_sent() {
    if (requests.empty()) return;
    int count = 0;
    finished.resize(requests.size());
    MPI_Testsome(static_cast<int>(requests.size()), requests.data(), &count, finished.data(),
                 MPI_STATUSES_IGNORE);
    for (std::size_t at = requests.size(); count > 0 && at-- > 0;) {
      if (requests[at] != MPI_REQUEST_NULL) continue;
      --backlogs[sent[at].rank];
      requests[at] = requests.back();
      requests.pop_back();
      std::swap(sent[at], sent.back());
      sent.pop_back();
    }
  }

  bool begin_arrival() {
    // The first probe may only make progress.
    int found = 0;
    MPI_Message handle = MPI_MESSAGE_NULL;
    MPI_Status status;
    for (int probe = 0; probe < 2 && found == 0; ++probe) {
      MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &handle, &status);
    }
    if (found == 0) return false;
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    Arrival& arrival = arrivals.emplace_back(
        Arrival{{status.MPI_SOURCE, static_cast<Kind>(status.MPI_TAG), std::string(length, '\0')}});
    MPI_Imrecv(arrival.message.bytes.data(), length, MPI_BYTE, &handle, &arrival.request);
    return true;
  }

  std::optional<Message> end_arrival() {
    std::set<int> held_up;
    for (auto arrival = arrivals.begin(); arrival != arrivals.end(); ++arrival) {
      if (!held_up.contains(arrival->message.rank) && is_done(arrival->request)) {
        Message message = std::move(arrival->message);
        arrivals.erase(arrival);
        return message;
      }
      held_up.insert(arrival->message.rank);
    }
    return std::nullopt;
  }

  /// These two run side by side.
  std::vector<MPI_Request> requests;
  std::vector<Departure> sent;
  std::vector<int> finished;
  std::vector<std::size_t> backlogs;
  std::list<Arrival> arrivals;
};

bool MpiWorld::launched() {
  constexpr std::array kSigns{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"};
  return std::ranges::any_of(kSigns, variable);
}

bool MpiWorld::works_alone() {
  const char* const value = variable("FIRSTMOVE_ALONE");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

// Any error in MPI ends the whole job, which is what we want: recovery is a restart from the store.
MpiWorld::MpiWorld(std::string_view build, std::string_view command)
    : traffic_(std::make_unique<Traffic>()) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  traffic_->backlogs.resize(size_);
  compare_builds(build);
  if (!mismatch_) compare_commands(command);
  if (!mismatch_) neighbours_ = count_neighbours();
}

MpiWorld::~MpiWorld() = default;

// Releases tell each other apart by this exchange, so its form can never change.
void MpiWorld::compare_builds(std::string_view identity) {
  struct Card {
    std::array<char, 128> identity{};
    std::array<char, 128> host{};
  };
  Card own;
  identity.copy(own.identity.data(), own.identity.size() - 1);
  storage::host_name().copy(own.host.data(), own.host.size() - 1);
  std::vector<Card> cards(size_);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, cards.data(), sizeof own, MPI_BYTE, MPI_COMM_WORLD);
  const auto odd = std::ranges::find_if(
      cards, [&](const Card& card) { return card.identity != cards.front().identity; });
  if (odd == cards.end()) return;
  mismatch_ = fmt::format(
      "the ranks must run the same build, but rank 0 on {} has {}, and rank {} on {} has {}",
      cards.front().host.data(), cards.front().identity.data(), odd - cards.begin(),
      odd->host.data(), odd->identity.data());
}

// Only rank 0 runs its command, so any other command would be skipped.
void MpiWorld::compare_commands(std::string_view command) {
  const std::uint64_t own = std::hash<std::string_view>{}(command);
  std::vector<std::uint64_t> hashes(size_);
  MPI_Allgather(&own, 1, MPI_UINT64_T, hashes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
  const auto odd = std::ranges::adjacent_find(hashes, std::not_equal_to{});
  if (odd == hashes.end()) return;
  mismatch_ = fmt::format(
      "the ranks work together on one command, but rank {} was given another than rank 0. If the "
      "tasks are meant to work apart, set FIRSTMOVE_ALONE=1",
      odd - hashes.begin() + 1);
}

void MpiWorld::send(int rank, Kind kind, std::string bytes) {
  send(rank, kind, std::make_shared<const std::string>(std::move(bytes)));
}

void MpiWorld::send(int rank, Kind kind, std::shared_ptr<const std::string> bytes) {
  const std::string& message =
      *traffic_->sent.emplace_back(Traffic::Departure{rank, std::move(bytes)}).bytes;
  MPI_Issend(message.data(), static_cast<int>(message.size()), MPI_BYTE, rank,
             static_cast<int>(kind), MPI_COMM_WORLD,
             &traffic_->requests.emplace_back(MPI_REQUEST_NULL));
  ++traffic_->backlogs[rank];
}

std::optional<MpiWorld::Message> MpiWorld::poll() {
  traffic_->forget_sent();
  while (true) {
    if (auto message = traffic_->end_arrival()) return message;
    if (!traffic_->begin_arrival()) return std::nullopt;
  }
}

std::size_t MpiWorld::backlog(int rank) const { return traffic_->backlogs[rank]; }

void MpiWorld::leave(int code, std::optional<double> patience) {
  const Clock::time_point start = Clock::now();
  // A rank joins the barrier once all its messages are taken, so after it none is on the way.
  std::optional<MPI_Request> barrier;
  while (!barrier || !is_done(*barrier) || !traffic_->arrivals.empty()) {
    if (poll()) continue;
    if (!barrier && traffic_->requests.empty()) MPI_Ibarrier(MPI_COMM_WORLD, &barrier.emplace());
    if (patience && seconds_since(start) > *patience) MPI_Abort(MPI_COMM_WORLD, code);
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  // A rank can still hang between there and the end. The launcher then ends it, as this one has
  // left without notice.
  const std::jthread watchdog([&](const std::stop_token& finalized) {
    if (!patience) return;
    constexpr double kLeastPatience = 10;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, finalized, duration_of(std::max(kLeastPatience, *patience)), [] { return false; });
    if (!finalized.stop_requested()) std::_Exit(code);
  });
  MPI_Finalize();
}

void check_not_stranded(int ranks) {
  // mpirun's own word comes first, since it may itself have been started as one of several tasks.
  constexpr std::array kCounts{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
  const auto* const name = std::ranges::find_if(kCounts, variable);
  if (ranks > 1 || name == kCounts.end() || MpiWorld::works_alone()) return;
  const char* const value = variable(*name);
  const std::string_view count = value != nullptr ? value : "";
  if (count.empty() || count == "1") return;
  throw SystemError(fmt::format(
      "this is one of {} tasks ({}), but it finds no others, so the launcher does not suit this "
      "build's MPI. Use `srun --mpi=pmix`, or Open MPI's mpirun. If the tasks are meant to work "
      "apart, set FIRSTMOVE_ALONE=1",
      count, *name));
}

}  // namespace firstmove::jobs
