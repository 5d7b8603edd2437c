#include "workers/protocol/wire.h"

#include <gtest/gtest.h>

#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

template <class Message>
Message as_order(const Message& message) {
  return std::get<Message>(decode_order(encode(Order{message})));
}

template <class Message>
Message as_report(const Message& message) {
  return std::get<Message>(decode_report(encode(Report{message})));
}

/// Zeros are what protobuf leaves out, and must not read back as "unknown".
std::vector<Fact> facts() {
  return {{.position = {std::string("\0\xff", 2)}, .bounds = {kDraw, kDraw}, .move = Move{0}},
          {.position = {"b"}, .bounds = {.hi = Score{-3}}, .work = Work{1} << 40U, .witness = "w"}};
}

TEST(Wire, OrdersArriveWhole) {
  const workers::Setup setup =
      as_order(workers::Setup{"game", "pn", "avx2", 3, std::size_t{1} << 35U});
  EXPECT_EQ(std::tie(setup.game, setup.engine, setup.isa, setup.threads, setup.memory),
            std::tuple("game", "pn", "avx2", 3, std::size_t{1} << 35U));
  for (const bool guided : {false, true})
    EXPECT_EQ(as_order(workers::Setup{.game = "game", .guided = guided}).guided, guided);

  const Job job = as_order(Job{7, {{"p"}, Score{-2}}, 100, 10, facts(), {{{"q"}, 5}}});
  EXPECT_EQ(std::tie(job.id, job.budget, job.costly), std::tuple(7, 100, 10));
  EXPECT_EQ(job.question, (Question{{"p"}, Score{-2}}));
  EXPECT_EQ(job.known_facts, facts());
  EXPECT_EQ(std::tie(job.leads.at(0).position.bytes, job.leads.at(0).work), std::tuple("q", 5));

  const BatchTask batch = as_order(BatchTask{8, Precision::exact, {{"a"}, {"b"}}, 3, 4});
  EXPECT_EQ(std::tie(batch.id, batch.precision, batch.budget_each, batch.budget),
            std::tuple(8, Precision::exact, 3, 4));
  EXPECT_EQ(batch.positions, (std::vector<Position>{{"a"}, {"b"}}));
  const MatchGame match_game = as_order(MatchGame{6, "j10", {"road", "engine:\xff"}, 0.5, 4});
  EXPECT_EQ(std::tie(match_game.id, match_game.opening, match_game.players[0],
                     match_game.players[1], match_game.move_seconds, match_game.engine_depth),
            std::tuple(6, "j10", "road", "engine:\xff", 0.5, 4));
  EXPECT_EQ(as_order(Cancel{9}).id, 9);
  EXPECT_NO_THROW(as_order(Shutdown{}));
}

TEST(Wire, PartsOfCertificatesArriveWhole) {
  const std::vector<Position> positions{{"a"}, {"\xff"}};
  const auto [id, request] =
      as_order(CertificateTask{3, {{Side::second, false}, positions, facts(), 5, 6}});
  EXPECT_EQ(std::tie(id, request.target, request.claims, request.known_facts, request.room,
                     request.budget),
            std::tuple(3, ProofTarget{Side::second, false}, positions, facts(), 5, 6));
  const Part part = as_report(PartResult{3, {"\xff", 2, positions, 7}}).part;
  EXPECT_EQ(std::tie(part.bytes, part.claims, part.assumptions, part.work),
            std::tuple("\xff", 2, positions, 7));
}

TEST(Wire, SamplesArriveWhole) {
  const SampleResult sample = as_report(SampleResult{2, {{1.5, 3, false}, {1, 4, true}}});
  const auto [breadth, cost, as_expected] = sample.steps.at(0);
  EXPECT_EQ(std::tie(sample.id, breadth, cost, as_expected), std::tuple(2, 1.5, 3, false));
  EXPECT_TRUE(sample.steps.at(1).as_expected);
}

TEST(Wire, GuidesAndHintsArriveWhole) {
  const auto guide = std::make_shared<Guide>(3);
  guide->weights()[2] = -0.5F;
  guide->work = 9;
  const NewGuide order = as_order(NewGuide{4, guide});
  EXPECT_EQ(std::tuple(order.version, order.guide->work, order.guide->weights().back()),
            std::tuple(4, 9, -0.5F));
  EXPECT_EQ(as_report(TrainingResult{5, guide}).guide->weights().size(), 3);
  EXPECT_EQ(as_report(TrainingResult{5}).guide, nullptr);

  const std::vector<Question> questions{{{"\xff"}, Score{-2}}};
  const TrainingTask task = as_order(TrainingTask{1, questions, 2, 3, 4, 5});
  EXPECT_EQ(std::tie(task.id, task.questions, task.version, task.budget, task.seed, task.stream),
            std::tuple(1, questions, 2, 3, 4, 5));
  const Hint hint = as_order(workers::Setup{.game = "g", .hints = {{{"p"}, Move{6}}}}).hints.at(0);
  EXPECT_EQ(std::tie(hint.position.bytes, hint.move), std::tuple("p", Move{6}));
}

TEST(Wire, ReportsArriveWhole) {
  const JobResult result = as_report(JobResult{7, facts(), {{{"q"}, 5}}, 99, {2.5, 4}});
  EXPECT_EQ(std::tie(result.id, result.work, result.left.proof, result.left.disproof),
            std::tuple(7, 99, 2.5, 4));
  EXPECT_EQ(result.facts, facts());

  const MatchGameResult match_game =
      as_report(MatchGameResult{6, Winner::second, "j10", {1.5, 2.5}, "no answer"});
  EXPECT_EQ(std::tie(match_game.id, match_game.winner, match_game.moves, match_game.seconds[0],
                     match_game.seconds[1], match_game.forfeit),
            std::tuple(6, Winner::second, "j10", 1.5, 2.5, "no answer"));
  EXPECT_EQ(result.leads.size(), 1);

  const BatchResult batch = as_report(BatchResult{8, {{facts()[0], 0.25}}});
  EXPECT_EQ(std::tie(batch.id, batch.solved.at(0).fact, batch.solved.at(0).seconds),
            std::tuple(8, facts()[0], 0.25));
  EXPECT_EQ(as_report(Ready{4}).threads, 4);
  EXPECT_THROW(rethrow(as_report(Failure{Failure::Kind::input, "bad"})), InputError);
  EXPECT_THROW(rethrow(as_report(Failure{Failure::Kind::contradiction, "bad"})), Contradiction);
}

TEST(Wire, WhatWorkersTellEachOtherArrivesWhole) {
  const GossipUpdate update = decode_update(encode(GossipUpdate{7, 2, {1, ~0ULL}, {0, ~Mark{0}}}));
  EXPECT_EQ(std::tie(update.job, update.thread, update.entries),
            std::tuple(7, 2, Entries{1, ~0ULL}));
  EXPECT_EQ(update.marks, (std::vector<Mark>{0, ~Mark{0}}));
  const GossipBatch gossip_batch = as_order(GossipBatch{3, {{4, 5, "\xff"}}});
  const GossipBatch::Piece& piece = gossip_batch.pieces.at(0);
  EXPECT_EQ(std::tie(gossip_batch.round, piece.origin, piece.serial, piece.update),
            std::tuple(3, 4, 5, "\xff"));
  EXPECT_EQ(as_order(GossipNeighbours{{0, 9}}).workers, (std::vector{0, 9}));
}

TEST(Wire, DamagedMessagesAreRefused) {
  const std::string bytes = encode(Report{JobResult{7, facts()}});
  EXPECT_THROW(decode_report(bytes.substr(0, bytes.size() - 1)), SystemError);
  EXPECT_THROW(decode_order(""), SystemError);
}

}  // namespace
}  // namespace firstmove::workers
