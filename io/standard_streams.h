// Guards descriptors 0 to 2 of a process that was started with one of them closed.
#pragma once

namespace firstmove::io {

/// Fills each closed standard descriptor, so that no file takes its number and receives text meant
/// for the terminal. Reads and writes on such a descriptor still fail.
void reserve_standard_streams();

}  // namespace firstmove::io
