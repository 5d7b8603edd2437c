#include "storage/rocksdb/records.h"

#include <algorithm>
#include <utility>

#include "proto/store.pb.h"
#include "storage/files/damage.h"

namespace firstmove::storage {
namespace {

template <class Message>
Message parse(std::string_view value) {
  Message message;
  if (!message.ParseFromArray(value.data(), static_cast<int>(value.size()))) {
    throw Damage("the store holds a damaged record");
  }
  return message;
}

/// For a run that does not store its kind, as none of release 0.1.0 does.
Run::Kind kind_by_command(const Run& run) {
  const std::string words = run.command + ' ';
  if (words.starts_with("firstmove db import ")) return Run::Kind::import;
  const bool trusts = words.find(" --trust-imports ") != std::string::npos ||
                      words.find(" --trust-imports=true ") != std::string::npos;
  return trusts ? Run::Kind::trust : Run::Kind::proof;
}

void put(const Outline& outline, proto::StoredOutline& stored) {
  for (const Outline::Part& part : outline.parts) {
    proto::StoredOutline::Part& to = *stored.add_parts();
    to.set_parent(part.parent);
    to.set_moves(part.moves);
    to.set_state(static_cast<std::uint32_t>(part.state));
    to.set_bet(part.bet);
    to.set_searching(part.searching);
    to.set_share(part.share);
    to.set_spent(part.spent);
  }
  stored.set_bet(outline.bet);
  stored.set_leaves(outline.leaves);
  stored.set_leaves_proven(outline.leaves_proven);
  stored.set_failed_bets(outline.failed_bets);
}

Outline outline_in(const proto::StoredOutline& stored) {
  Outline outline{{}, stored.bet(), stored.leaves(), stored.leaves_proven(), stored.failed_bets()};
  for (const auto& part : stored.parts()) {
    // A parent comes before its children, or else the part is a root.
    const auto own = static_cast<std::uint32_t>(outline.parts.size());
    outline.parts.push_back({std::min(part.parent(), own), part.moves(),
                             static_cast<Outline::State>(part.state()), part.bet(),
                             part.searching(), part.share(), part.spent()});
  }
  return outline;
}

}  // namespace

std::string prefix_of(Record record, std::string_view game) {
  return game.empty() ? std::string{static_cast<char>(record)} : key_of(record, game, {});
}

std::string key_of(Record record, std::string_view game, const Position& position) {
  std::string key(2 + game.size() + position.bytes.size(), '\0');
  key.front() = static_cast<char>(record);
  game.copy(&key[1], game.size());
  position.bytes.copy(&key[2 + game.size()], position.bytes.size());
  return key;
}

std::string key_of(std::string_view game, const Question& question) {
  return key_of(Record::checkpoint, game, question.position) +
         static_cast<char>(question.threshold.value());
}

std::string key_of(Record record, RunId run) {
  std::string key = prefix_of(record);
  for (const unsigned shift : {24U, 16U, 8U, 0U}) key += static_cast<char>(run >> shift);
  return key;
}

std::string key_of(const TableEntry& table) {
  return key_of(Record::table, table.game, table.root) +
         (table.precision == Precision::exact ? 'e' : 'v');
}

std::string_view game_in(std::string_view key) { return key.substr(1, key.find('\0') - 1); }

Position position_in(std::string_view key) { return {std::string(key.substr(key.find('\0') + 1))}; }

RunId run_in(std::string_view key) {
  RunId run = 0;
  for (const char byte : key.substr(1)) run = run << 8U | static_cast<unsigned char>(byte);
  return run;
}

std::string encode(const Fact& fact) {
  proto::StoredFact stored;
  if (fact.bounds.lo != kLowestScore) stored.set_lo(fact.bounds.lo.value());
  if (fact.bounds.hi != kHighestScore) stored.set_hi(fact.bounds.hi.value());
  if (fact.move) stored.set_move(static_cast<std::uint32_t>(*fact.move));
  stored.set_work(fact.work);
  stored.set_lo_run(fact.lo_run);
  stored.set_hi_run(fact.hi_run);
  if (!fact.witness.empty()) stored.set_witness(fact.witness);
  return stored.SerializeAsString();
}

std::string encode(const Lead& lead) {
  proto::StoredLead stored;
  stored.set_work(lead.work);
  return stored.SerializeAsString();
}

std::string encode(const Run& run) {
  proto::StoredRun stored;
  stored.set_build(run.build);
  stored.set_command(run.command);
  stored.set_host(run.host);
  stored.set_started_unix_seconds(run.started_unix_seconds);
  stored.set_nonce(run.nonce);
  stored.set_game(run.game);
  stored.set_table(run.table);
  stored.set_merged(run.parents.has_value());
  if (run.parents) stored.mutable_parents()->Add(run.parents->begin(), run.parents->end());
  stored.set_withdrawn(run.withdrawn);
  stored.set_rules(run.rules);
  stored.set_processor(run.processor);
  if (run.kind != kind_by_command(run)) stored.set_kind(static_cast<std::uint32_t>(run.kind));
  return stored.SerializeAsString();
}

std::string encode(const Checkpoint& checkpoint) {
  proto::StoredCheckpoint stored;
  stored.set_work(checkpoint.work);
  stored.set_lean(checkpoint.lean);
  stored.set_yielded(checkpoint.yielded);
  stored.set_bet(checkpoint.bet.bytes);
  stored.set_stake(checkpoint.stake);
  stored.set_leaves_proven(checkpoint.leaves_proven);
  stored.set_failed_bets(checkpoint.failed_bets);
  return stored.SerializeAsString();
}

std::string encode(const Status& status) {
  proto::StoredStatus stored;
  stored.set_task(status.task);
  stored.set_state(static_cast<std::uint32_t>(status.state));
  stored.set_updated_unix_seconds(status.updated_unix_seconds);
  stored.set_seconds(status.seconds);
  stored.set_core_seconds(status.core_seconds);
  stored.set_asked(status.asked);
  stored.set_answered(status.answered);
  stored.set_stage(status.stage);
  stored.set_nodes(status.nodes);
  stored.set_nodes_per_second(status.nodes_per_second);
  stored.set_facts(status.facts);
  stored.set_rechecked(status.rechecked);
  stored.set_training(status.training);
  stored.set_in_training(status.in_training);
  if (status.nodes_left) {
    stored.set_least_nodes_left(status.nodes_left->least);
    stored.set_most_nodes_left(status.nodes_left->most);
  }
  for (const Status::Worker& worker : status.workers) {
    proto::StoredStatus::Worker& to = *stored.add_workers();
    to.set_host(worker.host);
    to.set_threads(worker.threads);
    to.set_load(worker.load);
    to.set_nodes(worker.nodes);
  }
  if (!status.outline.parts.empty()) put(status.outline, *stored.mutable_outline());
  return stored.SerializeAsString();
}

std::string encode(const TableEntry& table) {
  proto::StoredTable stored;
  stored.set_run(table.run);
  stored.set_whole(table.whole);
  return stored.SerializeAsString();
}

TableEntry decode_table(const std::filesystem::path& store, std::string_view key,
                        std::string_view value) {
  const auto stored = parse<proto::StoredTable>(value);
  return {.store = store,
          .game = std::string(game_in(key)),
          .root = position_in(key.substr(0, key.size() - 1)),
          .precision = key.back() == 'e' ? Precision::exact : Precision::value,
          .run = stored.run(),
          .whole = stored.whole()};
}

Fact decode_fact(Position position, std::string_view value) {
  const auto stored = parse<proto::StoredFact>(value);
  Fact fact{.position = std::move(position),
            .work = stored.work(),
            .lo_run = stored.lo_run(),
            .hi_run = stored.hi_run(),
            .witness = stored.witness()};
  if (stored.has_lo()) fact.bounds.lo = Score{stored.lo()};
  if (stored.has_hi()) fact.bounds.hi = Score{stored.hi()};
  if (stored.has_move()) fact.move = static_cast<Move>(stored.move());
  return fact;
}

Work decode_lead(std::string_view value) { return parse<proto::StoredLead>(value).work(); }

Run decode_run(std::string_view value) {
  const auto stored = parse<proto::StoredRun>(value);
  Run run{stored.build(), stored.command(), stored.host(), stored.started_unix_seconds(),
          stored.nonce(), stored.game(),    stored.table()};
  if (stored.merged()) run.parents.emplace(stored.parents().begin(), stored.parents().end());
  run.withdrawn = stored.withdrawn();
  run.rules = stored.rules();
  run.processor = stored.processor();
  run.kind = stored.kind() != 0 ? static_cast<Run::Kind>(stored.kind()) : kind_by_command(run);
  return run;
}

Checkpoint decode_checkpoint(Question question, std::string_view value) {
  const auto stored = parse<proto::StoredCheckpoint>(value);
  return {std::move(question), stored.work(),  stored.lean(),          stored.yielded(),
          {stored.bet()},      stored.stake(), stored.leaves_proven(), stored.failed_bets()};
}

Status decode_status(std::string_view value) {
  const auto stored = parse<proto::StoredStatus>(value);
  Status status{.task = stored.task(),
                .state = static_cast<Status::State>(stored.state()),
                .updated_unix_seconds = stored.updated_unix_seconds(),
                .seconds = stored.seconds(),
                .core_seconds = stored.core_seconds(),
                .asked = stored.asked(),
                .answered = stored.answered(),
                .stage = stored.stage(),
                .nodes = stored.nodes(),
                .nodes_per_second = stored.nodes_per_second(),
                .facts = stored.facts(),
                .rechecked = stored.rechecked(),
                .training = stored.training(),
                .in_training = stored.in_training(),
                .outline = outline_in(stored.outline())};
  if (stored.has_least_nodes_left())
    status.nodes_left = Range{stored.least_nodes_left(), stored.most_nodes_left()};
  for (const auto& worker : stored.workers()) {
    status.workers.push_back(
        {worker.host(), static_cast<int>(worker.threads()), worker.load(), worker.nodes()});
  }
  return status;
}

}  // namespace firstmove::storage
