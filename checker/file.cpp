#include "checker/file.h"

#include <zstd.h>

#include <algorithm>
#include <ranges>

#include "checker/reader.h"

namespace firstmove::checker {

File::File(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error) throw Unreadable("cannot read '" + path.string() + "': " + error.message());
  stream_.open(path, std::ios::binary);
  const std::string name = "firstmove certificate ";
  require(read(std::min(name.size(), size_)) == name, "the file is not a certificate");
  const std::string rest = read(2);
  require(rest == "1\n" || rest == "2\n",
          "the file has a version of the format that this checker does not know");
  version_ = rest[0] - '0';
}

std::string File::block() {
  std::size_t length = 0;
  for (const char byte : read(4) | std::views::reverse)
    length = (256 * length) + static_cast<unsigned char>(byte);
  require(length <= kLargestBlock, "a block is larger than 64 MiB");
  const std::string frame = read(length);
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  require(size != ZSTD_CONTENTSIZE_ERROR && size != ZSTD_CONTENTSIZE_UNKNOWN, "a block is garbled");
  require(size <= kLargestBlock, "a block would unpack to more than 64 MiB");
  std::string contents(size, '\0');
  require(ZSTD_findFrameCompressedSize(frame.data(), length) == length &&
              ZSTD_decompress(contents.data(), size, frame.data(), length) == size,
          "a block is garbled");
  return contents;
}

std::string File::read(std::size_t count) {
  require(count <= size_ - offset_, "the file is cut off");
  std::string bytes(count, '\0');
  stream_.seekg(static_cast<std::streamoff>(offset_));
  if (!stream_.read(bytes.data(), static_cast<std::streamsize>(count)))
    throw Unreadable("cannot read '" + path_.string() + "'");
  offset_ += count;
  return bytes;
}

}  // namespace firstmove::checker
