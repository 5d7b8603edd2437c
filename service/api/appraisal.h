// What the API says of one position: its value, each move's, how they are known, and the main line.
#pragma once

#include <string>

#include "analysis/verdict.h"
#include "service/search/request_oracle.h"

namespace firstmove::service {

struct Wanted {
  Precision precision = Precision::value;
  bool results = true;
  bool main_line = true;
  /// Whether the rest of the main line is worth a search, when all else is known.
  bool full_line = false;
  /// Guesses at what stays unknown.
  bool forecast = false;
};

struct Appraisal {
  /// Its main line goes as far as is known.
  analysis::Verdict verdict;
  bool partial_line = false;
  /// Whether it has all that was wanted.
  bool complete = false;
};

/// It searches only if something that is wanted is unknown.
Appraisal appraise(RequestOracle& oracle, const Line& line, Wanted wanted);

/// The fields of its object, without the braces.
void put_fields(std::string& out, const Game& game, const Appraisal& appraisal, Wanted wanted);

}  // namespace firstmove::service
