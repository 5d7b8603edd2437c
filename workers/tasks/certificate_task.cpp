#include "workers/tasks/certificate_task.h"

#include <zstd.h>

#include <memory>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::workers {

std::string block_of(std::string_view contents) {
  constexpr int kLevel = 12;
  constexpr std::size_t kLengthBytes = 4;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string block(kLengthBytes + ZSTD_compressBound(contents.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), &block[kLengthBytes], block.size() - kLengthBytes,
                     contents.data(), contents.size());
  if (ZSTD_isError(size) != 0)
    throw SystemError(std::string("cannot compress a part: ") + ZSTD_getErrorName(size));
  for (std::size_t byte = 0; byte < kLengthBytes; ++byte)
    block[byte] = static_cast<char>(size >> (8 * byte));
  block.resize(kLengthBytes + size);
  return block;
}

PartResult run_certificate_task(const Game& game, Searcher& searcher,
                                const CertificateTask& certificate_task, StopToken stop) {
  std::optional<Part> part =
      Draft::write(game, *game.certifier(), searcher, certificate_task.request, stop);
  if (!part) return {certificate_task.id};
  part->bytes = block_of(part->bytes);
  return {certificate_task.id, *std::move(part)};
}

}  // namespace firstmove::workers
