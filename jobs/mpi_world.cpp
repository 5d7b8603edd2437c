#include "jobs/mpi_world.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

namespace firstmove::jobs {
namespace {

constexpr int kTag = 1;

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

}  // namespace

struct MpiWorld::Sending {
  std::string bytes;
  MPI_Request request = MPI_REQUEST_NULL;
};

bool MpiWorld::launched() {
  constexpr std::array kSigns{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  return std::ranges::any_of(kSigns, [](const char* name) { return std::getenv(name) != nullptr; });
}

// Any error in MPI ends the whole job, which is what we want: recovery is a restart from the store.
MpiWorld::MpiWorld() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  neighbours_ = count_neighbours();
}

MpiWorld::~MpiWorld() {
  for (Sending& sending : sendings_) MPI_Wait(&sending.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void MpiWorld::send(int rank, std::string bytes) {
  Sending& sending = sendings_.emplace_back(Sending{std::move(bytes)});
  MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, rank, kTag,
            MPI_COMM_WORLD, &sending.request);
}

std::optional<MpiWorld::Message> MpiWorld::poll() {
  sendings_.remove_if([](Sending& sending) {
    int done = 0;
    MPI_Test(&sending.request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  });
  // The first probe may only make progress.
  int found = 0;
  MPI_Status status;
  for (int probe = 0; probe < 2 && found == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &found, &status);
  }
  if (found == 0) return std::nullopt;
  int length = 0;
  MPI_Get_count(&status, MPI_BYTE, &length);
  Message message{status.MPI_SOURCE, std::string(length, '\0')};
  MPI_Recv(message.bytes.data(), length, MPI_BYTE, status.MPI_SOURCE, kTag, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

}  // namespace firstmove::jobs
