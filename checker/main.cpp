// The checker as a program of its own.
#include <algorithm>
#include <charconv>
#include <exception>
#include <iostream>
#include <string_view>
#include <thread>

#include "checker/verify.h"

int main(int argc, char** argv) {
  using namespace firstmove::checker;
  int threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kUsualThreads);
  bool understood = argc == 2;
  if (argc == 3) {
    const std::string_view text = argv[2];
    const auto [end, error] = std::from_chars(text.begin(), text.end(), threads);
    understood = error == std::errc() && end == text.end() && threads > 0;
  }
  if (!understood || argv[1][0] == '-') {
    std::cerr << "Usage: firstmove-check CERTIFICATE [THREADS]\n"
                 "Exit codes: 0 proven, 1 rejected, 2 it could not be checked.\n";
    return 2;
  }
  try {
    const Verdict verdict = verify(argv[1], threads);
    std::cout << describe(verdict);
    return verdict.rejection ? 1 : 0;
  } catch (const std::exception& error) {
    std::cerr << "firstmove-check: " << error.what() << '\n';
    return 2;
  }
}
