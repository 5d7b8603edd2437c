// A joseki tree as SGF: the moves to its root, and then a variation for each choice.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "analysis/steps.h"
#include "report/formats/phrases.h"
#include "report/formats/sgf.h"
#include "report/views/chart.h"
#include "report/views/joseki_output.h"

namespace firstmove::report {
namespace {

std::string comment(std::string_view text) { return sgf_property("C", text); }

class Writer {
 public:
  Writer(const Game& game, const analysis::Joseki& tree)
      : game_(game), tree_(tree), chart_(game, tree) {}

  std::string write() {
    const std::vector<Line> steps = analysis::steps_of(game_, tree_.root().line);
    out_ = sgf_root(game_, steps.front().position, tree_.imported);
    for (std::size_t step = 1; step < steps.size(); ++step) {
      out_ += sgf_move(game_, steps[step - 1].position, steps[step].position);
    }
    out_ += comment(fmt::format("{}\n{}", fmt::join(chart_.introduction(), "\n"),
                                fmt::join(chart_.findings(), "\n")));
    put_children(tree_.root());
    return out_ + ")\n";
  }

 private:
  void put_children(const analysis::JosekiNode& parent) {
    const bool variations = parent.children.size() > 1;
    for (const std::size_t child : parent.children) {
      const analysis::JosekiNode& node = tree_.nodes[child];
      if (variations) out_ += "\n(";
      out_ += sgf_move(game_, parent.line.position, node.line.position);
      std::string words = chart_.move(child, true);
      if (parent.forced) words += " The only move.";
      if (node.children.empty()) {
        const std::string ending = chart_.ending(node);
        words += fmt::format("\nLine {}{}{}.", node.first_line, ending.empty() ? "" : ": ", ending);
      }
      out_ += (parent.forced ? "TE[1]" : "") + comment(words);
      put_children(node);
      if (variations) out_ += ')';
    }
  }

  const Game& game_;
  const analysis::Joseki& tree_;
  Chart chart_;
  std::string out_;
};

}  // namespace

std::string joseki_sgf(const Game& game, const analysis::Joseki& tree) {
  return Writer(game, tree).write();
}

}  // namespace firstmove::report
