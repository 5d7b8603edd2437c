// Fuzz targets for pairing files, guides, job files, certificates and HTTP.
#include <zstd.h>

#include <utility>

#include "checker/verify.h"
#include "cli/commands/commands.h"
#include "cli/job_file/job_file.h"
#include "proto/guide_file.h"
#include "service/http/http.h"
#include "solver/explainer.h"
#include "tests/fuzz/targets.h"

namespace firstmove::testing {
namespace {

void pairing(std::string_view bytes) {
  const Game& game = game_named("hex:5x4");
  std::ignore = game.explainer()->check_pairing(game.start(), bytes, {});
}

void guide(std::string_view bytes) {
  const proto::LabelledGuide found = proto::decode_guide(bytes);
  const std::string written = proto::encode_guide(*found.guide, found.label);
  const proto::LabelledGuide again = proto::decode_guide(written);
  require(proto::encode_guide(*again.guide, again.label) == written, "it reads back changed");
  proto::guide_for(game_named("connect4"), found);
}

void job(std::string_view bytes) {
  const File file(bytes);
  require(!cli::read_job_file(file.path(), *cli::run_command(), {}, true).tasks.empty(),
          "it has no task");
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

/// All that a client sends on one connection.
void api(std::string_view bytes) {
  static service::Service service({.seconds = 0, .rate_limit = 0});
  for (bool last = false; !last;) {
    const service::Exchange exchange = answer_first(service, bytes, {});
    require(!exchange.reply.starts_with("HTTP/1.1 500"), "it is a fault of the server");
    last = exchange.last || exchange.used == 0;
    bytes.remove_prefix(std::min(exchange.used, bytes.size()));
  }
}

}  // namespace

Targets other_targets() {
  return {{"api", api},
          {"certificate", certificate},
          {"guide", guide},
          {"job", job},
          {"pairing", pairing}};
}

}  // namespace firstmove::testing
