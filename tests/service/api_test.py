import json
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import jsonschema
from serving import TREE, ServerTest, wait_until


def outcomes(answer):
    return [(each["move"], each["winner"], each.get("score")) for each in answer["results"]]


def closed(schema):
    """The same, but it allows no field that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return strict | {key: closed(value) for key, value in schema.items()}


class Answers(ServerTest):
    def test_a_search_gives_what_the_command_does_and_writes_nothing(self):
        self.serve("--time-limit", "100")
        for game, moves in ("connect4:6x5", "33"), ("hex:4", "a1"), ("loa:4:both=mover", ""):
            words = "solve", game, moves, "--all-moves", "--exact", "--json", "--no-db"
            expected = json.loads(self.run_program(*words))
            answer = self.get("/api/position", game=game, moves=moves, exact=1)
            self.assertEqual(outcomes(answer), outcomes(expected))
            self.assertTrue(answer["complete"])
            end = " ".join([moves, *answer["main_line"]])
            self.assertEqual(
                self.get("/api/diagram", game=game, moves=end)["winner"], answer["winner"]
            )
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_solve_has_the_shape_that_connect_four_clients_expect(self):
        self.serve("--time-limit", "100")
        moves = "44444433333322"
        words = "solve", "connect4", moves, "--all-moves", "--exact", "--json"
        scores = {each[0]: each[2] for each in outcomes(json.loads(self.run_program(*words)))}
        expected = [scores.get(column, 100) for column in "1234567"]
        self.assertEqual(expected.count(100), 2)
        self.assertEqual(self.get("/solve", pos=moves), {"pos": moves, "score": expected})

    def test_read_only_never_searches_and_sees_what_is_written_later(self):
        self.serve("--read-only")
        answer = self.get("/api/position", game="hex:4", seconds=9)
        self.assertEqual((answer["winner"], answer["nodes"]), ("unknown", 0))
        self.assertEqual(self.ask("/solve", pos="44")[0], 404)
        self.run_program("table", "hex:4")
        self.run_program("retro", "connect4:4x4")
        for game, basis in ("hex:4", "search"), ("connect4:4x4", "table"):
            wait_until(lambda: self.get("/api/position", game=game)["complete"])
            self.assertEqual(self.get("/api/position", game=game)["known_by"], basis)

    def test_every_route_answers_as_it_is_described(self):
        self.serve(str(TREE / "examples/games/bridg-it.toml"))
        self.run_program("table", "hex:4")
        wait_until(lambda: "last_run" in self.get("/api/status"))
        description = self.get("/openapi.json")
        components = closed(description["components"])
        bodies = {
            "Positions": '["b2", "z9"]',
            "Record": "(;GM[11]SZ[3]PB[a];B[b2]C[c])",
            "Board": "x../.../...",
        }
        called = 0
        for path, methods in description["paths"].items():
            for operation in methods.values():
                names = [each["$ref"].split("/")[-1] for each in operation["parameters"]]
                self.assertLessEqual(set(names), set(components["parameters"]))
                body = bodies.get(operation.get("requestBody", {}).get("$ref", "").split("/")[-1])
                game = {"game": "connect4:4x4" if path == "/solve" else "hex:3"}
                answer = self.get(path, body, **(game if "game" in names else {}))
                schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
                jsonschema.validate(answer, {"allOf": [schema], "components": components})
                called += 1
        self.assertGreater(called, 12)

    def test_the_solver_errs_as_often_as_it_is_asked_to(self):
        self.serve("--time-limit", "100")
        wins = {"a3", "b2", "c1", "a2", "c2"}
        for mistakes, expected in (0, {True}), (50, {True, False}), (100, {False}):
            answers = [
                self.get("/api/move", game="hex:3", mistakes=mistakes, seed=seed)
                for seed in range(12)
            ]
            self.assertEqual({each["move"] in wins for each in answers}, expected)
            self.assertGreater(len({each["move"] for each in answers}), 1)
            for each in answers:
                self.assertEqual(each["proven"], each["move"] in wins)
                self.assertEqual("erred" in each, not each["proven"])

    def test_a_puzzle_has_one_winning_move(self):
        self.serve("--time-limit", "100")
        for game in "connect4:5x4", "hex:4", "connect:3x3:k=3:p=1:q=1":
            puzzle = self.get("/api/puzzle", game=game, seed=3)
            results = self.get("/api/position", game=game, moves=puzzle["moves"])["results"]
            wins = [each["move"] for each in results if each["winner"] == puzzle["to_move"]]
            self.assertEqual(wins, [puzzle["solution"]])
        self.assertEqual(self.ask("/api/puzzle", game="connect6")[0], 400)

    def test_a_finished_game_has_its_winning_line_and_no_other_stone(self):
        self.serve("--read-only")
        for game, moves, line in [
            ("connect4", "776655114", "d1 e1 f1 g1"),
            ("hex:3", "b1 a1 a2 c1 b2 c2 b3", "b1 b2 b3"),
        ]:
            diagram = self.get("/api/diagram", game=game, moves=moves)
            names = [diagram["plan"]["spots"][at]["name"] for at in diagram["winning_line"]]
            self.assertEqual(" ".join(names), line)

    def test_a_forecast_is_no_result(self):
        self.serve("--threads", "1", "--time-limit", "100")
        # A slow machine needs more time to train a guide.
        for seconds in 0.3, 1, 3, 10, 30:
            answer = self.get("/api/position", game="connect4:11x6", forecast=1, seconds=seconds)
            if "forecast" in answer:
                break
        self.assertAlmostEqual(sum(answer["forecast"][w] for w in ("first", "draw", "second")), 1)
        self.assertEqual((answer["winner"], answer["complete"]), ("unknown", False))
        self.assertNotIn("best", answer)

    def test_a_batch_answers_in_order_around_a_bad_line(self):
        self.serve()
        text = "moves\r\nb2\r\n\r\nz9\r\nA1\r\n"
        answers = self.get("/api/batch", text.encode("utf-16"), game="hex:3")["answers"]
        found = [(each["line"], each.get("winner")) for each in answers]
        self.assertEqual(found, [(2, "first"), (4, None), (5, "second")])
        self.assertIn("z9", answers[1]["error"])


class Guards(ServerTest):
    def raw(self, data):
        client = self.enterContext(socket.create_connection(("127.0.0.1", self.port), 60))
        client.sendall(data)
        return client

    def test_bad_requests_are_refused_with_their_cause(self):
        self.serve("--read-only")
        rules = str(TREE / "examples/games/y.toml")
        for status, cause, path, body, parameters in [
            (400, "move 2", "/api/position", None, {"moves": "48"}),
            (400, "no parameter 'mves'", "/api/position", None, {"mves": "4"}),
            (400, "unknown game", "/api/position", None, {"game": rules}),
            (404, "nothing at", "/../CMakeLists.txt", None, {}),
            (405, "takes POST", "/api/batch", None, {}),
            (400, "nested", "/api/batch", "[" * 100_000, {}),
            (413, "10,000", "/api/batch", "4\n" * 10_001, {}),
            (413, "positions", "/api/table", None, {"plies": 12}),
            (414, "8", "/api/position", None, {"moves": "4" * 9000}),
        ]:
            got, answer = self.ask(path, body, **parameters)
            self.assertEqual(got, status, answer)
            self.assertIn(cause, answer["error"])
        large = b"POST /api/batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        self.assertIn(b" 413 ", self.raw(large).recv(99))
        self.assertIn(b" 431 ", self.raw(b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 7000).recv(99))

    def test_other_sites_may_call_only_if_they_are_named(self):
        self.serve("--allow-origin", "https://friend.example")
        for status, headers in [
            (200, {"Origin": "https://friend.example"}),
            (403, {"Origin": "https://other.example"}),
            (403, {"Host": "other.example"}),
        ]:
            self.assertEqual(self.ask("/api/games", None, headers)[0], status)

    def test_a_page_elsewhere_cannot_search_without_an_origin_but_a_link_opens(self):
        self.serve("--allow-origin", "https://friend.example")
        friend, click = "Origin: https://friend.example\r\n", "Sec-Fetch-User: ?1\r\n"
        search = "/api/position?game=hex:3"
        for status, path, site, mode, destination, more in [
            (403, search, "cross-site", "no-cors", "image", ""),
            (403, search, "same-site", "no-cors", "empty", ""),
            (403, search, "cross-site", "navigate", "iframe", click),
            (403, search, "cross-site", "navigate", "document", ""),
            (403, "/solve?pos=4", "cross-site", "no-cors", "script", ""),
            (403, "/", "cross-site", "navigate", "iframe", ""),
            (200, "/?game=hex:3", "cross-site", "navigate", "document", ""),
            (200, search, "cross-site", "navigate", "document", click),
            (200, search, "cross-site", "cors", "empty", friend),
            (200, search, "same-origin", "cors", "empty", ""),
            (200, search, "none", "navigate", "document", ""),
        ]:
            head = (
                f"GET {path} HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Site: {site}\r\n{more}"
                f"Sec-Fetch-Mode: {mode}\r\nSec-Fetch-Dest: {destination}\r\n\r\n"
            )
            self.assertIn(b" %d " % status, self.raw(head.encode()).recv(20), head)

    def test_a_query_may_hold_the_characters_that_people_type(self):
        self.serve("--read-only")
        for query in "moves=D1?+d2", "moves=D1%3F%20d2", "&moves=D1?+d2&moves=D1?+d2#top":
            reply = self.raw(f"GET /api/diagram?{query} HTTP/1.0\r\n\r\n".encode()).makefile("rb")
            body = self.enterContext(reply).read().split(b"\r\n\r\n")[1]
            self.assertEqual(json.loads(body), self.get("/api/diagram", moves="44"), query)

    def test_one_connection_takes_requests_in_pieces_and_in_a_row(self):
        self.serve("--read-only")
        client = self.raw(b"POST /api/batch HTTP/1.1\r\nExpect: 100-continue\r\n")
        client.sendall(b"Content-Length: 3\r\n\r\n")
        self.assertEqual(client.recv(99), b"HTTP/1.1 100 Continue\r\n\r\n")
        client.sendall(b"44\nHEAD / HTTP/1.1\r\n\r\n")
        client.sendall(b"POST /api/batch HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")
        replies = self.enterContext(client.makefile("rb")).read().split(b"HTTP/1.1 ")[1:]
        self.assertEqual([reply[:3] for reply in replies], [b"200", b"200", b"411"])
        self.assertIn(b'"44"', replies[0])
        self.assertTrue(replies[1].endswith(b"\r\n\r\n"))

    def test_stalled_clients_make_way_when_the_server_is_full(self):
        self.serve("--read-only", wrapper=["bash", "-c", 'ulimit -n 100; exec "$0" "$@"'])
        stalled = [self.raw(b"GET /api/ga") for _ in range(150)]
        self.assertIn("games", self.get("/api/games"))
        self.assertIn(b" 408 ", stalled[-1].recv(99))

    def test_more_clients_than_threads_all_keep_their_connections(self):
        self.serve("--read-only")

        def ask_again_and_again(moves):
            client = self.raw(b"")
            for _ in range(20):
                client.sendall(f"GET /api/move?moves={moves} HTTP/1.1\r\n\r\n".encode())
                response = HTTPResponse(client)
                response.begin()
                self.assertEqual(json.load(response)["moves"], moves)

        with ThreadPoolExecutor(49) as pool:
            list(pool.map(ask_again_and_again, [a + b for a in "1234567" for b in "1234567"]))

    def test_too_many_requests_are_refused(self):
        self.serve("--rate-limit", "1")
        self.assertIn(429, {self.ask("/api/games")[0] for _ in range(200)})

    def test_stored_positions_are_answered_beside_searches_and_stalled_clients(self):
        self.run_program("table", "hex:4")
        self.serve("--time-limit", "1000", "--threads", "1")
        for _ in range(200):
            self.raw(b"GET /api/posi")
        endless = b"GET /api/position?game=hex:13 HTTP/1.1\r\nHost: localhost\r\n\r\n"
        searchers = [self.raw(endless) for _ in range(8)]
        wait_until(lambda: self.get("/api/status")["searches"] == 8)
        self.assertEqual(self.ask("/api/position", game="hex:12")[0], 503)
        with ThreadPoolExecutor(4) as pool:
            answers = pool.map(lambda _: self.get("/api/position", game="hex:4"), range(100))
            self.assertEqual({answer["winner"] for answer in answers}, {"first"})
        # A search ends when its client goes away.
        for client in searchers:
            client.close()
        wait_until(lambda: self.get("/api/status")["searches"] == 0)
        self.raw(endless)
        self.server.terminate()
        self.assertEqual(self.server.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
