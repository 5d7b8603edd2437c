#include "report/summaries/result_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "report/boards/grid.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

/// A store may have thousands of runs. The JSON lists them all.
constexpr std::size_t kMostEfforts = 50;

Effort total_of(const std::vector<Effort>& efforts) {
  Effort total;
  for (const Effort& effort : efforts) {
    total.runs += effort.runs;
    total.nodes += effort.nodes;
    total.core_hours += effort.core_hours;
    total.rechecked += effort.rechecked;
  }
  return total;
}

std::vector<std::string> commands_of(const ResultReport& result) {
  std::vector<std::string> commands;
  for (const Effort& effort : result.efforts) {
    if (effort.command != result.command && std::ranges::count(commands, effort.command) == 0)
      commands.push_back(effort.command);
  }
  commands.push_back(result.command);
  return commands;
}

std::string basis_in_words(Basis basis) {
  switch (basis) {
    case Basis::rules: return "The winner follows from the rules, with no search.";
    case Basis::certificate: return "The store notes that a certificate of the winner was checked.";
    case Basis::table: return "The winner comes from a retrograde analysis.";
    case Basis::book: return "The winner comes from a book, which this report does not check.";
    case Basis::import: return "The winner rests on imported facts, which were not proven here.";
    case Basis::search: return "A search found the winner.";
    case Basis::untold: break;
  }
  return "";
}

std::string scope_in_words(const CheckedCertificate& certificate, std::size_t moves) {
  std::vector<std::string> parts;
  if (certificate.winner) parts.emplace_back(certificate.score ? "the score" : "the winner");
  if (certificate.moves > 0) {
    parts.push_back(
        fmt::format("the winner after {} of {}", certificate.moves, counted(moves, "move")));
  }
  return parts.empty() ? "only other positions" : fmt::format("{}", fmt::join(parts, ", and "));
}

class Page {
 public:
  Page(const Game& game, const ResultReport& result, Format format)
      : game_(game), result_(result), claim_(result.table.rows.front().verdict), format_(format) {
    claim_.imported = result.table.imported;
    claim_.nodes = result.table.nodes;
    claim_.seconds = result.table.seconds;
    // The store may know more than was asked.
    if (!scores_) claim_.score.reset();
  }

  std::string write() {
    const std::string title = heading(game_, claim_.line);
    if (format_ != Format::html) document_.title(title);
    add_claim();
    add_rules();
    add_moves();
    add_checks();
    add_cost();
    add_commands();
    return format_ == Format::html ? page(title, claim_.imported, document_.take(), kStyle)
                                   : document_.take();
  }

  [[nodiscard]] std::string json() const {
    const Effort total = total_of(result_.efforts);
    std::string out = "{";
    put_json_fields(out, game_, claim_, true);
    Json more{{"rules", game_.rules_text()},
              {"build", result_.build},
              {"core_hours", rounded(total.core_hours, 6)},
              {"runs", Json::array()},
              {"certificates", Json::array()},
              {"commands", commands_of(result_)}};
    for (const Effort& effort : result_.efforts) {
      more["runs"].push_back({{"command", effort.command},
                              {"build", effort.build},
                              {"hardware", effort.hardware},
                              {"started", effort.started},
                              {"runs", effort.runs},
                              {"nodes", effort.nodes},
                              {"core_hours", rounded(effort.core_hours, 6)},
                              {"rechecked", effort.rechecked}});
    }
    for (const CheckedCertificate& each : result_.certificates) {
      more["certificates"].push_back({{"file", each.file},
                                      {"bytes", each.bytes},
                                      {"sha256", each.sha256},
                                      {"statements", each.statements},
                                      {"proves_winner", each.winner},
                                      {"proves_score", each.score},
                                      {"proves_moves", each.moves}});
    }
    put_json_fields(out += ',', more);
    return out + "}\n";
  }

 private:
  static constexpr std::string_view kStyle =
      "body { max-width: 60em; } td, pre { overflow-wrap: anywhere; white-space: pre-wrap; }\n";

  void say(std::string_view text) {
    if (!text.empty()) document_.paragraph(text).blank_line();
  }

  void add_claim() {
    document_.section("The claim");
    say(heading_with_turn(game_, claim_) + " " + result_in_words(game_, claim_));
    say(bounds_in_words(game_, claim_));
  }

  void add_rules() {
    document_.section("The rules");
    const std::string rules = game_.rules_text();
    if (rules.find('\n') == std::string::npos) {
      say(rules);
    } else {
      document_.preformatted(rules.ends_with('\n') ? rules : rules + '\n').blank_line();
    }
  }

  void add_moves() {
    if (claim_.results.empty()) return;
    document_.section("The result of each move");
    const std::array<const analysis::Verdict*, 1> rows{&claim_};
    if (format_ == Format::html) {
      document_.html(html_of(maps_figure(game_, rows, scores_)));
    } else {
      add_results(document_, game_, rows, scores_);
      document_.blank_line();
    }
    if (claim_.main_line.empty()) return;
    document_.section("The main line");
    say(main_line_text(game_, claim_));
    say(scores_ ? "Every move keeps the score."
                : "Every move keeps the result. The game could be won sooner or lost later.");
  }

  void add_checks() {
    document_.section("What was checked");
    say(basis_in_words(claim_.basis));
    if (const std::uint64_t rechecked = total_of(result_.efforts).rechecked; rechecked > 0) {
      say(
          fmt::format("In the store's runs of this game, of any position, the other engine "
                      "solved {} again and agreed.",
                      counted(rechecked, "result")));
    }
    if (result_.certificates.empty()) {
      say("No certificate was checked for this report.");
      return;
    }
    say("The checker, which shares no code with the solver, has accepted these certificates. It "
        "has checked only what they prove.");
    for (const CheckedCertificate& each : result_.certificates) {
      say(fmt::format("'{}' has {} and {}. It proves {}.", each.file, counted(each.bytes, "byte"),
                      counted(each.statements, "statement"),
                      scope_in_words(each, claim_.results.size())));
      document_.preformatted("SHA-256 " + each.sha256 + '\n').blank_line();
    }
  }

  void add_cost() {
    document_.section("The cost");
    const Effort total = total_of(result_.efforts);
    if (total.runs == 0) {
      say("No store has a record of the runs.");
    } else {
      say(fmt::format("The store has {} of this game, with {} and {:.3g} core-hours in all.",
                      counted(total.runs, "run"), counted(total.nodes, "node"), total.core_hours));
      Sheet sheet{{"started", "runs", "core-hours", "build", "hardware", "command"}};
      for (const Effort& each : result_.efforts) {
        if (sheet.rows.size() == kMostEfforts) break;
        sheet.rows.push_back({each.started, each.runs, fmt::format("{:.3g}", each.core_hours),
                              each.build, each.hardware, each.command});
      }
      document_.table(sheet).blank_line();
      if (result_.efforts.size() > kMostEfforts)
        say(fmt::format("Only the first {} rows are shown. The JSON has all.", kMostEfforts));
    }
    say(fmt::format("This report was made by firstmove {}.", result_.build));
  }

  void add_commands() {
    document_.section("To repeat it");
    std::vector<std::string> commands = commands_of(result_);
    if (commands.size() > kMostEfforts)
      commands.erase(commands.begin() + kMostEfforts, commands.end() - 1);
    std::string lines;
    for (const std::string& command : commands) lines += printable(command) + '\n';
    document_.preformatted(lines);
  }

  const Game& game_;
  const ResultReport& result_;
  analysis::Verdict claim_;
  Format format_;
  bool scores_ = result_.table.precision == Precision::exact && game_.traits().scores;
  /// A page has its warning above its title.
  Document document_{{format_}, result_.table.imported&& format_ != Format::html};
};

}  // namespace

std::string write_result_report(const Game& game, const ResultReport& result, Format format) {
  Page page(game, result, format);
  return format == Format::json ? page.json() : page.write();
}

}  // namespace firstmove::report
