#include "workers/tasks/certificate_task.h"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::workers {
namespace {

/// One zstd frame. It takes at least four bytes for each `piece` bytes of the contents.
std::string frame_of(std::string_view contents, std::size_t piece, int level) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), contents.size());
  std::string frame(2 * ZSTD_compressBound(contents.size()), '\0');
  ZSTD_outBuffer out{frame.data(), frame.size(), 0};
  for (bool last = false; !last;) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows.
    ZSTD_inBuffer in{contents.data(), std::min(piece, contents.size()), 0};
    contents.remove_prefix(in.size);
    last = contents.empty();
    const std::size_t left =
        ZSTD_compressStream2(context.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_flush);
    if (left != 0)
      throw SystemError(std::string("cannot compress a part: ") + ZSTD_getErrorName(left));
  }
  frame.resize(out.pos);
  return frame;
}

}  // namespace

std::string block_of(std::string_view contents, bool tight) {
  const int level = tight ? 19 : 12;
  // The format limits a checker's work for each byte of the file, so a block must not shrink by
  // more than this.
  constexpr std::size_t kMostRatio = 64;
  std::string frame = frame_of(contents, contents.size(), level);
  if (contents.size() > kMostRatio * frame.size())
    frame = frame_of(contents, 4 * kMostRatio, level);
  std::string block;
  for (const unsigned shift : {0, 8, 16, 24}) block += static_cast<char>(frame.size() >> shift);
  return block + frame;
}

PartResult run_certificate_task(const Game& game, Searcher& searcher,
                                const CertificateTask& certificate_task, StopToken stop) {
  std::optional<Part> part =
      Draft::write(game, *game.certifier(), searcher, certificate_task.request, stop);
  if (!part) return {certificate_task.id};
  part->bytes = block_of(part->bytes, certificate_task.request.breadth > 0);
  return {certificate_task.id, *std::move(part)};
}

}  // namespace firstmove::workers
