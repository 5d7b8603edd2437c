#include "io/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <initializer_list>

namespace firstmove::io {

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number. Unlike /dev/null, a folder also refuses a write through
    // /dev/stdout.
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

}  // namespace firstmove::io
