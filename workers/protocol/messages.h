// The messages between the coordinator and the workers: orders go out, and reports come back.
// Threads pass these values as they are; between ranks they travel as proto/wire.proto.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/certificate/certifier.h"
#include "solver/core/fact.h"
#include "solver/retrograde/rank_use.h"
#include "solver/solver.h"

namespace firstmove::workers {

using TaskId = std::uint64_t;

/// A legal move to try first.
struct Hint {
  Position position;
  Move move{};
};

/// The first order. Each worker resolves "auto" and zero for its own machine.
struct Setup {
  std::string game;
  std::string engine = "auto";
  std::string isa = "auto";
  int threads = 0;
  std::size_t memory = 0;
  /// A worker that is silent for this many seconds loses its tasks.
  double lease = 10;
  /// Counts the set-ups of a process, so that messages left from an earlier set-up are ignored.
  std::uint32_t round = 0;
  std::vector<Hint> hints{};
  /// Whether a guide may come, whose look ahead then needs a part of the memory.
  bool guided = true;

  /// Between two heartbeats.
  [[nodiscard]] double beat_seconds() const { return std::min(1.0, lease / 8); }
};

/// One question. Its position, known facts and leads are not folded, since an engine may not know
/// the images of a position for the same.
struct Job {
  TaskId id = 0;
  Question question;
  Work budget = 0;
  /// Positions that take this much work are reported.
  Work costly = 0;
  /// What the store knows below the question.
  std::vector<Fact> known_facts{};
  std::vector<Lead> leads{};
  /// If not zero, the search pauses after each slice of this much work, to exchange gossip.
  Work slice = 0;
  /// Positions that take this much work go into the gossip.
  Work notable = 0;
  /// Whether to solve it with the other engine, in a separate transposition table, without gossip
  /// or a guide.
  bool recheck = false;
  /// If it is set, the question is split and not searched.
  std::optional<Review> review{};
};

/// Measures one random line down the expected proof of a question. See workers/tasks/sample_task.h.
struct SampleTask {
  TaskId id = 0;
  Question question;
  /// The answer that the question is expected to have.
  bool expected = false;
  Work budget = 0;
  std::uint64_t seed = 0;
};

/// Many positions that are probably easy, to be tried in order until the budget is spent.
struct BatchTask {
  TaskId id = 0;
  Precision precision = Precision::value;
  std::vector<Position> positions{};
  Work budget_each = 0;
  Work budget = 0;
  /// Whether each position gets empty tables of its own and no guide, so that its work is its true
  /// cost.
  bool cold = false;
};

/// One game of a match.
struct MatchGame {
  TaskId id = 0;
  std::string opening{};
  /// By side.
  std::array<std::string, 2> players{};
  double move_seconds = 0;
  /// For an outside engine. Zero keeps the engine's default.
  int engine_depth = 0;
  /// The most that a player may search for a proof, in each turn.
  double proof_seconds = 0;
  std::uint64_t seed = 0;
  /// The paths of those players' books.
  std::vector<std::string> books{};
};

class RetroGauge;

/// A worker's share in making a tablebase. It takes all the worker's threads. The workers that get
/// it, all under one id, deal with each other until the tablebase is whole.
struct RetroTask {
  TaskId id = 0;
  /// The tablebase, as in storage::TableEntry.
  std::string store{};
  RunId run = 0;
  Position root{};
  Precision precision = Precision::value;
  /// The layers that lack a file.
  std::vector<int> layers{};
  /// The workers that take part, beginning with the coordinator's, and this worker's place there.
  std::vector<int> ranks{};
  int member = 0;
  /// The bytes of the tablebase's manifest. A worker that can read the same shares the store.
  std::string manifest{};
  /// The folder for what does not fit in memory, or empty for the default.
  std::string scratch{};
  /// Where the worker shows its progress. It is set only within the coordinator's process.
  std::shared_ptr<RetroGauge> gauge{};
};

/// One part of a certificate.
struct CertificateTask {
  TaskId id = 0;
  PartRequest request{};
};

/// The guide that the worker's searches take from their next slice on.
struct NewGuide {
  /// Counts the guides since the set-up, so that a late order cannot bring an older guide back.
  std::uint64_t version = 0;
  /// Null for none.
  GuidePtr guide{};
};

/// One thread's part of a round of training. See Training in solver/solver.h.
struct TrainingTask {
  TaskId id = 0;
  std::vector<Question> questions{};
  /// That of the NewGuide to go on from.
  std::uint64_t version = 0;
  Work budget = 0;
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
};

/// Ends a task early. The task still reports what it has proven.
struct Cancel {
  TaskId id = 0;
};

/// What one thread has proven in a slice of a job, and which positions it is now searching.
struct GossipUpdate {
  TaskId job = 0;
  int thread = 0;
  Entries entries{};
  std::vector<Mark> marks{};
};

/// Updates on their way from worker to worker. Nothing depends on their arrival.
struct GossipBatch {
  struct Piece {
    /// The worker that made the update, and its count of its updates.
    int origin = 0;
    std::uint64_t serial = 0;
    /// An encoded GossipUpdate.
    std::string update{};
  };

  std::uint32_t round = 0;
  std::vector<Piece> pieces{};
};

/// The workers that this one now exchanges gossip with, after others were lost or came back.
struct GossipNeighbours {
  std::vector<int> workers{};
};

struct Shutdown {};

using Order = std::variant<Setup, Job, SampleTask, BatchTask, MatchGame, RetroTask, CertificateTask,
                           NewGuide, TrainingTask, Cancel, GossipBatch, GossipNeighbours, Shutdown>;

/// The reply to Setup.
struct Ready {
  int threads = 0;
  std::uint32_t round = 0;
  std::string host{};
};

/// A sign of life.
struct Heartbeat {
  /// The processor time of its process so far.
  double busy_seconds = 0;
};

struct JobResult {
  TaskId id = 0;
  /// Folded. If the question was answered, its fact is among them.
  std::vector<Fact> facts{};
  /// Not folded.
  std::vector<Lead> leads{};
  Work work = 0;
  ProofNumbers left{};
  /// After a review.
  Split split{};
};

struct SampleResult {
  /// A question on the line.
  struct Step {
    /// How many questions it stands for: one over its chance of being on the line.
    double breadth = 1;
    /// What it took to answer from empty tables.
    Work cost = 0;
    bool as_expected = true;
  };

  TaskId id = 0;
  /// From the end of the line upwards, as far as the budget reached.
  std::vector<Step> steps{};
};

struct BatchAnswer {
  /// In the frame of the position as it was sent. It may fall short of the precision.
  Fact fact;
  double seconds = 0;
};

/// Answers the first positions of a batch task, perhaps not all.
struct BatchResult {
  TaskId id = 0;
  std::vector<BatchAnswer> solved{};
};

struct MatchGameResult {
  TaskId id = 0;
  /// Unknown if it was cancelled.
  Winner winner = Winner::unknown;
  std::string moves{};
  /// The time that each side thought.
  std::array<double, 2> seconds{};
  /// Why the loser did not play on, or empty.
  std::string forfeit{};
  /// By side: the turns in which a search for a proof found none in time.
  std::array<std::uint32_t, 2> guesses{};
};

using retrograde::RankUse;

struct RetroResult {
  /// `damaged` says that the journals of the unfinished tablebase cannot be used.
  enum class Outcome : std::uint8_t { cancelled, whole, damaged };

  TaskId id = 0;
  Outcome outcome = Outcome::cancelled;
  RankUse use{};
};

struct PartResult {
  TaskId id = 0;
  /// Its bytes are a block, as they stand in the file. It has no claims if it was cancelled.
  Part part{};
};

struct TrainingResult {
  TaskId id = 0;
  /// Null if nothing of use was trained.
  GuidePtr guide{};
};

/// The worker's process was told to stop by a signal.
struct StopRequest {};

/// An error in a worker, to be thrown again by the coordinator.
struct Failure {
  enum class Kind : std::uint8_t { input, system, contradiction };
  Kind kind = Kind::system;
  std::string message;
};

/// A GossipBatch is for the other workers, and never reaches the coordinator.
using Report =
    std::variant<Ready, Heartbeat, JobResult, SampleResult, BatchResult, MatchGameResult,
                 RetroResult, PartResult, TrainingResult, GossipBatch, StopRequest, Failure>;

/// Describes the exception that is being handled.
Failure current_failure();

[[noreturn]] void rethrow(const Failure& failure);

/// For std::visit: one lambda for each kind of message.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace firstmove::workers
