#include "jobs/certificate/certification.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "jobs/proof/known_facts.h"
#include "storage/files/partial_certificate.h"
#include "workers/tasks/certificate_task.h"

namespace firstmove::jobs {
namespace {

/// The claims that no part has yet.
class Agenda {
 public:
  explicit Agenda(const Certifier& certifier) : certifier_(certifier) {}

  [[nodiscard]] std::size_t waiting() const { return waiting_; }
  [[nodiscard]] std::size_t seen() const { return seen_.size(); }

  /// Unless it has been needed before.
  void need(ProofTarget target, const Position& position) {
    if (seen_.insert(key(target, position)).second) put_back(target, position);
  }

  /// An earlier run has proven it.
  void strike(ProofTarget target, const Position& position) { seen_.insert(key(target, position)); }

  void put_back(ProofTarget target, const Position& position) {
    piles_[{certifier_.empty_cells(position), target}].push_back(position);
    ++waiting_;
  }

  /// The deepest come first, so that a worker's table still has what the part above them found.
  PartRequest take(std::size_t most) {
    auto& [kind, pile] = *piles_.begin();
    const std::size_t size = std::min(most, pile.size());
    PartRequest request{kind.second, {pile.end() - static_cast<std::ptrdiff_t>(size), pile.end()}};
    pile.resize(pile.size() - size);
    waiting_ -= size;
    if (pile.empty()) piles_.erase(piles_.begin());
    return request;
  }

 private:
  static std::string key(ProofTarget target, const Position& position) {
    return std::string{static_cast<char>(target.prover), static_cast<char>(target.must_win)} +
           position.bytes;
  }

  const Certifier& certifier_;
  std::unordered_set<std::string> seen_;
  std::map<std::pair<int, ProofTarget>, std::vector<Position>> piles_;
  std::size_t waiting_ = 0;
};

class PartScheduler {
 public:
  PartScheduler(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                const CertificateOptions& plan)
      : game_(game),
        source_(source),
        pool_(pool),
        plan_(plan),
        heading_(heading_of(*game.certifier(), plan.statements)),
        agenda_(*game.certifier()),
        busy_(pool.size()),
        file_(plan.file, heading_, [&](const storage::KeptPart& part) { resume(part); }) {
    tally_.parts = tally_.resumed = file_.parts();
    for (const auto& [target, position] : std::exchange(assumed_before_, {}))
      agenda_.need(target, position);
    for (const Statement& statement : plan.statements) add(statement);
  }

  Certified run() {
    while (!running_.empty() || (agenda_.waiting() > 0 && !stopped_)) {
      tally_.claims = agenda_.seen();
      plan_.on_progress(tally_);
      if (!stopped_ && pool_.should_stop(plan_.stop)) {
        stopped_ = true;
        for (const auto& [id, order] : running_) pool_.send(order.worker, workers::Cancel{id});
      }
      for (int worker = 0; worker < pool_.size(); ++worker) employ(worker);
      if (auto event = pool_.receive(kPatience)) handle(*event);
    }
    tally_.claims = agenda_.seen();
    if (agenda_.waiting() > 0) return tally_;
    put_varint(heading_, file_.parts());
    tally_.bytes = file_.finish(std::string(kCertificateLine) + workers::block_of(heading_));
    return tally_;
  }

 private:
  struct Order {
    int worker;
    ProofTarget target;
    std::vector<Position> claims;
  };

  void resume(const storage::KeptPart& part) {
    const ProofTarget target{part.prover, part.must_win};
    for (const Position& claim : part.claims) agenda_.strike(target, claim);
    for (const Position& position : part.assumptions)
      assumed_before_.emplace_back(target, position);
    tally_.claimed += part.claims.size();
  }

  void add(const Statement& statement) {
    if (game_.finished(statement.line.position)) return;
    for (const auto& [side, winner] :
         {std::pair{Side::first, Winner::first}, {Side::second, Winner::second}}) {
      if (statement.winner == winner || statement.winner == Winner::draw)
        agenda_.need({side, statement.winner == winner},
                     plainest_image(game_, statement.line.position));
    }
  }

  /// While threads lack work, parts end early, and so leave more claims to share out.
  void employ(int worker) {
    constexpr std::size_t kMostClaims = 256;
    constexpr Work kUsualSeconds = 8;
    const auto threads = static_cast<std::size_t>(pool_.threads());
    while (!stopped_ && agenda_.waiting() > 0 && busy_[worker] < pool_.members()[worker].threads) {
      const bool scarce = agenda_.waiting() + running_.size() < threads;
      PartRequest request =
          agenda_.take(std::clamp<std::size_t>(agenda_.waiting() / threads, 1, kMostClaims));
      request.room = plan_.room;
      request.budget = game_.work_per_second() * (scarce ? 1 : kUsualSeconds);
      add_known_facts(game_, source_, request);
      running_.emplace(next_id_, Order{worker, request.target, request.claims});
      ++busy_[worker];
      pool_.send(worker, workers::CertificateTask{next_id_++, std::move(request)});
    }
  }

  void handle(Event& event) {
    if (auto* result = std::get_if<workers::PartResult>(&event.what)) {
      take(std::move(running_.extract(result->id).mapped()), std::move(result->part));
    } else if (std::holds_alternative<Lost>(event.what)) {
      std::erase_if(running_, [&](const auto& entry) {
        if (entry.second.worker == event.worker) take(entry.second, {});
        return entry.second.worker == event.worker;
      });
    }
  }

  void take(Order order, Part part) {
    --busy_[order.worker];
    for (const Position& claim : std::span(order.claims).subspan(part.claims))
      agenda_.put_back(order.target, claim);
    if (part.claims == 0) return;
    for (const Position& position : part.assumptions) agenda_.need(order.target, position);
    order.claims.resize(part.claims);
    file_.add({order.target.prover, order.target.must_win, std::move(order.claims),
               std::move(part.assumptions), std::move(part.bytes)});
    ++tally_.parts;
    tally_.claimed += part.claims;
    tally_.nodes += part.work;
  }

  const Game& game_;
  const storage::FactSource& source_;
  WorkerPool& pool_;
  const CertificateOptions& plan_;
  std::string heading_;
  Agenda agenda_;
  Certified tally_;
  std::vector<std::pair<ProofTarget, Position>> assumed_before_;
  std::vector<int> busy_;
  std::map<workers::TaskId, Order> running_;
  /// Apart from the ids of the searches that came before, whose results may yet arrive.
  workers::TaskId next_id_ = workers::TaskId{1} << 62U;
  bool stopped_ = false;
  /// It comes last, as opening it fills in the others.
  storage::PartialCertificate file_;
};

}  // namespace

Certified certify(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                  const CertificateOptions& plan) {
  return PartScheduler(game, source, pool, plan).run();
}

}  // namespace firstmove::jobs
