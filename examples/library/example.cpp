#include <firstmove.h>

#include <iostream>

int main() {
  firstmove::Store store("connect4", "firstmove.db");
  std::cout << "best: " << store.solve("4453", {.all_moves = true}).best << '\n';
  for (const auto& result : store.query("4453").results)
    std::cout << result.move << ": " << result.winner << '\n';
}
