#include "report/views/explanation_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "report/boards/picture.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using Words = Explanation::Words;
using Record = Explanation::Record;

std::string cell_of(const std::string& word) { return word; }
std::string cell_of(const Words& words) { return fmt::format("{}", fmt::join(words, " ")); }
std::string cell_of(const std::vector<Words>& groups) {
  Words words;
  for (const Words& group : groups) words.push_back(fmt::format("{}", fmt::join(group, "-")));
  return cell_of(words);
}

std::string cell_of(const Explanation::Field& field);
/// Records are parted by semicolons, and their values by colons.
std::string cell_of(const std::vector<Record>& records) {
  Words words;
  for (const Record& record : records) {
    Words values;
    for (const Explanation::Field& field : record) values.push_back(cell_of(field));
    words.push_back(fmt::format("{}", fmt::join(values, ":")));
  }
  return fmt::format("{}", fmt::join(words, ";"));
}
std::string cell_of(const Explanation::Field& field) {
  return std::visit([](const auto& each) { return cell_of(each); }, field.value);
}

std::string json_of(const Explanation::Field& field);
template <class Plain>
std::string json_of(const Plain& value) {
  return nlohmann::json(value).dump();
}
std::string json_of(const std::vector<Record>& records) {
  Words objects;
  for (const Record& record : records) {
    Words members;
    for (const Explanation::Field& field : record) members.push_back(json_of(field));
    objects.push_back(fmt::format("{{{}}}", fmt::join(members, ",")));
  }
  return fmt::format("[{}]", fmt::join(objects, ","));
}
std::string json_of(const Explanation::Field& field) {
  const auto dumped = [](const auto& each) { return json_of(each); };
  return fmt::format(R"("{}":{})", field.name, std::visit(dumped, field.value));
}

/// `out` is an open object with at least one field.
std::string json(std::string out, const Explanation& explanation) {
  for (const Explanation::Field& field : explanation.fields) out += ',' + json_of(field);
  return out + "}\n";
}

std::string csv(Words names, Words cells, const Explanation& explanation) {
  for (const Explanation::Field& field : explanation.fields) {
    names.push_back(field.name);
    cells.push_back(cell_of(field));
  }
  std::string out;
  put_header(out, Format::csv, names);
  put_row(out, Format::csv, cells);
  return out;
}

std::string drawing(const std::string& title, Words notes, const Explanation& explanation) {
  if (!explanation.picture_key.empty()) notes.insert(notes.begin(), explanation.picture_key);
  notes.insert(notes.end(), explanation.sentences.begin(), explanation.sentences.end());
  std::vector<Panel> panels{{explanation.diagram, "Now"}};
  for (const Explanation::Sequel& sequel : explanation.sequels) {
    panels.push_back({sequel.diagram, sequel.caption});
    notes.insert(notes.end(), sequel.sentences.begin(), sequel.sentences.end());
  }
  return picture(title, panels, notes);
}

std::string board_with_key(const Diagram& diagram, const std::string& key, Style style) {
  return board_text(text_of(diagram) + (key.empty() ? "" : '\n' + key + '\n'), style) + '\n';
}

/// An indented sentence is an item of a list.
std::string paragraphs(const Words& sentences, Style style) {
  std::string out;
  for (const std::string& sentence : sentences) {
    const bool item = sentence.starts_with(' ');
    out += style.format == Format::md ? (item ? "\n-" : "\n") + paragraph(sentence)
                                      : paragraph(sentence);
  }
  return out;
}

/// All that follows the first board.
std::string reasons(const Explanation& explanation, Style style) {
  std::string out = paragraphs(explanation.sentences, style);
  for (const Explanation::Sequel& sequel : explanation.sequels) {
    out += fmt::format("\n{}:\n\n{}{}", sequel.caption,
                       board_with_key(sequel.diagram, sequel.text_key, style),
                       paragraphs(sequel.sentences, style));
  }
  return out;
}

}  // namespace

std::string write_explanation(const Game& game, const analysis::Verdict& verdict,
                              const Explanation& explanation, Style style) {
  switch (style.format) {
    case Format::json: {
      std::string out = "{";
      put_json_fields(out, game, verdict, false);
      return json(out, explanation);
    }
    case Format::csv:
      return csv(
          {"game", "moves", "to_move", "winner", "best"},
          {game.name(), verdict.line.moves, std::string(name_of(verdict.to_move)),
           std::string(name_of(verdict.winner)), verdict.best ? game.move_text(*verdict.best) : ""},
          explanation);
    case Format::svg:
      // Where there are no draws, the reason itself says who wins.
      return drawing(heading(game, verdict.line),
                     verdict.winner == Winner::unknown || game.traits().draws
                         ? Words{result_in_words(game, verdict, false)}
                         : Words{},
                     explanation);
    default: break;
  }
  return fmt::format("{}\n\n{}{}\n{}{}{}", heading_with_turn(game, verdict, style.colour),
                     board_with_key(explanation.diagram, explanation.text_key, style),
                     result_in_words(game, verdict, style.colour), reasons(explanation, style),
                     style.format == Format::md ? "\n" : "", main_line_text(game, verdict));
}

std::string write_check(const Game& game, const Line& line, const Explanation& explanation,
                        Style style) {
  switch (style.format) {
    case Format::json: {
      std::string out = R"({"game":)";
      put_json_string(out, game.name());
      out += R"(,"moves":)";
      put_json_string(out, line.moves);
      return json(out, explanation);
    }
    case Format::csv: return csv({"game", "moves"}, {game.name(), line.moves}, explanation);
    case Format::svg: return drawing(heading(game, line), {}, explanation);
    default: break;
  }
  return fmt::format("{}.\n\n{}{}", heading(game, line),
                     board_with_key(explanation.diagram, explanation.text_key, style),
                     reasons(explanation, style));
}

}  // namespace firstmove::report
