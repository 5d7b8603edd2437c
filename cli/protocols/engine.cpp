#include <deque>

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/guide_input.h"
#include "cli/protocols/protocol.h"
#include "input/text/line_reader.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "jobs/proof/stream.h"
#include "storage/books/book.h"
#include "storage/books/books.h"

namespace firstmove::cli {
namespace {

constexpr std::chrono::milliseconds kPatience{10};

/// Reads commands, and keeps the workers and their tables from one question to the next.
class EngineLoop final : public EngineBackend {
 public:
  EngineLoop(SearchCommand& command, jobs::WorkerPool& pool, double error_rate)
      : command_(command), pool_(pool), error_rate_(error_rate), random_(command.guide.seed) {}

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
    return solving_->search([&](jobs::Session& session) {
      CommandOracle oracle(*this, session, request.seconds);
      std::vector<Fact> facts;
      for (Answer& answer : oracle.answer(
               positions_to_ask(game, request.line.position, request.all_moves), request.precision))
        facts.push_back(std::move(answer.fact));
      return verdict_from(game, session, request.line, facts, request.all_moves);
    });
  }

  Choice choose(const Game& game, const Position& position, double seconds) override {
    turn_to(game);
    return solving_->search([&](jobs::Session& session) {
      CommandOracle oracle(*this, session, seconds);
      return choose_move(game, oracle, position, error_rate_, random_);
    });
  }

  [[nodiscard]] bool errs() const override { return error_rate_ > 0; }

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
  /// Answers the questions of one command, which share its time.
  class CommandOracle final : public Oracle {
   public:
    CommandOracle(EngineLoop& loop, jobs::Session& session, std::optional<double> seconds)
        : loop_(loop), session_(session) {
      if (seconds) deadline_ = jobs::Clock::now() + jobs::duration_of(*seconds);
    }

    std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override {
      std::vector<Answer> answers;
      if (deadline_ && std::exchange(asked_, true) && jobs::Clock::now() >= *deadline_) {
        for (const Position& each : positions) answers.push_back({session_.known(each)});
        return answers;
      }
      jobs::StreamOptions stream_options{.precision = precision, .keep_all = true};
      if (deadline_)
        stream_options.time_limit =
            std::max(jobs::Clock::duration{}, *deadline_ - jobs::Clock::now());
      jobs::Stream stream(session_, stream_options);
      for (const Position& each : positions) stream.push(each, true);
      while (stream.ready() < positions.size()) {
        if (loop_.interrupted()) {
          stream.end_time();
          deadline_ = jobs::Clock::now();
          asked_ = true;
        }
        stream.work(kPatience);
      }
      while (!stream.empty()) answers.push_back(stream.pop());
      stream.close();
      return answers;
    }

   private:
    EngineLoop& loop_;
    jobs::Session& session_;
    std::optional<jobs::Clock::time_point> deadline_;
    /// The first question gets a short try, even with no time.
    bool asked_ = false;
  };

  void turn_to(const Game& game) {
    if (solving_ && game_->name() == game.name()) return;
    finish();
    command_.position.game = game.definition();
    game_ = make_game(command_.position.game);
    // A GUI may change the size of the board, so the books of other sizes are no fault.
    std::erase_if(command_.book.files = book_files_, [&](const std::string& file) {
      return storage::Book(file).game() != game.name();
    });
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
  std::vector<std::string> book_files_ = command_.book.files;
  double error_rate_;
  std::mt19937_64 random_;
  input::LineReader reader_{"-", nullptr};
  std::deque<std::string> waiting_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Solving> solving_;
};

struct Engine final : SearchCommand {
  std::optional<double> seconds;
  double error_rate = 0;
  bool gtp = false;

  Engine() : SearchCommand("engine", "Play and solve for a GUI or a referee", kNoFormats) {
    options
        .text("GAME", "", "hex or hex:7 for HTP, connect6 for ConnectMore,\nany other game for GTP",
              position.game)
        .required = true;
    options.flag("--gtp", "Speak GTP in Hex and Connect6 too", gtp);
    options.add(
        {"--error-rate", "SHARE", "Make a mistake at this rate, as 0.1 or 10%",
         [this](const std::string& word) { error_rate = parse_share("--error-rate", word); }});
    store.add_choice(options);
    book.shipped = true;
    book.add(options);
    search.add_engine(options);
    guide.add(options);
    options.find("--seed")->help = "For its choices and the guide's training (default: 1)";
    options.seconds("--time-limit",
                    "For each command (default for a move: 10, or 1 for ConnectMore)", seconds);
    search.quiet = true;
  }

  [[nodiscard]] std::unique_ptr<Protocol> protocol_for(const Game& game, EngineLoop& loop) const {
    if (!gtp && game.name().starts_with("hex:")) return make_htp(game.name(), loop, seconds);
    if (!gtp && game.player_factory() != nullptr) return make_connect_more(game, loop, seconds);
    return make_gtp(game, loop, seconds);
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    // HexGui says the size itself.
    const auto game = make_game(position.game == "hex" ? "hex:11" : position.game);
    // So that a bad book is refused now.
    for (const std::string& file : book.files)
      storage::Books().add(file, position.game == "hex" ? "" : game->name(), files.get());
    // So that a bad guide is refused now, and not at the first search.
    if (position.game != "hex") {
      read_given_guide(*game, guide, files.get());
    } else if (guide.file) {
      read_any_guide(*guide.file, files.get());
    }
    EngineLoop loop(*this, pool, error_rate);
    const auto protocol = protocol_for(*game, loop);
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
