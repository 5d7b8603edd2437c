#include <deque>

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/guide_input.h"
#include "cli/protocols/protocol.h"
#include "input/text/line_reader.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "jobs/proof/stream.h"
#include "solver/set_up.h"

namespace firstmove::cli {
namespace {

constexpr std::chrono::milliseconds kPatience{10};

/// Reads commands, and keeps the workers and their tables from one question to the next.
class EngineLoop final : public EngineBackend {
 public:
  EngineLoop(SearchCommand& command, jobs::WorkerPool& pool) : command_(command), pool_(pool) {}

  /// Returns nothing at the end of the input, or after a stop signal.
  std::optional<std::string> next_line() {
    while (waiting_.empty() && !reader_.ended() && !command_.stop.requested()) {
      if (const auto line = reader_.next(kPatience)) waiting_.emplace_back(*line);
      // The other ranks' messages must be read while we wait.
      if (solving_)
        solving_->search([](jobs::Session& session) { jobs::Stream(session, {}).work({}); });
    }
    if (waiting_.empty() || command_.stop.requested()) return std::nullopt;
    std::string line = std::move(waiting_.front());
    waiting_.pop_front();
    return line;
  }

  analysis::Verdict judge(const Game& game, const Request& request) override {
    turn_to(game);
    return solving_->search([&](jobs::Session& session) { return solve(game, request, session); });
  }

  std::string read_file(const std::string& path) override {
    // Standard input holds the commands, and a pipe could keep them waiting.
    if (std::error_code none; path == "-" || !std::filesystem::is_regular_file(path, none))
      throw InputError(fmt::format("there is no file '{}'", input::excerpt(path)));
    return io::read_file(path, command_.files.get());
  }

  void finish() {
    if (solving_) solving_->finish();
    solving_.reset();
  }

 private:
  analysis::Verdict solve(const Game& game, const Request& request, jobs::Session& session) {
    jobs::StreamOptions stream_options{.keep_all = true};
    if (request.seconds) stream_options.time_limit = jobs::duration_of(*request.seconds);
    jobs::Stream stream(session, stream_options);
    const auto asked = positions_to_ask(game, request.line.position, request.all_moves);
    for (const Position& each : asked) stream.push(each, true);
    while (stream.ready() < asked.size()) {
      if (interrupted()) stream.end_time();
      stream.work(kPatience);
    }
    std::vector<Fact> facts;
    while (!stream.empty()) facts.push_back(stream.pop().fact);
    stream.close();
    return verdict_from(game, session, request.line, facts, request.all_moves);
  }

  void turn_to(const Game& game) {
    if (solving_ && game_->name() == game.name()) return;
    finish();
    command_.position.game = game.definition();
    game_ = make_game(command_.position.game);
    solving_ = std::make_unique<Solving>(*game_, command_, pool_);
  }

  /// Looks ahead for an interrupt, and queues the other lines.
  bool interrupted() {
    constexpr std::size_t kMostWaiting = 1000;
    while (waiting_.size() < kMostWaiting) {
      const auto line = reader_.next({});
      if (!line) break;
      if (input::trimmed(*line) == "# interrupt") return true;
      waiting_.emplace_back(*line);
    }
    return false;
  }

  SearchCommand& command_;
  jobs::WorkerPool& pool_;
  input::LineReader reader_{"-", nullptr};
  std::deque<std::string> waiting_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Solving> solving_;
};

struct Engine final : SearchCommand {
  std::optional<double> seconds;

  Engine() : SearchCommand("engine", "Play and solve for HexGui or ConnectMore", kNoFormats) {
    options.text("GAME", "", "hex or hex:7 for HTP, connect6 for ConnectMore", position.game)
        .required = true;
    store.add_choice(options);
    book.shipped = true;
    book.add(options);
    search.add_engine(options);
    guide.add(options);
    options.seconds("--time-limit",
                    "For each command (default for a move: 10 in Hex, 1 in Connect6)", seconds);
    search.quiet = true;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    // HexGui says the size itself.
    const auto game = make_game(position.game == "hex" ? "hex:11" : position.game);
    const bool hex = empty_board(*game).grid == Diagram::Grid::hexagons;
    if (!hex && game->player_factory() == nullptr) {
      throw InputError(
          fmt::format("there are engine protocols for Hex and Connect6, not {}", game->title()));
    }
    // So that a bad guide is refused now, and not at the first search.
    if (position.game != "hex") {
      read_given_guide(*game, guide, files.get());
    } else if (guide.file) {
      read_any_guide(*guide.file, files.get());
    }
    EngineLoop loop(*this, pool);
    const auto protocol =
        hex ? make_htp(game->name(), loop, seconds) : make_connect_more(*game, loop, seconds);
    const Output output = open_output();
    while (!protocol->ended()) {
      const std::optional<std::string> line = loop.next_line();
      if (!line) break;
      output.write(protocol->reply(*line));
    }
    loop.finish();
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> engine_command() { return std::make_unique<Engine>(); }

}  // namespace firstmove::cli
