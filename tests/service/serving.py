"""Runs `firstmove serve` on a free port of loopback, for the tests in this folder."""

import http.client
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import urlencode

PROGRAM = os.environ["FIRSTMOVE"]
TREE = Path(__file__).resolve().parents[2]


def wait_until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it took too long"
        time.sleep(0.02)
    return value


class ServerTest(unittest.TestCase):
    books = ("--no-book",)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *words):
        done = subprocess.run([PROGRAM, *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def start(self, *words, wrapper=()):
        command = [*wrapper, PROGRAM, *words]
        process = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(process.terminate)
        return process

    def serve(self, *words, wrapper=()):
        usual = "serve", "--port", "0", "--quiet", "--memory", "64M", *self.books
        self.server = self.start(*usual, *words, wrapper=wrapper)
        self.url = self.server.stdout.readline().split()[-1]
        self.assertRegex(self.url, r"^http://127\.0\.0\.1:\d+/$")
        self.port = int(self.url.split(":")[-1].strip("/"))

    def ask(self, path, body=None, headers=None, **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            method = "GET" if body is None else "POST"
            connection.request(
                method, f"{path}?{urlencode(parameters, safe='=')}", body, headers or {}
            )
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()

    def get(self, path, body=None, **parameters):
        status, answer = self.ask(path, body, **parameters)
        self.assertEqual(status, 200, answer)
        return answer
