#include "workers/protocol/wire.h"

#include "proto/guide_file.h"
#include "proto/wire.pb.h"
#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

template <class T>
using List = google::protobuf::RepeatedPtrField<T>;

void put(const Fact& fact, proto::Fact& to) {
  to.set_position(fact.position.bytes);
  if (fact.bounds.lo != kLowestScore) to.set_lo(fact.bounds.lo.value());
  if (fact.bounds.hi != kHighestScore) to.set_hi(fact.bounds.hi.value());
  if (fact.move) to.set_move(static_cast<std::uint32_t>(*fact.move));
  to.set_work(fact.work);
  if (!fact.witness.empty()) to.set_witness(fact.witness);
}

Fact get(const proto::Fact& from) {
  Fact fact{.position = {from.position()}, .work = from.work(), .witness = from.witness()};
  if (from.has_lo()) fact.bounds.lo = Score{from.lo()};
  if (from.has_hi()) fact.bounds.hi = Score{from.hi()};
  if (from.has_move()) fact.move = static_cast<Move>(from.move());
  return fact;
}

void put(const Lead& lead, proto::Lead& to) {
  to.set_position(lead.position.bytes);
  to.set_work(lead.work);
}

Lead get(const proto::Lead& from) { return {{from.position()}, from.work()}; }

void put(const Question& question, proto::Question& to) {
  to.set_position(question.position.bytes);
  to.set_threshold(question.threshold.value());
}

Question get(const proto::Question& from) { return {{from.position()}, Score{from.threshold()}}; }

void put(const Hint& hint, proto::Hint& to) {
  to.set_position(hint.position.bytes);
  to.set_move(static_cast<std::uint32_t>(hint.move));
}

Hint get(const proto::Hint& from) { return {{from.position()}, static_cast<Move>(from.move())}; }

void put(const Branch& branch, proto::Branch& to) {
  to.set_move(static_cast<std::uint32_t>(branch.move));
  to.set_proof(branch.numbers.proof);
  to.set_disproof(branch.numbers.disproof);
  if (branch.chance) to.set_chance(*branch.chance);
  to.set_handicap(branch.handicap);
}

Branch get(const proto::Branch& from) {
  return {static_cast<Move>(from.move()),
          {from.proof(), from.disproof()},
          from.has_chance() ? std::optional(from.chance()) : std::nullopt,
          from.handicap()};
}

void put(const SampleResult::Step& step, proto::SampleResult::Step& to) {
  to.set_breadth(step.breadth);
  to.set_cost(step.cost);
  to.set_as_expected(step.as_expected);
}

SampleResult::Step get(const proto::SampleResult::Step& from) {
  return {from.breadth(), from.cost(), from.as_expected()};
}

/// The guide needs no label, since all ranks have one build and were set up for one game.
std::string bytes_of(const GuidePtr& guide) { return guide ? proto::encode_guide(*guide, {}) : ""; }

GuidePtr guide_in(const std::string& bytes) {
  try {
    return bytes.empty() ? nullptr : proto::decode_guide(bytes).guide;
  } catch (const InputError& error) {
    throw SystemError(std::string("a guide from another rank ") + error.what());
  }
}

void put(const Position& position, std::string& to) { to = position.bytes; }

Position get(const std::string& from) { return {from}; }

template <class Value, class Message>
void put(const std::vector<Value>& values, List<Message>& to) {
  for (const Value& value : values) put(value, *to.Add());
}

template <class Message>
auto get(const List<Message>& from) {
  std::vector<decltype(get(from[0]))> values;
  values.reserve(from.size());
  for (const Message& message : from) values.push_back(get(message));
  return values;
}

void put(const Setup& setup, proto::Order& order) {
  proto::Setup& to = *order.mutable_setup();
  to.set_round(setup.round);
  to.set_lease(setup.lease);
  to.set_game(setup.game);
  to.set_engine(setup.engine);
  to.set_isa(setup.isa);
  to.set_threads(setup.threads);
  to.set_memory(setup.memory);
  to.set_guided(setup.guided);
  put(setup.hints, *to.mutable_hints());
}

Setup get(const proto::Setup& from) {
  return {from.game(),   from.engine(), from.isa(),   static_cast<int>(from.threads()),
          from.memory(), from.lease(),  from.round(), get(from.hints()),
          from.guided()};
}

void put(const Review& review, proto::Review& to) {
  put(review.answered, *to.mutable_answered());
  if (review.bet) to.set_bet(static_cast<std::uint32_t>(*review.bet));
  to.set_stake(review.stake);
}

Review get(const proto::Review& from) {
  return {get(from.answered()),
          from.has_bet() ? std::optional(static_cast<Move>(from.bet())) : std::nullopt,
          from.stake()};
}

void put(const Job& job, proto::Order& order) {
  proto::Job& to = *order.mutable_job();
  to.set_id(job.id);
  to.set_position(job.question.position.bytes);
  to.set_threshold(job.question.threshold.value());
  to.set_budget(job.budget);
  to.set_costly(job.costly);
  put(job.known_facts, *to.mutable_known_facts());
  put(job.leads, *to.mutable_leads());
  to.set_slice(job.slice);
  to.set_notable(job.notable);
  to.set_recheck(job.recheck);
  if (job.review) put(*job.review, *to.mutable_review());
}

Job get(const proto::Job& from) {
  return {.id = from.id(),
          .question = {{from.position()}, Score{from.threshold()}},
          .budget = from.budget(),
          .costly = from.costly(),
          .known_facts = get(from.known_facts()),
          .leads = get(from.leads()),
          .slice = from.slice(),
          .notable = from.notable(),
          .recheck = from.recheck(),
          .review = from.has_review() ? std::optional(get(from.review())) : std::nullopt};
}

void put(const SampleTask& sample, proto::Order& order) {
  proto::SampleTask& to = *order.mutable_sample_task();
  to.set_id(sample.id);
  put(sample.question, *to.mutable_question());
  to.set_expected(sample.expected);
  to.set_budget(sample.budget);
  to.set_seed(sample.seed);
}

SampleTask get(const proto::SampleTask& from) {
  return {from.id(), get(from.question()), from.expected(), from.budget(), from.seed()};
}

void put(const BatchTask& batch, proto::Order& order) {
  proto::BatchTask& to = *order.mutable_batch();
  to.set_id(batch.id);
  to.set_exact(batch.precision == Precision::exact);
  put(batch.positions, *to.mutable_positions());
  to.set_budget_each(batch.budget_each);
  to.set_budget(batch.budget);
  to.set_cold(batch.cold);
}

BatchTask get(const proto::BatchTask& from) {
  return {.id = from.id(),
          .precision = from.exact() ? Precision::exact : Precision::value,
          .positions = get(from.positions()),
          .budget_each = from.budget_each(),
          .budget = from.budget(),
          .cold = from.cold()};
}

void put(const MatchGame& match_game, proto::Order& order) {
  proto::MatchGame& to = *order.mutable_match_game();
  to.set_id(match_game.id);
  to.set_opening(match_game.opening);
  to.set_first(match_game.players[0]);
  to.set_second(match_game.players[1]);
  to.set_move_seconds(match_game.move_seconds);
  to.set_engine_depth(match_game.engine_depth);
  to.set_proof_seconds(match_game.proof_seconds);
  to.set_seed(match_game.seed);
  for (const std::string& book : match_game.books) to.add_books(book);
}

MatchGame get(const proto::MatchGame& from) {
  return {.id = from.id(),
          .opening = from.opening(),
          .players = {from.first(), from.second()},
          .move_seconds = from.move_seconds(),
          .engine_depth = static_cast<int>(from.engine_depth()),
          .proof_seconds = from.proof_seconds(),
          .seed = from.seed(),
          .books = {from.books().begin(), from.books().end()}};
}

void put(const RetroTask& task, proto::Order& order) {
  proto::RetroTask& to = *order.mutable_retro_task();
  to.set_id(task.id);
  to.set_store(task.store);
  to.set_run(task.run);
  to.set_root(task.root.bytes);
  to.set_exact(task.precision == Precision::exact);
  to.mutable_layers()->Add(task.layers.begin(), task.layers.end());
  to.mutable_ranks()->Add(task.ranks.begin(), task.ranks.end());
  to.set_member(task.member);
  to.set_manifest(task.manifest);
  to.set_scratch(task.scratch);
}

RetroTask get(const proto::RetroTask& from) {
  return {.id = from.id(),
          .store = from.store(),
          .run = from.run(),
          .root = {from.root()},
          .precision = from.exact() ? Precision::exact : Precision::value,
          .layers = {from.layers().begin(), from.layers().end()},
          .ranks = {from.ranks().begin(), from.ranks().end()},
          .member = static_cast<int>(from.member()),
          .manifest = from.manifest(),
          .scratch = from.scratch()};
}

void put(const CertificateTask& certificate_task, proto::Order& order) {
  proto::CertificateTask& to = *order.mutable_certificate_task();
  const PartRequest& request = certificate_task.request;
  to.set_id(certificate_task.id);
  to.set_prover(static_cast<std::uint32_t>(request.target.prover));
  to.set_must_win(request.target.must_win);
  to.set_margin(request.target.margin);
  put(request.claims, *to.mutable_claims());
  put(request.known_facts, *to.mutable_known_facts());
  to.set_room(request.room);
  to.set_budget(request.budget);
  to.set_breadth(request.breadth);
}

CertificateTask get(const proto::CertificateTask& from) {
  return {from.id(),
          {.target = {static_cast<Side>(from.prover()), from.must_win(),
                      static_cast<int>(from.margin())},
           .claims = get(from.claims()),
           .known_facts = get(from.known_facts()),
           .room = from.room(),
           .budget = from.budget(),
           .breadth = static_cast<int>(from.breadth())}};
}

void put(const NewGuide& new_guide, proto::Order& order) {
  proto::NewGuide& to = *order.mutable_new_guide();
  to.set_version(new_guide.version);
  to.set_guide(bytes_of(new_guide.guide));
}

NewGuide get(const proto::NewGuide& from) { return {from.version(), guide_in(from.guide())}; }

void put(const TrainingTask& task, proto::Order& order) {
  proto::TrainingTask& to = *order.mutable_training_task();
  to.set_id(task.id);
  put(task.questions, *to.mutable_questions());
  to.set_version(task.version);
  to.set_budget(task.budget);
  to.set_seed(task.seed);
  to.set_stream(task.stream);
}

TrainingTask get(const proto::TrainingTask& from) {
  return {.id = from.id(),
          .questions = get(from.questions()),
          .version = from.version(),
          .budget = from.budget(),
          .seed = from.seed(),
          .stream = from.stream()};
}

void put(const Cancel& cancel, proto::Order& order) { order.mutable_cancel()->set_id(cancel.id); }

template <class Message>
void put(const GossipBatch& gossip_batch, Message& order_or_report) {
  proto::GossipBatch& to = *order_or_report.mutable_gossip_batch();
  to.set_round(gossip_batch.round);
  for (const GossipBatch::Piece& piece : gossip_batch.pieces) {
    to.add_origins(piece.origin);
    to.add_serials(piece.serial);
    to.add_updates(piece.update);
  }
}

GossipBatch get(const proto::GossipBatch& from) {
  GossipBatch gossip_batch{from.round()};
  for (int at = 0; at < from.updates_size(); ++at) {
    gossip_batch.pieces.push_back(
        {static_cast<int>(from.origins().at(at)), from.serials().at(at), from.updates(at)});
  }
  return gossip_batch;
}

void put(const GossipNeighbours& neighbours, proto::Order& order) {
  order.mutable_gossip_neighbours()->mutable_workers()->Add(neighbours.workers.begin(),
                                                            neighbours.workers.end());
}

GossipNeighbours get(const proto::GossipNeighbours& from) {
  return {{from.workers().begin(), from.workers().end()}};
}

void put(const Shutdown& /*shutdown*/, proto::Order& order) { order.mutable_shutdown(); }

void put(const Ready& ready, proto::Report& report) {
  proto::Ready& to = *report.mutable_ready();
  to.set_threads(ready.threads);
  to.set_round(ready.round);
  to.set_host(ready.host);
}

Ready get(const proto::Ready& from) {
  return {static_cast<int>(from.threads()), from.round(), from.host()};
}

void put(const Heartbeat& heartbeat, proto::Report& report) {
  report.mutable_heartbeat()->set_busy_seconds(heartbeat.busy_seconds);
}

void put(const JobResult& result, proto::Report& report) {
  proto::JobResult& to = *report.mutable_job_result();
  to.set_id(result.id);
  put(result.facts, *to.mutable_facts());
  put(result.leads, *to.mutable_leads());
  to.set_work(result.work);
  to.set_proof(result.left.proof);
  to.set_disproof(result.left.disproof);
  put(result.split.branches, *to.mutable_branches());
  to.set_best_first(result.split.best_first);
  to.set_strikes(result.split.strikes);
}

JobResult get(const proto::JobResult& from) {
  return {.id = from.id(),
          .facts = get(from.facts()),
          .leads = get(from.leads()),
          .work = from.work(),
          .left = {from.proof(), from.disproof()},
          .split = {get(from.branches()), from.best_first(), from.strikes()}};
}

void put(const SampleResult& result, proto::Report& report) {
  proto::SampleResult& to = *report.mutable_sample_result();
  to.set_id(result.id);
  put(result.steps, *to.mutable_steps());
}

SampleResult get(const proto::SampleResult& from) { return {from.id(), get(from.steps())}; }

void put(const BatchResult& result, proto::Report& report) {
  proto::BatchResult& to = *report.mutable_batch_result();
  to.set_id(result.id);
  for (const BatchAnswer& answer : result.solved) {
    put(answer.fact, *to.add_facts());
    to.add_seconds(answer.seconds);
  }
}

BatchResult get(const proto::BatchResult& from) {
  BatchResult result{.id = from.id()};
  for (int index = 0; index < from.facts_size() && index < from.seconds_size(); ++index) {
    result.solved.push_back({get(from.facts(index)), from.seconds(index)});
  }
  return result;
}

void put(const MatchGameResult& result, proto::Report& report) {
  proto::MatchGameResult& to = *report.mutable_match_game_result();
  to.set_id(result.id);
  to.set_winner(static_cast<std::uint32_t>(result.winner));
  to.set_moves(result.moves);
  to.set_first_seconds(result.seconds[0]);
  to.set_second_seconds(result.seconds[1]);
  to.set_forfeit(result.forfeit);
  to.set_first_guesses(result.guesses[0]);
  to.set_second_guesses(result.guesses[1]);
}

MatchGameResult get(const proto::MatchGameResult& from) {
  return {.id = from.id(),
          .winner = static_cast<Winner>(from.winner()),
          .moves = from.moves(),
          .seconds = {from.first_seconds(), from.second_seconds()},
          .forfeit = from.forfeit(),
          .guesses = {from.first_guesses(), from.second_guesses()}};
}

void put(const RetroResult& result, proto::Report& report) {
  proto::RetroResult& to = *report.mutable_retro_result();
  to.set_id(result.id);
  to.set_outcome(static_cast<std::uint32_t>(result.outcome));
  to.set_sees_store(result.use.sees_store);
  to.set_bytes_sent(result.use.bytes_sent);
  to.set_bytes_received(result.use.bytes_received);
  to.set_bytes_sent_to_store(result.use.bytes_sent_to_store);
  to.set_peak_bytes_held(result.use.peak_bytes_held);
  to.set_peak_memory(result.use.peak_memory);
  to.set_cpu_seconds(result.use.cpu_seconds);
}

RetroResult get(const proto::RetroResult& from) {
  return {.id = from.id(),
          .outcome = static_cast<RetroResult::Outcome>(from.outcome()),
          .use = {.sees_store = from.sees_store(),
                  .bytes_sent = from.bytes_sent(),
                  .bytes_received = from.bytes_received(),
                  .bytes_sent_to_store = from.bytes_sent_to_store(),
                  .peak_bytes_held = from.peak_bytes_held(),
                  .peak_memory = from.peak_memory(),
                  .cpu_seconds = from.cpu_seconds()}};
}

void put(const PartResult& result, proto::Report& report) {
  proto::PartResult& to = *report.mutable_part_result();
  to.set_id(result.id);
  to.set_block(result.part.bytes);
  to.set_claims(result.part.claims);
  put(result.part.assumptions, *to.mutable_assumptions());
  to.set_work(result.part.work);
}

PartResult get(const proto::PartResult& from) {
  return {from.id(), {from.block(), from.claims(), get(from.assumptions()), from.work()}};
}

void put(const TrainingResult& result, proto::Report& report) {
  proto::TrainingResult& to = *report.mutable_training_result();
  to.set_id(result.id);
  to.set_guide(bytes_of(result.guide));
}

TrainingResult get(const proto::TrainingResult& from) {
  return {from.id(), guide_in(from.guide())};
}

void put(const StopRequest& /*request*/, proto::Report& report) { report.mutable_stop_request(); }

void put(const Failure& failure, proto::Report& report) {
  proto::Failure& to = *report.mutable_failure();
  switch (failure.kind) {
    case Failure::Kind::input: to.set_kind(proto::Failure::KIND_INPUT); break;
    case Failure::Kind::system: to.set_kind(proto::Failure::KIND_SYSTEM); break;
    case Failure::Kind::contradiction: to.set_kind(proto::Failure::KIND_CONTRADICTION); break;
  }
  to.set_message(failure.message);
}

Failure get(const proto::Failure& from) {
  switch (from.kind()) {
    case proto::Failure::KIND_INPUT: return {Failure::Kind::input, from.message()};
    case proto::Failure::KIND_CONTRADICTION: return {Failure::Kind::contradiction, from.message()};
    default: return {Failure::Kind::system, from.message()};
  }
}

template <class Message, class Variant>
std::string serialize(const Variant& value) {
  Message message;
  std::visit([&](const auto& kind) { put(kind, message); }, value);
  return message.SerializeAsString();
}

/// Damaged bytes give a message of no kind.
template <class Message>
Message parse(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) message.Clear();
  return message;
}

[[noreturn]] void reject() { throw SystemError("a message from another rank cannot be read"); }

}  // namespace

std::string encode(const Order& order) { return serialize<proto::Order>(order); }

std::string encode(const Report& report) { return serialize<proto::Report>(report); }

std::string encode(const GossipUpdate& update) {
  proto::GossipUpdate to;
  to.set_job(update.job);
  to.set_thread(update.thread);
  to.mutable_entries()->Add(update.entries.begin(), update.entries.end());
  to.mutable_marks()->Add(update.marks.begin(), update.marks.end());
  return to.SerializeAsString();
}

GossipUpdate decode_update(std::string_view bytes) {
  // It is kept for its buffers, as a worker reads thousands a second.
  thread_local proto::GossipUpdate from;
  if (!from.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) reject();
  return {from.job(),
          static_cast<int>(from.thread()),
          {from.entries().begin(), from.entries().end()},
          {from.marks().begin(), from.marks().end()}};
}

Order decode_order(std::string_view bytes) {
  const auto order = parse<proto::Order>(bytes);
  switch (order.kind_case()) {
    case proto::Order::kSetup: return get(order.setup());
    case proto::Order::kJob: return get(order.job());
    case proto::Order::kSampleTask: return get(order.sample_task());
    case proto::Order::kBatch: return get(order.batch());
    case proto::Order::kMatchGame: return get(order.match_game());
    case proto::Order::kRetroTask: return get(order.retro_task());
    case proto::Order::kCertificateTask: return get(order.certificate_task());
    case proto::Order::kNewGuide: return get(order.new_guide());
    case proto::Order::kTrainingTask: return get(order.training_task());
    case proto::Order::kCancel: return Cancel{order.cancel().id()};
    case proto::Order::kGossipBatch: return get(order.gossip_batch());
    case proto::Order::kGossipNeighbours: return get(order.gossip_neighbours());
    case proto::Order::kShutdown: return Shutdown{};
    case proto::Order::KIND_NOT_SET: break;
  }
  reject();
}

Report decode_report(std::string_view bytes) {
  const auto report = parse<proto::Report>(bytes);
  switch (report.kind_case()) {
    case proto::Report::kReady: return get(report.ready());
    case proto::Report::kJobResult: return get(report.job_result());
    case proto::Report::kSampleResult: return get(report.sample_result());
    case proto::Report::kBatchResult: return get(report.batch_result());
    case proto::Report::kMatchGameResult: return get(report.match_game_result());
    case proto::Report::kRetroResult: return get(report.retro_result());
    case proto::Report::kPartResult: return get(report.part_result());
    case proto::Report::kTrainingResult: return get(report.training_result());
    case proto::Report::kStopRequest: return StopRequest{};
    case proto::Report::kFailure: return get(report.failure());
    case proto::Report::kHeartbeat: return Heartbeat{report.heartbeat().busy_seconds()};
    case proto::Report::kGossipBatch: return get(report.gossip_batch());
    case proto::Report::KIND_NOT_SET: break;
  }
  reject();
}

}  // namespace firstmove::workers
