#include "jobs/certificate/certification.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "jobs/cluster/task_pool.h"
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
    return std::string{static_cast<char>(target.prover), static_cast<char>(target.must_win),
                       static_cast<char>(target.margin)} +
           position.bytes;
  }

  const Certifier& certifier_;
  std::unordered_set<std::string> seen_;
  std::map<std::pair<int, ProofTarget>, std::vector<Position>> piles_;
  std::size_t waiting_ = 0;
};

/// The claims that a running part was asked to prove.
struct Claims {
  ProofTarget target;
  std::vector<Position> positions;
};

class PartScheduler final : public TaskPool<Claims, workers::CertificateTask, workers::PartResult> {
 public:
  PartScheduler(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                const CertificateOptions& options)
      : TaskPool(pool),
        game_(game),
        source_(source),
        options_(options),
        heading_(heading_of(*game.certifier(), options.statements)),
        agenda_(*game.certifier()),
        file_(options.file, heading_, [&](const storage::KeptPart& part) { resume(part); }) {
    tally_.parts = tally_.resumed = file_.parts();
    for (const auto& [target, position] : std::exchange(assumed_before_, {}))
      agenda_.need(target, position);
    for (const Statement& statement : options.statements) add(statement);
  }

  Certified certify() {
    run(options_.stop);
    tally_.claims = agenda_.seen();
    if (agenda_.waiting() > 0) return tally_;
    put_varint(heading_, file_.parts());
    tally_.bytes = file_.finish(first_line_of(options_.statements) + workers::block_of(heading_));
    return tally_;
  }

 private:
  void resume(const storage::KeptPart& part) {
    const ProofTarget target = part.target;
    for (const Position& claim : part.claims) agenda_.strike(target, claim);
    for (const Position& position : part.assumptions)
      assumed_before_.emplace_back(target, position);
    tally_.claimed += part.claims.size();
  }

  void add(const Statement& statement) {
    for (const ProofTarget target : targets_of(game_, statement))
      agenda_.need(target, plainest_image(game_, statement.line.position));
  }

  /// While threads lack work, parts end early, and so leave more claims to share out.
  std::optional<Assignment> next(int /*worker*/) override {
    constexpr std::size_t kMostClaims = 256;
    constexpr Work kUsualSeconds = 8;
    if (agenda_.waiting() == 0) return std::nullopt;
    const bool scarce = agenda_.waiting() + running() < threads();
    PartRequest request =
        agenda_.take(std::clamp<std::size_t>(agenda_.waiting() / threads(), 1, kMostClaims));
    request.room = options_.room;
    request.budget = game_.work_per_second() * (scarce ? 1 : kUsualSeconds);
    add_known_facts(game_, source_, request);
    Assignment assignment{{request.target, request.claims}, {}};
    assignment.second.request = std::move(request);
    return assignment;
  }

  void on_wait() override {
    tally_.claims = agenda_.seen();
    options_.on_progress(tally_);
  }

  void on_lost(int worker, std::vector<Claims> unfinished) override {
    for (Claims& claims : unfinished) on_result(worker, std::move(claims), {});
  }

  void on_result(int /*worker*/, Claims claims, workers::PartResult result) override {
    Part& part = result.part;
    for (const Position& claim : std::span(claims.positions).subspan(part.claims))
      agenda_.put_back(claims.target, claim);
    if (part.claims == 0) return;
    for (const Position& position : part.assumptions) agenda_.need(claims.target, position);
    claims.positions.resize(part.claims);
    file_.add({claims.target, std::move(claims.positions), std::move(part.assumptions),
               std::move(part.bytes)});
    ++tally_.parts;
    tally_.claimed += part.claims;
    tally_.nodes += part.work;
  }

  const Game& game_;
  const storage::FactSource& source_;
  const CertificateOptions& options_;
  std::string heading_;
  Agenda agenda_;
  Certified tally_;
  std::vector<std::pair<ProofTarget, Position>> assumed_before_;
  /// It comes last, as opening it fills in the others.
  storage::PartialCertificate file_;
};

}  // namespace

Certified certify(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                  const CertificateOptions& options) {
  return PartScheduler(game, source, pool, options).certify();
}

}  // namespace firstmove::jobs
