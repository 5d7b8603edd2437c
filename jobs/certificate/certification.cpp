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

  /// Another run sees to it. Returns whether it was new.
  bool strike(ProofTarget target, const Position& position) {
    return seen_.insert(key(target, position)).second;
  }

  void put_back(ProofTarget target, const Position& position) {
    piles_[{certifier_.empty_cells(position), target}].push_back(position);
    ++waiting_;
  }

  /// The deepest are best taken first, as a worker's table still has what the part above them
  /// found.
  PartRequest take(std::size_t most, bool deepest) {
    const auto chosen = deepest ? piles_.begin() : std::prev(piles_.end());
    auto& [kind, pile] = *chosen;
    const std::size_t size = std::min(most, pile.size());
    PartRequest request{kind.second, {pile.end() - static_cast<std::ptrdiff_t>(size), pile.end()}};
    pile.resize(pile.size() - size);
    waiting_ -= size;
    if (pile.empty()) piles_.erase(chosen);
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
        file_(File::path_for(options.file, options.share), heading_,
              [&](const storage::KeptPart& part) { resume(part); }) {
    if (options.share > 0) {
      take_share();
    } else if (options.shares == 0) {
      join_shares();
    }
    tally_.parts = tally_.resumed = file_.parts();
    for (const auto& [target, position] : std::exchange(assumed_before_, {}))
      agenda_.need(target, position);
    for (const Statement& statement : options.statements) {
      for (const auto& [target, position] : claims_of(statement)) agenda_.need(target, position);
    }
  }

  Certified certify() {
    run(options_.stop);
    tally_.claims = agenda_.seen();
    tally_.done = agenda_.waiting() == 0 || top_is_done();
    if (options_.shares > 0 || !tally_.done) {
      file_.sync();
      return tally_;
    }
    put_varint(heading_, file_.parts());
    tally_.bytes = file_.finish(options_.file,
                                first_line_of(options_.statements) + workers::block_of(heading_));
    for (const std::filesystem::path& share : joined_) std::filesystem::remove(share);
    return tally_;
  }

 private:
  using File = storage::PartialCertificate;
  using Claim = std::pair<ProofTarget, Position>;

  /// Returns whether the part claims anything new.
  bool resume(const storage::KeptPart& part) {
    const std::size_t before = tally_.claimed;
    for (const Position& claim : part.claims)
      tally_.claimed += agenda_.strike(part.target, claim) ? 1 : 0;
    if (tally_.claimed == before) return false;
    for (const Position& position : part.assumptions)
      assumed_before_.emplace_back(part.target, position);
    return true;
  }

  /// The claims that the top leaves open are dealt in turn to the shares.
  void take_share() {
    Agenda top(*game_.certifier());
    std::vector<Claim> assumed;
    File::read(File::path_for(options_.file), heading_, [&](const storage::KeptPart& part) {
      for (const Position& claim : part.claims) {
        top.strike(part.target, claim);
        agenda_.strike(part.target, claim);
      }
      for (const Position& position : part.assumptions) assumed.emplace_back(part.target, position);
    });
    for (const Statement& statement : options_.statements) {
      for (const Claim& claim : claims_of(statement)) assumed.push_back(claim);
    }
    for (int turn = 0; const auto& [target, position] : assumed) {
      if (!top.strike(target, position)) continue;
      if (turn++ % options_.shares == options_.share - 1) {
        agenda_.need(target, position);
      } else {
        agenda_.strike(target, position);
      }
    }
  }

  void join_shares() {
    joined_ = File::shares_of(options_.file);
    for (const std::filesystem::path& share : joined_) {
      // Opening it makes sure that no run is still writing it.
      const File opened(share, heading_, [&](const storage::KeptPart& part) {
        if (resume(part)) file_.add(part);
      });
    }
  }

  [[nodiscard]] bool writes_top() const { return options_.shares > 0 && options_.share == 0; }
  /// Claims differ vastly in size, so a share needs many to be about as large as the others.
  [[nodiscard]] bool top_is_done() const {
    constexpr std::size_t kClaimsInAShare = 64;
    return writes_top() && agenda_.waiting() >= kClaimsInAShare * options_.shares;
  }

  [[nodiscard]] std::vector<Claim> claims_of(const Statement& statement) const {
    std::vector<Claim> claims;
    for (const ProofTarget target : targets_of(game_, statement))
      claims.emplace_back(target, plainest_image(game_, statement.line.position));
    return claims;
  }

  /// While threads lack work, parts end early, and so leave more claims to share out.
  std::optional<Assignment> next(int /*worker*/) override {
    constexpr std::size_t kMostClaims = 256;
    constexpr Work kUsualSeconds = 8;
    if (agenda_.waiting() == 0 || top_is_done()) return std::nullopt;
    const bool scarce = agenda_.waiting() + running() < threads();
    PartRequest request = agenda_.take(
        std::clamp<std::size_t>(agenda_.waiting() / threads(), 1, kMostClaims), !writes_top());
    request.room = writes_top() ? 1 : options_.room;
    request.breadth = options_.breadth;
    // Parts do not share the positions within them, so a small proof needs few parts.
    if (request.breadth == 0)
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
  std::vector<Claim> assumed_before_;
  std::vector<std::filesystem::path> joined_;
  /// It comes last, as opening it fills in the others.
  File file_;
};

}  // namespace

Certified certify(const Game& game, const storage::FactSource& source, WorkerPool& pool,
                  const CertificateOptions& options) {
  return PartScheduler(game, source, pool, options).certify();
}

}  // namespace firstmove::jobs
