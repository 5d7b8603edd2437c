// What the views say of results that are partial, or that rest on imports.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "analysis/steps.h"
#include "report/summaries/certificate_report.h"
#include "report/summaries/retro_report.h"
#include "report/views/annotation_output.h"
#include "report/views/batch_writer.h"
#include "report/views/explanation_output.h"
#include "report/views/joseki_output.h"
#include "report/views/table_output.h"
#include "report/views/verdict_output.h"
#include "solver/registry.h"

namespace firstmove::report {
namespace {

using Format::csv, Format::dot, Format::html, Format::json, Format::md, Format::sgf, Format::text;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

class Views : public ::testing::Test {
 protected:
  /// Nothing is known of any of its moves.
  [[nodiscard]] analysis::Annotation annotation_of(std::string_view moves) const {
    analysis::Annotation annotation;
    for (const Line& step : analysis::steps_of(*game, game->parse(moves, {})))
      annotation.positions.push_back({.line = step, .to_move = game->to_move(step.position)});
    annotation.remarks.resize(annotation.positions.size() - 1);
    return annotation;
  }

  std::shared_ptr<const Game> game = make_game("connect4:5x4");
  analysis::Verdict verdict{.line = game->parse("33", {})};
  Move third = game->legal_moves(verdict.line.position).at(2);
};

TEST_F(Views, AnUnknownVerdictShowsItsProvenBounds) {
  const auto as = [&](Format format) { return write_verdict(*game, verdict, {format}, {}); };
  EXPECT_THAT(as(text), Not(HasSubstr("Proven")));
  EXPECT_THAT(as(json), Not(HasSubstr("\"lo\"")));
  verdict.bounds = {kDraw, Score{4}};
  verdict.holding = third;
  EXPECT_THAT(as(text), HasSubstr("at least a draw for the first player, by 3."));
  EXPECT_THAT(as(json), HasSubstr(R"("unknown","lo":0,"hi":4,"holding":"3")"));
  EXPECT_THAT(as(csv), HasSubstr(",lo,hi,holding\n"));
  EXPECT_THAT(as(csv), EndsWith(",0,4,3\n"));
  std::string rows;
  BatchWriter(csv, {.results = true, .imports = true})
      .put_verdict(rows, *game, {7, {}}, verdict, status_of(*game, verdict, false, true));
  EXPECT_THAT(rows, EndsWith(",7,,0,4,3,partial,0\n"));
  verdict.bounds = {Score{-2}, kDraw};
  EXPECT_THAT(as(md), HasSubstr("at least a draw for the second player."));
  verdict.bounds = {Score{-2}, Score{1}};
  EXPECT_THAT(as(text), HasSubstr("a score from -2 to +1"));
}

TEST_F(Views, APictureNamesMovesAsItsBoardDoes) {
  verdict.results = {{third, Winner::draw}};
  const std::string picture = write_verdict(*game, verdict, {Format::svg}, {.results = true});
  EXPECT_THAT(picture, HasSubstr("connect4:5x4 after C1 c2:"));
  EXPECT_THAT(picture, HasSubstr("C3."));
}

TEST_F(Views, AnAnnotationCountsTheMovesThatItCouldNotJudge) {
  analysis::Annotation annotation = annotation_of("334");
  const auto as = [&](Format format) {
    std::string out = write_annotation(*game, annotation, {format}, {}, true);
    std::ranges::replace(out, '\n', ' ');
    return out;
  };
  for (const Format format : {text, md, sgf}) {
    EXPECT_THAT(as(format), HasSubstr("3 of 3 moves could not be judged."));
    EXPECT_THAT(as(format), Not(HasSubstr("0 mistakes")));
  }
  annotation.remarks[2] = {.mistake = true, .settled = true};
  EXPECT_EQ(nlohmann::json::parse(as(json))["unjudged"], 2);
  EXPECT_THAT(as(text), HasSubstr("2 of 3 moves could not be judged. The first player made 1 "));
  annotation.remarks[0].settled = annotation.remarks[1].settled = true;
  EXPECT_THAT(as(text), Not(HasSubstr("judged")));
}

TEST_F(Views, SgfKeepsTheWordsOfAResultInTheGamesComment) {
  analysis::Annotation annotation = annotation_of("3");
  annotation.caption.result = "adjourned]";
  EXPECT_THAT(write_annotation(*game, annotation, {sgf}, {}, true),
              HasSubstr("RE[?]GC[Result: adjourned\\]]"));
}

TEST_F(Views, EveryWriterMarksImportsOnceInEveryFormat) {
  using Write = std::function<std::string(Format)>;
  for (const bool imported : {false, true}) {
    const auto check = [&](const std::vector<Format>& formats, const Write& write) {
      for (const Format format : formats) {
        const std::string out = write(format);
        EXPECT_EQ(out.find("imported") != std::string::npos, imported) << out;
        EXPECT_EQ(out.find("imported"), out.rfind("imported")) << out;
        if (format == json) {
          EXPECT_EQ(nlohmann::json::parse(out).value("imported", false), imported);
        } else if (format == csv && imported) {
          EXPECT_THAT(out, HasSubstr(",true"));
        }
      }
    };
    const std::vector all{text, json, csv, md, Format::svg, html};
    verdict.results = {{third, Winner::draw}};
    const analysis::ResultTable table{.rows = {{verdict}}, .imported = imported};
    check(all, [&](Format format) { return write_table(*game, table, {format}); });
    verdict.imported = imported;
    check(all, [&](Format format) { return write_verdict(*game, verdict, {format}, {}); });
    check(all,
          [&](Format format) { return write_retro(*game, {verdict, {{1, 2, 3, 4}}}, {format}); });
    check(all, [&](Format format) {
      return write_retro(*game, {verdict, {{}}, 0, {{1, 1}}}, {format});
    });
    Explanation reason;
    reason.diagram = game->diagram(verdict.line.position).value_or(Diagram{});
    check({text, json, csv, md, Format::svg},
          [&](Format format) { return write_explanation(*game, verdict, reason, {format}); });
    analysis::Annotation annotation = annotation_of("3");
    annotation.imported = imported;
    check({text, json, csv, md, sgf},
          [&](Format format) { return write_annotation(*game, annotation, {format}, {}, true); });
    const analysis::Joseki tree{.nodes = {{verdict.line}},
                                .forced = {{verdict.line}, {}, 1},
                                .imported = imported,
                                .line_ends = {0}};
    check({text, json, csv, md, html, sgf, dot},
          [&](Format format) { return write_joseki(*game, tree, {format}); });
    const std::vector<Statement> statements{{verdict.line, Winner::draw}};
    check({text, json, csv, md}, [&](Format format) {
      return write_certificate_report(*game, statements, {.file = "a", .imported = imported},
                                      format);
    });
    check({text, json, csv, md}, [&](Format format) {
      BatchWriter writer(format, {.trusting = imported});
      std::string out;
      writer.put_header(out, {});
      writer.put_verdict(out, *game, {1, {}}, verdict, RowStatus::solved);
      return out;
    });
  }
}

}  // namespace
}  // namespace firstmove::report
