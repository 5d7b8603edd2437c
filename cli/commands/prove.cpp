#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "analysis/table.h"
#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "cli/inputs/batch_input.h"
#include "jobs/certificate/certification.h"
#include "report/formats/phrases.h"
#include "report/summaries/certificate_report.h"
#include "solver/set_up.h"
#include "storage/files/partial_certificate.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMostBreadth = 10;
constexpr int kMostShares = 4096;

fs::path certificate_file(const Command& command, int share) {
  if (command.out.paths.empty()) throw InputError("a certificate needs a file: give --out FILE");
  const fs::path& file = command.out.paths.front();
  const fs::path top = storage::PartialCertificate::path_for(file);
  if (share > 0 && !fs::exists(top)) {
    throw InputError(fmt::format(
        "a share needs '{}', which the same command without --share writes", top.string()));
  }
  for (const fs::path& path : share > 0
                                  ? std::vector{storage::PartialCertificate::path_for(file, share)}
                                  : std::vector{file, top}) {
    command.files->add_output("--out", path);
    io::check_writable(path);
  }
  if (std::error_code none; fs::exists(file, none) && !fs::is_regular_file(file, none))
    throw InputError(fmt::format("--out '{}' is not a plain file", file.string()));
  return file;
}

std::vector<Line> lines_to_prove(const Game& game, const Line& root, bool all_moves) {
  if (!all_moves || game.finished(root.position)) return {root};
  std::vector<Line> lines;
  for (const Move move : game.legal_moves(root.position))
    lines.push_back({game.play(root.position, move), game.append(root.moves, move)});
  if (lines.size() > kMostStatements) {
    throw InputError(fmt::format("the position has {} moves, and a certificate holds {} at most",
                                 lines.size(), kMostStatements));
  }
  return lines;
}

/// The positions of a table's rows, and those after their moves.
std::vector<Line> lines_of_table(const Game& game, const Line& root, int plies) {
  analysis::Layers layers;
  try {
    layers = analysis::list_positions(game, root, plies, kMostStatements);
  } catch (const InputError&) {
    throw InputError(
        fmt::format("a table of {} plies has more positions than the {} that a certificate holds",
                    plies, kMostStatements));
  }
  std::vector<Line> lines;
  for (std::vector<Line>& layer : layers) std::ranges::move(layer, back_inserter(lines));
  return lines;
}

std::vector<Statement> solve_lines(const Game& game, Oracle& oracle, std::vector<Line> lines,
                                   Precision precision) {
  std::vector<Position> positions(lines.size());
  // A table's last ply comes first, as the others follow from it.
  std::ranges::transform(lines, positions.rbegin(), &Line::position);
  const std::vector<Answer> answers = oracle.answer(positions, precision);
  std::vector<Statement> statements;
  for (const Answer& answer : std::views::reverse(answers)) {
    Line& line = lines[statements.size()];
    const Interval bounds = answer.fact.bounds;
    const Winner winner = bounds.settles(precision) ? winner_of(bounds, game.to_move(line.position))
                                                    : Winner::unknown;
    statements.push_back({std::move(line), winner});
    if (precision == Precision::exact) statements.back().score = bounds.lo;
  }
  return statements;
}

/// A certificate names its position by moves, which the checker plays for itself.
Line with_history(const Game& game, Line line) {
  if (set_up_in(line.moves).empty()) return line;
  if (!game.finished(line.position)) line.moves = game.moves_to(line.position);
  if (set_up_in(line.moves).empty()) return line;
  throw InputError(
      "a certificate is of a position that moves lead to, and none were found to this");
}

struct Prove final : SearchCommand {
  std::size_t part_size = jobs::kLargestPart;
  std::optional<int> plies;
  int breadth = 0;
  int shares = 0;
  int share = 0;

  Prove() : SearchCommand("prove", "Write a certificate of the result, which anyone can check") {
    options.find("--out")->help = "The certificate to write (required)";
    options.find("--format")->help = "Of the report (default: text)";
    position.add(options);
    answer.add_exact(options);
    options.find("--exact")->help = "Prove the score too, from both sides";
    options.flag("--all-moves", "Prove the result of every legal move", answer.all_moves);
    position.add_batch(options);
    options.count("--plies", "N", "Prove a whole table of so many plies", plies, 1, kMostPlies)
        .excludes = {"--all-moves", "--batch"};
    options.count("--part-size", "BYTES",
                  "Begin a new part after so many (default and most: 1048576)", part_size, 1,
                  jobs::kLargestPart);
    options.count("--compact", "N", "Look for a small proof: 1 is quick, and 10 very slow", breadth,
                  1, kMostBreadth);
    options
        .count("--shares", "N", "Write only the top, for so many separate runs", shares, 1,
               kMostShares)
        .excludes = {"--compact"};
    options.count("--share", "I", "Prove only that one of them, from 1", share, 1, kMostShares)
        .needs = {"--shares"};
    add_search();
    options.find("--time-limit")->help = "Stop and keep what is proven";
    writes_own_file = true;
  }

  [[nodiscard]] std::string own_words() const override {
    return (plies ? fmt::format(" --plies {}", *plies) : "") +
           (breadth > 0 ? fmt::format(" --compact {}", breadth) : "");
  }

  void check(const Game& game) const override {
    if (game.certifier() == nullptr)
      throw InputError(fmt::format("{} has no certificates", game.title()));
    if (breadth > 0 && !game.certifier()->plans())
      throw InputError(fmt::format("--compact is only for Connect Four, not {}", game.title()));
    if (share > shares)
      refuse_usage(fmt::format("--share must be from 1 to the {} of --shares", shares));
  }

  [[nodiscard]] NamedInput own_input() const override {
    return position.batch ? NamedInput({"batch", *position.batch}) : std::nullopt;
  }

  /// Each line once, in the order of the file.
  [[nodiscard]] std::vector<Line> lines_of_batch(const Game& game, const std::string& path) const {
    std::vector<Line> lines;
    std::unordered_set<std::string> seen;
    bool names_moves = false;
    const auto add = [&](input::PositionRow row) {
      names_moves = names_moves || !row.others.cell("move").empty();
      for (Line& line :
           lines_to_prove(game, with_history(game, std::move(row.line)), answer.all_moves)) {
        if (seen.insert(line.moves).second) lines.push_back(std::move(line));
      }
      if (lines.size() > kMostStatements) {
        throw InputError(
            fmt::format("'{}' asks for more than the {} statements that a certificate holds", path,
                        kMostStatements));
      }
    };
    for_each_good_row(game, path, position.notation, files.get(), add, position.input);
    if (names_moves && !answer.all_moves)
      remark("the column `move` is not read; --all-moves proves the result of each move");
    return lines;
  }

  [[nodiscard]] std::vector<Line> lines_from(const Game& game, const Line& root) const {
    if (position.batch) return lines_of_batch(game, *position.batch);
    return plies ? lines_of_table(game, root, *plies)
                 : lines_to_prove(game, root, answer.all_moves);
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    // A certificate is whole or nothing, so even for a batch the limit is for the whole run.
    if (position.batch && search.time_limit) stop_after(*search.time_limit);
    const auto game = make_game(position.game);
    check(*game);
    const Line root = with_history(*game, root_in(*game));
    std::vector<Line> lines = lines_from(*game, root);
    const fs::path file = certificate_file(*this, share);
    const fs::path partial = storage::PartialCertificate::path_for(file, share);
    const Output output(
        {.format = out.format, .job_output = out.job_output, .job_copies = out.job_copies}, *files,
        pictures());

    Solving solving(*game, *this, pool);
    std::vector<Statement> statements;
    Work searched = 0;
    const Line first = position.batch ? lines.front() : root;
    const bool with_moves = !position.batch && (answer.all_moves || plies);
    const jobs::Certified done = solving.search_from(first, with_moves, [&](Oracle& oracle) {
      statements = solve_lines(*game, oracle, std::move(lines),
                               game->traits().scores ? answer.precision : Precision::value);
      searched = solving.progress().nodes;
      if (std::ranges::count(statements, Winner::unknown, &Statement::winner) > 0)
        return jobs::Certified{};
      const auto show = [&](const jobs::Certified& so_far) {
        solving.show("certificate", {.asked = so_far.claims,
                                     .answered = so_far.claimed,
                                     .nodes = searched + so_far.nodes,
                                     .facts = solving.progress().facts,
                                     .training = solving.progress().training});
      };
      return jobs::certify(*game, solving.database(), pool,
                           {file, statements, part_size, breadth, shares, share, stop, show});
    });
    solving.finish();
    if (!done.done) {
      if (done.claims == 0) {
        solving.explain_stop();
      } else {
        remark(fmt::format(
            "stopped {} with {} of the certificate done; the same command goes on from '{}'",
            cause_of(stop), report::counted(done.parts, "part"), partial.string()));
      }
      return ExitCode::unknown;
    }
    if (shares > 0) {
      output.write(report::Sheet{
          {"file", "parts", "bytes"},
          {{partial.string(), std::uint64_t{done.parts}, std::uint64_t{fs::file_size(partial)}}}});
      return ExitCode::done;
    }
    if (done.resumed > 0 && !search.quiet)
      remark(fmt::format("an earlier run wrote {}", report::counted(done.resumed, "part")));
    const report::WrittenCertificate written{file.string(),     done.bytes,
                                             done.parts,        searched + done.nodes,
                                             solving.seconds(), store.trust_imports};
    output.write([&](report::Style style) {
      return report::write_certificate_report(*game, statements, written, style.format);
    });
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> prove_command() { return std::make_unique<Prove>(); }

}  // namespace firstmove::cli
