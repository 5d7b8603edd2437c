#include "report/views/explanation_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "report/boards/picture.h"
#include "report/formats/document.h"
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

Json with_record(Json object, const Record& fields);

Json value_of(const auto& words) { return words; }
Json value_of(const std::vector<Record>& records) {
  Json objects = Json::array();
  for (const Record& record : records) objects.push_back(with_record(Json::object(), record));
  return objects;
}

Json with_record(Json object, const Record& fields) {
  for (const auto& [name, value] : fields)
    object[name] = std::visit([](const auto& each) { return value_of(each); }, value);
  return object;
}

std::string csv(Words names, Words cells, const Explanation& explanation, bool imported) {
  for (const Explanation::Field& field : explanation.fields) {
    names.push_back(field.name);
    cells.push_back(cell_of(field));
  }
  CsvWriter out(std::move(names), imported);
  out.add(std::move(cells));
  return out.take();
}

std::string drawing(const std::string& title, Words notes, const Explanation& explanation,
                    bool imported) {
  if (!explanation.picture_key.empty()) notes.insert(notes.begin(), explanation.picture_key);
  notes.insert(notes.end(), explanation.sentences.begin(), explanation.sentences.end());
  std::vector<Panel> panels{{explanation.diagram, "Now"}};
  for (const Explanation::Sequel& sequel : explanation.sequels) {
    panels.push_back({sequel.diagram, sequel.caption});
    notes.insert(notes.end(), sequel.sentences.begin(), sequel.sentences.end());
  }
  return picture({title, panels, notes, imported});
}

void add_board(Document& document, const Diagram& diagram, const std::string& key) {
  document.board(text_of(diagram) + (key.empty() ? "" : '\n' + key + '\n')).blank_line();
}

/// An indented sentence is an item of a list.
void add_sentences(Document& document, const Words& sentences) {
  for (const std::string& sentence : sentences) {
    document.paragraph_break();
    if (sentence.starts_with(' ')) {
      document.indented_item(sentence);
    } else {
      document.paragraph(sentence);
    }
  }
}

/// All that follows the first board.
void add_reasons(Document& document, const Explanation& explanation) {
  add_sentences(document, explanation.sentences);
  for (const Explanation::Sequel& sequel : explanation.sequels) {
    document.blank_line().line(sequel.caption + ":").blank_line();
    add_board(document, sequel.diagram, sequel.text_key);
    add_sentences(document, sequel.sentences);
  }
}

}  // namespace

Json explanation_json(const Game& game, const analysis::Verdict& verdict,
                      const Explanation& explanation) {
  return with_record(json_of(game, verdict), explanation.fields);
}

std::string write_explanation(const Game& game, const analysis::Verdict& verdict,
                              const Explanation& explanation, Style style) {
  switch (style.format) {
    case Format::json: return json_line(explanation_json(game, verdict, explanation));
    case Format::csv:
      return csv(
          {"game", "moves", "to_move", "winner", "best"},
          {game.name(), verdict.line.moves, std::string(name_of(verdict.to_move)),
           std::string(name_of(verdict.winner)), verdict.best ? game.move_text(*verdict.best) : ""},
          explanation, verdict.imported);
    case Format::svg:
      // Where there are no draws, the reason itself says who wins.
      return drawing(picture_heading(game, verdict.line),
                     verdict.winner == Winner::unknown || game.traits().draws
                         ? Words{result_in_words(game, verdict)}
                         : Words{},
                     explanation, verdict.imported);
    default: break;
  }
  Document document(style, verdict.imported);
  document.line(heading_with_turn(game, verdict)).blank_line();
  add_board(document, explanation.diagram, explanation.text_key);
  document.line(result_in_words(game, verdict));
  add_reasons(document, explanation);
  return document.paragraph_break().paragraph(main_line_text(game, verdict)).take();
}

std::string write_check(const Game& game, const Line& line, const Explanation& explanation,
                        Style style) {
  switch (style.format) {
    case Format::json:
      return json_line(
          with_record({{"game", game.name()}, {"moves", line.moves}}, explanation.fields));
    case Format::csv: return csv({"game", "moves"}, {game.name(), line.moves}, explanation, false);
    case Format::svg: return drawing(picture_heading(game, line), {}, explanation, false);
    default: break;
  }
  Document document(style);
  document.line(heading(game, line) + ".").blank_line();
  add_board(document, explanation.diagram, explanation.text_key);
  add_reasons(document, explanation);
  return document.take();
}

}  // namespace firstmove::report
