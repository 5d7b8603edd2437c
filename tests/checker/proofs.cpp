#include "tests/checker/proofs.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "workers/tasks/certificate_task.h"

namespace firstmove::testing {

std::string numbers(const std::vector<int>& list) {
  std::string bytes;
  for (const int number : list) put_varint(bytes, number);
  return bytes;
}

std::string Piece::bytes() const {
  std::string all =
      numbers({static_cast<int>(target.prover), (2 * target.margin) + (target.must_win ? 1 : 0)});
  for (const auto* list : {&claims, &assumptions}) {
    put_varint(all, list->size());
    for (const std::string& board : *list) all += board;
  }
  return all + steps;
}

std::string Proof::file() const {
  std::string bytes = line + workers::block_of(heading + numbers({static_cast<int>(parts.size())}));
  for (const Piece& part : parts) bytes += workers::block_of(part.bytes());
  return bytes;
}

Proof prove(const Game& game, const Certifier& certifier, Searcher& searcher,
            const Statement& statement, std::size_t room) {
  Proof proof{heading_of(certifier, {&statement, 1}), {}, first_line_of({&statement, 1})};
  const std::atomic<bool> never = false;
  for (const ProofTarget target : targets_of(game, statement)) {
    std::vector<Position> open{statement.line.position};
    for (std::size_t next = 0; next < open.size(); ++next) {
      const PartRequest request{.target = target, .claims = {open[next]}, .room = room};
      const Part part = Draft::write(game, certifier, searcher, request, never).value_or(Part{});
      Piece piece{target, {certifier.board(open[next])}};
      for (const Position& position : part.assumptions) {
        piece.assumptions.push_back(certifier.board(position));
        if (std::ranges::count(open, position) == 0) open.push_back(position);
      }
      piece.steps = part.bytes.substr(piece.bytes().size());
      proof.parts.push_back(std::move(piece));
    }
  }
  return proof;
}

checker::Verdict check(const Scratch& folder, const std::string& file) {
  std::filesystem::remove(folder / "proof");
  write_file(folder / "proof", file);
  return checker::verify(folder / "proof", 1);
}

Line random_line(const Game& game, int empty, std::mt19937_64& random) {
  Line line{game.start(), ""};
  // Where quiet lines are rare, it settles for any.
  for (int tries = 0; game.certifier()->empty_cells(line.position) > empty;) {
    std::vector<Move> moves = game.legal_moves(line.position);
    const auto wins = [&](Move move) { return game.finished(game.play(line.position, move)); };
    const bool missed = std::erase_if(moves, wins) > 0;
    if (moves.empty() || (missed && ++tries < 20)) {
      line = {game.start(), ""};
      continue;
    }
    const Move move = moves[random() % moves.size()];
    line = {game.play(line.position, move), game.append(line.moves, move)};
  }
  return line;
}

checker::Rules rules_of(const Game& game) {
  const std::string bytes = numbers(game.certifier()->rules());
  checker::Reader in(bytes);
  return checker::Rules(in);
}

BruteForce::BruteForce(const Game& game) {
  std::vector<int> rules = game.certifier()->rules();
  rules.resize(5, 1);
  std::tie(kind_, width_, height_, k_, p_) =
      std::tie(rules[0], rules[1], rules[2], rules[3], rules[4]);
}

Winner BruteForce::winner(std::string_view board, int margin) {
  spare_ = 2 * margin;
  cells_.clear();
  for (int cell = 0; cell < width_ * height_; ++cell)
    cells_ += ".XO"[(static_cast<unsigned char>(board[2 + (cell / 4)]) >> (2 * (cell % 4))) % 4];
  if (wins('X', "XO"[static_cast<unsigned char>(board[0])], board[1])) return Winner::first;
  return wins('O', "XO"[static_cast<unsigned char>(board[0])], board[1]) ? Winner::second
                                                                         : Winner::draw;
}

bool BruteForce::holds(ProofTarget target, std::string_view board) {
  const Winner result = winner(board, target.margin);
  return result == winner_for(target.prover) || (result == Winner::draw && !target.must_win);
}

bool BruteForce::wins(char side, char mover, int left) {
  const std::string key =
      cells_ + std::string{side, mover, static_cast<char>(left), static_cast<char>(spare_)};
  if (const auto old = known_.find(key); old != known_.end()) return old->second;
  for (const char who : {'X', 'O'}) {
    if (kind_ == 1 ? has_chain(who) : has_row(who)) return known_[key] = who == side;
  }
  if (std::ranges::count(cells_, '.') <= spare_) return known_[key] = false;
  bool any_move = false;
  for (int cell = 0; cell < width_ * height_; ++cell) {
    if (cells_[cell] != '.' || (kind_ == 0 && cell >= width_ && cells_[cell - width_] == '.'))
      continue;
    any_move = true;
    cells_[cell] = mover;
    const bool won =
        left > 1 ? wins(side, mover, left - 1) : wins(side, mover == 'X' ? 'O' : 'X', p_);
    cells_[cell] = '.';
    if (won == (mover == side)) return known_[key] = won;
  }
  return known_[key] = any_move && mover != side;
}

char BruteForce::at(int x, int y) const {
  return x >= 0 && x < width_ && y >= 0 && y < height_ ? cells_[(y * width_) + x] : ' ';
}

bool BruteForce::has_row(char side) const {
  for (int cell = 0; cell < width_ * height_; ++cell) {
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      int length = 0;
      while (at((cell % width_) + (length * dx), (cell / width_) + (length * dy)) == side) ++length;
      if (length >= k_) return true;
    }
  }
  return false;
}

bool BruteForce::has_chain(char side) const {
  std::string seen(cells_.size(), 0);
  const auto reaches = [&](const auto& self, int x, int y) -> bool {
    if (at(x, y) != side || std::exchange(seen[(y * width_) + x], 1) != 0) return false;
    return (side == 'X' ? y == height_ - 1 : x == width_ - 1) || self(self, x + 1, y) ||
           self(self, x - 1, y) || self(self, x, y + 1) || self(self, x, y - 1) ||
           self(self, x + 1, y - 1) || self(self, x - 1, y + 1);
  };
  for (int along = 0; along < std::max(width_, height_); ++along) {
    if (side == 'X' ? reaches(reaches, along, 0) : reaches(reaches, 0, along)) return true;
  }
  return false;
}

}  // namespace firstmove::testing
