// The routes of the API. One table serves requests, checks their parameters and makes the OpenAPI
// description, so that the three cannot drift apart.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/board/diagram.h"

namespace firstmove::service {

class Call;

struct Route {
  enum class Cost : std::uint8_t { small, large };

  std::string_view method;
  std::string_view path;
  /// Returns JSON, or throws.
  std::string (*answer)(Call&);
  Cost cost;
  /// Separated by spaces. Parameters, bodies and schemas are defined in components.json.
  std::string_view parameters;
  std::string_view body;
  std::string_view schema;
  std::string_view summary;
};

std::span<const Route> routes();

// positions.cpp
std::string get_position(Call& call);
std::string get_scores(Call& call);
std::string post_batch(Call& call);

// play.cpp
std::string get_move(Call& call);
std::string get_puzzle(Call& call);

// studies.cpp
std::string get_table(Call& call);
std::string get_joseki(Call& call);
std::string get_annotation(Call& call);
std::string post_annotation(Call& call);
std::string post_record(Call& call);
std::string post_board(Call& call);

// drawing.cpp
std::string get_diagram(Call& call);
std::string get_explanation(Call& call);
/// An x, o or . for each place.
std::string stones_of(const Diagram& diagram);

}  // namespace firstmove::service
