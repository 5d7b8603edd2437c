// The file system as RocksDB sees it: without locks, and within the limit on open files.
#pragma once

#include <rocksdb/file_system.h>

#include <memory>

namespace firstmove::storage {

/// RocksDB keeps every sorted file open. That is how a reader goes on seeing the files that a
/// writer has compacted away. Once a quarter of the process's descriptors are in use, further files
/// hold none: a reader maps them, which also keeps them alive, and a writer opens them for each
/// read.
std::shared_ptr<rocksdb::FileSystem> make_file_system(bool for_writer);

}  // namespace firstmove::storage
