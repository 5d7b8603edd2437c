#include "report/summaries/training_report.h"

#include <fmt/core.h>

#include "report/formats/forecasts.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

std::string as_record(const Game& game, const WrittenGuide& written, Format format) {
  Sheet sheet{{"game", "positions", "file", "model", "bytes", "rounds", "training",
               "training_in_all", "seconds"},
              {{game.name(), written.positions, written.file, written.model, written.bytes,
                written.rounds, written.training, written.training_in_all, written.seconds}}};
  auto& row = sheet.rows.front();
  if (written.line) {
    sheet.names.insert(sheet.names.begin() + 1, "moves");
    row.insert(row.begin() + 1, written.line->moves);
  }
  if (format == Format::json) {
    std::string text = write_record(sheet, format);
    text.erase(text.rfind('}'));
    put_json_forecast(text, game, written.forecast);
    return text + "}\n";
  }
  if (written.forecast) {
    std::array<std::string, kForecastColumns.size()> cells;
    fill_forecast(cells, game, written.forecast);
    sheet.names.insert(sheet.names.end(), kForecastColumns.begin(), kForecastColumns.end());
    row.insert(row.end(), cells.begin(), cells.end());
  }
  return write_record(sheet, format);
}

}  // namespace

std::string write_training_report(const Game& game, const WrittenGuide& written, Format format) {
  if (format == Format::json || format == Format::csv) return as_record(game, written, format);
  Document document({format});
  document.line(fmt::format(
      "{}: trained for {} nodes' worth, in {} and {}.",
      written.line ? heading(game, *written.line)
                   : fmt::format("{}, {}", game.title(), counted(written.positions, "position")),
      grouped(written.training), counted(written.rounds, "round"), duration_text(written.seconds)));
  document.paragraph(fmt::format("The guide '{}' has {}, and {} nodes' worth of training in all.",
                                 written.file, size_text(static_cast<double>(written.bytes)),
                                 grouped(written.training_in_all)));
  return document.paragraph(forecast_in_words(game, written.forecast)).take();
}

}  // namespace firstmove::report
