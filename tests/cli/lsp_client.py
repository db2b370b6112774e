"""A client of `gameproof lsp`, with its own arithmetic for positions."""
import contextlib
import json
import queue
import re
import subprocess
import threading
import unittest

from program import GAMEPROOF

PATIENCE = 120
URI = "file:///nowhere/caf%C3%A9%20one.game"
LINE_END = re.compile(r"\r\n|\r|\n")
UNIT_BYTES = {"utf-8": 1, "utf-16": 2, "utf-32": 4}
CAPABLE = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
    },
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "window": {"workDoneProgress": True},
}
# With much effort, work on this game goes on until it is stopped.
SLOW = "game slow(n) { move one where (sum i where 0 <= i <= 10^15: (i * i + n) % 7) >= 1: n - 1 }\n"
ENDLESS_WORK = ("--effort", "100000", "--timeout", "3600")


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(text, index, encoding="utf-16"):
    lines = LINE_END.split(text[:index])
    codec = encoding if encoding == "utf-8" else encoding + "-le"
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // UNIT_BYTES[encoding]}


def range_of(text, word, encoding="utf-16"):
    """Of its first occurrence."""
    start = text.index(word)
    return {"start": position(text, start, encoding), "end": position(text, start + len(word), encoding)}


def applied(text, edit):
    [change] = edit["documentChanges"][0]["edits"] if "documentChanges" in edit else edit["changes"][URI]
    index = next(index for index in range(len(text) + 1) if position(text, index) == change["range"]["start"])
    return text[:index] + change["newText"] + text[index:]


class Server:
    def __init__(self, *flags):
        self.process = subprocess.Popen([GAMEPROOF, "lsp", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        start_new_session=True)
        self.incoming = queue.Queue()
        self.unread = []
        self.last_id = 0
        self.is_holding = False
        self.versions = {}
        self.reader = threading.Thread(target=self.read_all)
        self.reader.start()

    def read_all(self):
        """Anything but a well-framed message ends this, and so fails the test that waits."""
        try:
            while header := self.process.stdout.readline():
                length = re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", header + self.process.stdout.readline())[1]
                self.incoming.put(json.loads(self.process.stdout.read(int(length)).decode("utf-8")))
        finally:
            self.incoming.put(None)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdin.close()
        self.process.stdout.close()

    def write(self, data):
        self.process.stdin.write(data)
        if not self.is_holding:
            self.process.stdin.flush()

    @contextlib.contextmanager
    def at_once(self):
        """A few short messages reach the server in one write."""
        self.is_holding = True
        yield
        self.is_holding = False
        self.process.stdin.flush()

    def send(self, **message):
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.last_id

    def take(self, is_wanted):
        """The first message that fits. The others stay in `unread`."""
        for index, message in enumerate(self.unread):
            if is_wanted(message):
                return self.unread.pop(index)
        while message := self.incoming.get(timeout=PATIENCE):
            if is_wanted(message):
                return message
            self.unread.append(message)
        raise AssertionError(f"the output ended after {self.unread}")

    def response(self, number):
        return self.take(lambda message: "method" not in message and message["id"] == number)

    def call(self, method):
        return self.take(lambda message: message.get("method") == method)

    def result(self, method, **params):
        return self.response(self.ask(method, **params))["result"]

    def error(self, method, **params):
        return self.response(self.ask(method, **params))["error"]["code"]

    def about(self, method, uri=URI, **params):
        return self.result("textDocument/" + method, textDocument={"uri": uri}, **params)

    def open(self, text, uri=URI):
        self.versions[uri] = self.versions.get(uri, 0) + 1
        self.notify("textDocument/didOpen",
                    textDocument={"uri": uri, "languageId": "gameproof", "version": self.versions[uri], "text": text})

    def change(self, *changes, uri=URI):
        self.versions[uri] += 1
        self.notify("textDocument/didChange", textDocument={"uri": uri, "version": self.versions[uri]},
                    contentChanges=changes)

    def diagnostics(self, uri=URI):
        """The next that are about the present text."""
        def is_present(message):
            is_published = message.get("method") == "textDocument/publishDiagnostics"
            return is_published and (message["params"]["uri"], message["params"].get("version")) == present
        present = (uri, self.versions[uri])
        return self.take(is_present)["params"]["diagnostics"]

    def settled(self, uri=URI):
        while True:
            found = self.diagnostics(uri)
            if all(diagnostic.get("code") != "checking" for diagnostic in found):
                return found

    def verdicts(self, uri=URI):
        return [diagnostic.get("code", diagnostic["message"]) for diagnostic in self.settled(uri)]


class ServerTest(unittest.TestCase):
    def launch(self, *flags):
        server = Server(*flags)
        self.addCleanup(server.close)
        return server

    def start(self, *flags, capabilities=CAPABLE, **params):
        server = self.launch(*flags)
        server.capabilities = server.result("initialize", capabilities=capabilities, **params)["capabilities"]
        server.notify("initialized")
        return server
