#include "bench/program.h"

#include <exception>
#include <iostream>

int main(int argc, char** argv) try {
  return firstmove::run_benchmark({argv, argv + argc}) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
