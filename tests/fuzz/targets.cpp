#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <array>
#include <map>
#include <memory>
#include <stdexcept>

#include "analysis/steps.h"
#include "checker/verify.h"
#include "cli/frame/batch_input.h"
#include "cli/frame/job_file.h"
#include "cli/protocols/connect_more.h"
#include "cli/protocols/htp.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "input/rule_file/rule_file.h"
#include "input/text/text.h"
#include "report/views/fact_rows.h"
#include "service/http/http.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::testing {
namespace {

void require(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

const Game& game_named(const std::string& name) {
  static std::map<std::string, std::unique_ptr<Game>> games;
  std::unique_ptr<Game>& game = games[name];
  if (!game) game = make_game(name);
  return *game;
}

/// The first byte picks it, and is dropped.
const Game& take_game(std::string_view& bytes) {
  constexpr std::array kNames{"connect4", "connect4:10x4", "hex:5",
                              "hex:11x9", "connect6",      "connect:4x4:k=3:p=2",
                              "hex:2",    "connect6:7x6",  "loa:5"};
  const std::size_t pick = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(bytes.empty() ? 0 : 1);
  return game_named(kNames.at(pick % kNames.size()));
}

/// A file in memory.
class File {
 public:
  explicit File(std::string_view bytes) {
    require(std::cmp_equal(write(file_, bytes.data(), bytes.size()), bytes.size()), "cannot write");
  }
  ~File() { close(file_); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_); }

 private:
  int file_ = memfd_create("input", 0);
};

/// What any reader accepts must read back the same from its plain notation.
void check_line(const Game& game, const Line& line) {
  try {
    const Line again = game.parse(line.moves, {});
    require(again.position == line.position && again.moves == line.moves, "it reads back changed");
  } catch (const InputError& error) {
    require(false, error.what());
  }
  require(!game.draw(line.position).empty(), "it cannot be drawn");
}

void record(std::string_view bytes) {
  std::ignore = input::is_record(bytes);
  for (const input::Record& each : input::read_each_record(bytes, nullptr)) {
    if (!each.error.empty()) continue;
    const auto game = make_game(each.game);
    check_line(*game, game->parse(each.moves, {}));
  }
}

void board(std::string_view bytes) {
  const Game& game = take_game(bytes);
  for (const auto side : {std::optional<Side>(), {Side::first}, {Side::second}}) {
    if (const auto line = input::read_board(game, bytes, side)) check_line(game, *line);
  }
}

/// A game's name, and on the next line its moves.
void position(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  const auto game = make_game(bytes.substr(0, end));
  check_line(*game, game->parse(bytes.substr(end), {.zero_based = bytes.ends_with(' ')}));
}

void pairing(std::string_view bytes) {
  const Game& game = game_named("hex:5x4");
  std::ignore = game.explainer()->check_pairing(game.start(), bytes, {});
}

void batch(std::string_view bytes) {
  const Game& game = take_game(bytes);
  for (const cli::BatchItem& item : cli::read_lines(game, File(bytes).path(), {})) {
    if (!item.error) check_line(game, item.line);
  }
}

void import(std::string_view bytes) {
  const Game& game = take_game(bytes);
  input::RowReader reader;
  for (const std::string_view line : input::split(bytes, '\n')) {
    const auto row = reader.read(line);
    if (!row) continue;
    const report::Claim claim = report::claim_in(game, *row, {});
    check_line(game, claim.line);
    require(!claim.fact.bounds.empty(), "it claims the impossible");
  }
  reader.finish();
}

void job(std::string_view bytes) {
  const File file(bytes);
  cli::Options options;
  options.job = file.path();
  require(!cli::read_job_file(options).tasks.empty(), "it has no task");
}

class Ignorant final : public cli::EngineBackend {
 public:
  analysis::Verdict judge(const Game& game, const Request& request) override {
    check_line(game, request.line);
    return analysis::make_verdict(game, request.line, {.position = request.line.position});
  }
};

void htp(std::string_view bytes) {
  // Making a game takes longer than most inputs do, so it is kept unless its size may have changed.
  static Ignorant backend;
  static std::unique_ptr<cli::Protocol> protocol;
  static bool resized = true;
  if (resized) protocol = cli::make_htp("hex:5", backend, {}, "1");
  resized = input::in_lower_case(bytes).find("boardsize") != std::string::npos;
  protocol->reply("clear_board");
  for (const std::string_view line : input::split(bytes, '\n')) {
    const std::string reply = protocol->reply(line);
    require(reply.empty() || reply.find("\n\n") == reply.size() - 2, "a reply ends twice or never");
  }
}

void connect_more(std::string_view bytes) {
  Ignorant backend;
  const auto protocol = cli::make_connect_more(game_named("connect6:9x8"), backend, 1e-4);
  for (const std::string_view line : input::split(bytes, '\n')) {
    const std::string reply = protocol->reply(line);
    require(reply.empty() || reply.ends_with('\n'), "a reply does not end");
  }
}

/// A whole file, or else its blocks unpacked, each after its length in two bytes.
void certificate(std::string_view bytes) {
  std::string file = "firstmove certificate 1\n";
  if (bytes.starts_with("first")) file = std::exchange(bytes, "");
  while (bytes.size() >= 2) {
    const std::string_view block = bytes.substr(
        2, static_cast<unsigned char>(bytes[0]) + (256U * static_cast<unsigned char>(bytes[1])));
    bytes.remove_prefix(2 + block.size());
    std::string frame(ZSTD_compressBound(block.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), block.data(), block.size(), 1));
    for (const unsigned shift : {0, 8, 16, 24}) file += static_cast<char>(frame.size() >> shift);
    file += frame;
  }
  const checker::Verdict verdict = checker::verify(File(file).path(), 1);
  require(verdict.rejection.has_value() == verdict.statements.empty(), "it is half accepted");
}

/// A rule file, whose game is then played to its end.
void rules(std::string_view bytes) {
  const std::string definition = input::read_rules(bytes);
  std::unique_ptr<Game> game;
  try {
    game = make_game(definition);
  } catch (const InputError& error) {
    require(false, error.what());
  }
  require(game->definition() == definition, "its definition reads back changed");
  Line line{game->start(), ""};
  require(!game->finished(line.position), "it is over at the start");
  while (!game->finished(line.position))
    line = analysis::after(*game, line, game->stubborn_move(line.position));
  check_line(*game, line);
}

/// All that a client sends on one connection.
void api(std::string_view bytes) {
  static service::Service service({.seconds = 0, .rate_limit = 0});
  service::Http http(service);
  for (bool last = false; !last;) {
    const service::Exchange exchange = http.exchange(bytes, {});
    require(!exchange.reply.starts_with("HTTP/1.1 500"), "it is a fault of the server");
    last = exchange.last || exchange.used == 0;
    bytes.remove_prefix(std::min(exchange.used, bytes.size()));
  }
}

}  // namespace

void fuzz(std::string_view name, std::string_view bytes) {
  static const std::map<std::string_view, void (*)(std::string_view)> kTargets{
      {"api", api},
      {"batch", batch},
      {"board", board},
      {"certificate", certificate},
      {"connect_more", connect_more},
      {"htp", htp},
      {"import", import},
      {"job", job},
      {"pairing", pairing},
      {"position", position},
      {"record", record},
      {"rules", rules}};
  const auto target = kTargets.at(name);
  try {
    target(bytes);
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gives no cause");
  } catch (const Contradiction&) {
    require(name == "import", "a parser found a contradiction");
  }
}

}  // namespace firstmove::testing
