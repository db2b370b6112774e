"""`gameproof lsp` on the wire: bad messages, its life cycle, diagnostics, and the answers about a text."""
import json
import os
import signal
import subprocess
import unittest

from lsp_client import ENDLESS_WORK, PATIENCE, SLOW, URI, ServerTest, framed, position, range_of
from program import FOURS, GAMEPROOF, TAKE_AWAY

PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002
ERROR, WARNING, INFORMATION, HINT = 1, 2, 3, 4
HARD = """game squares(n) { move take(k) where k >= 1: n - k * k }
theorem hard(n) where n >= 1 and lose(n): exists m where n < m <= 3 * n: lose(m)
"""
GIVEN = TAKE_AWAY.replace("const most = 3", "given most where most >= 1") + FOURS


class BadMessages(ServerTest):
    def test_each_gets_its_error_and_the_server_goes_on(self):
        many_members = json.dumps({str(number): 0 for number in range(2000)}).encode()
        cases = [
            (b"Content-Length: many\r\n\r\n{}", PARSE_ERROR, None),
            (b"\x00\xff no header\r\n", PARSE_ERROR, None),
            (b"Content-Length: 4000000000\r\n\r\n" + b"x" * 300_000, PARSE_ERROR, None),
            (framed(b""), PARSE_ERROR, None),
            (framed(b'{"id": 1,'), PARSE_ERROR, None),
            (framed(b"\xff\xfe"), PARSE_ERROR, None),
            (framed(b"{}\x00"), PARSE_ERROR, None),
            (framed(b"1e999"), PARSE_ERROR, None),
            (framed(b"[" * 500_000 + b"]" * 500_000), PARSE_ERROR, None),
            (framed(b"[" + b"0," * 200_000 + b"0]"), PARSE_ERROR, None),
            (framed(many_members), PARSE_ERROR, None),
            (framed(b"[]"), INVALID_REQUEST, None),
            (framed(b'{"id": "a", "method": "shutdown"}'), INVALID_REQUEST, "a"),
            (framed(b'{"jsonrpc": "2.0", "id": "b", "method": 5}'), INVALID_REQUEST, "b"),
            (framed(b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}'), INVALID_REQUEST, None),
            (framed(b'{"jsonrpc": "2.0", "id": "c", "method": "shutdown", "params": 5}'), INVALID_REQUEST, "c"),
            (framed(b'{"jsonrpc": "2.0", "id": "d", "method": "$/dance"}'), NO_METHOD, "d"),
            (framed(b'{"jsonrpc": "2.0", "id": -7, "method": "textDocument/hover"}'), INVALID_PARAMS, -7),
        ]
        server = self.start()
        server.open(TAKE_AWAY)
        server.settled()
        for data, code, number in cases:
            with self.subTest(data=data[:70]):
                server.write(data)
                self.assertEqual(len(server.about("documentSymbol")), 2)
                errors = [(message["error"]["code"], message["id"]) for message in server.unread if "error" in message]
                self.assertEqual(errors, [(code, number)])
                server.unread.clear()

    def test_wrong_parameters_are_named(self):
        server = self.start()
        server.open(TAKE_AWAY)
        for line in [-1, "1", 1.5, None, 2 ** 64]:
            asked = server.ask("textDocument/hover", textDocument={"uri": URI}, position={"line": line, "character": 0})
            error = server.response(asked)["error"]
            self.assertEqual(error["code"], INVALID_PARAMS)
            self.assertIn("`params.position.line` must be", error["message"])
        self.assertIsNone(server.about("hover", position={"line": 2 ** 62, "character": 2 ** 62}))
        self.assertEqual(server.error("textDocument/documentSymbol", textDocument={"uri": "a:b"}), INVALID_PARAMS)
        self.assertEqual(server.error("workspace/executeCommand", command="dance"), INVALID_PARAMS)

    def test_a_bad_notification_changes_nothing(self):
        server = self.start()
        server.open(TAKE_AWAY)
        server.notify("dance")
        server.send(id=99, result=None)
        server.change({"text": ""}, {"text": 5})
        self.assertIn("contentChanges[1].text", server.call("window/logMessage")["params"]["message"])
        self.assertEqual(len(server.about("documentSymbol")), 2)
        self.assertEqual([message for message in server.unread if "id" in message], [])


class LifeCycle(ServerTest):
    def test_requests_wait_for_initialize_and_end_with_shutdown(self):
        server = self.launch("--stdio")
        self.assertEqual(server.error("shutdown"), NOT_INITIALIZED)
        server.open("nonsense")
        server.result("initialize", capabilities={"general": 5, "textDocument": []})
        self.assertEqual(server.error("initialize", capabilities={}), INVALID_REQUEST)
        self.assertIsNone(server.result("shutdown"))
        self.assertEqual(server.error("textDocument/hover"), INVALID_REQUEST)
        server.notify("exit")
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.assertEqual(server.unread, [])

    def test_every_other_end_stops_the_work_and_leaves_no_child(self):
        def end_input(server):
            server.write(b"Content-Length: 50\r\n\r\n{")
            server.process.stdin.close()

        ends = [(lambda server: server.notify("exit"), 1), (end_input, 1),
                (lambda server: server.process.terminate(), -signal.SIGTERM),
                (lambda server: server.process.send_signal(signal.SIGINT), 130)]
        for end, code in ends:
            with self.subTest(code=code):
                server = self.start(*ENDLESS_WORK)
                server.open(HARD + SLOW)
                server.ask("workspace/executeCommand", command="gameproof.discover", arguments=[URI, "slow", "grundy"])
                server.call("window/workDoneProgress/create")
                end(server)
                self.assertEqual(server.process.wait(PATIENCE), code)
                self.assertRaises(ProcessLookupError, os.killpg, server.process.pid, 0)

    def test_a_closed_input_is_at_its_end(self):
        done = subprocess.run([GAMEPROOF, "lsp"], preexec_fn=lambda: os.close(0), timeout=PATIENCE)
        self.assertEqual(done.returncode, 1)


class Diagnostics(ServerTest):
    def test_verdicts_are_as_loud_as_they_are_wrong(self):
        text = TAKE_AWAY + FOURS + "theorem evens(n): lose(n) iff even(n)\nfallacy odds(n): win(n) iff odd(n)\n"
        server = self.start()
        server.open(text)
        fours, evens, odds = found = server.settled()
        self.assertEqual([(one["code"], one["severity"]) for one in found],
                         [("proved", HINT), ("refuted", ERROR), ("refuted", HINT)])
        self.assertEqual([one["range"] for one in found], [range_of(text, name) for name in ["fours", "evens", "odds"]])
        self.assertRegex(fours["message"], r"^proved by \w+; evaluated up to \d+")
        self.assertRegex(evens["message"], r"^refuted at n = 2, .*\nnot as declared: .* theorem\n.*\n2 wins: take\(2\)")
        self.assertNotIn("not as declared", odds["message"])

    def test_an_unproved_theorem_is_a_warning_and_a_conjecture_is_not(self):
        server = self.start("--effort", "0.02")
        server.open(HARD + HARD.splitlines()[1].replace("theorem hard", "conjecture open"))
        self.assertEqual([(one["code"], one["severity"]) for one in server.settled()],
                         [("bounded", WARNING), ("bounded", INFORMATION)])

    def test_a_claim_in_work_says_so_and_delays_no_error(self):
        server = self.start(*ENDLESS_WORK)
        server.open(HARD)
        [hard] = server.diagnostics()
        self.assertEqual(hard["code"], "checking")
        self.assertIn("being checked", hard["message"])
        server.change({"text": HARD.replace("lose(m)", "loose(m)")})
        [error] = server.diagnostics()
        self.assertEqual(error["severity"], ERROR)
        self.assertIn("did you mean `lose`", error["message"])

    def test_no_version_has_the_verdict_of_another(self):
        server = self.start()
        server.open(TAKE_AWAY + FOURS)
        self.assertEqual(server.verdicts(), ["proved"])
        mosts = {1: 3}
        for most in [2, 3, 4, 3, 5]:
            server.change({"text": TAKE_AWAY.replace("3", str(most)) + FOURS})
            mosts[server.versions[URI]] = most
            server.about("documentSymbol")
        published = [message["params"] for message in server.unread]
        self.assertEqual(server.verdicts(), ["refuted"])
        published += [message["params"] for message in server.unread]
        self.assertEqual({params["version"] for params in published} - {1}, set(mosts) - {1})
        for params in published:
            verdict = "proved" if mosts[params["version"]] == 3 else "refuted"
            self.assertIn(params["diagnostics"][0]["code"], ["checking", verdict])

    def test_places_are_right_in_each_encoding(self):
        text = "\ufeff# 🎲 é\r\nconst a = 1\rlemma\tsmall(n) where n\u00a0≤ 3: n ≠ oops\r\n"
        for encoding in ["utf-8", "utf-16", "utf-32"]:
            with self.subTest(encoding=encoding):
                server = self.start(capabilities={"general": {"positionEncodings": ["utf-7", encoding]}})
                self.assertEqual(server.capabilities["positionEncoding"], encoding)
                server.open(text)
                self.assertEqual([one["range"] for one in server.settled()], [range_of(text, "oops", encoding)])
                # The second change counts in the result of the first, which turns the comment into code.
                bare = text.replace("# ", "")
                server.change({"range": range_of(text, "# ", encoding), "text": ""},
                              {"range": range_of(bare, " é", encoding), "text": ""})
                self.assertEqual(server.settled()[0]["range"], range_of(bare, "🎲", encoding))
                server.change({"range": range_of(bare, "🎲", encoding), "text": ""},
                              {"range": range_of(bare, "oops", encoding), "text": "4 + a"})
                self.assertEqual(server.verdicts(), ["proved"])

    def test_documents_are_apart_and_leave_nothing_when_closed(self):
        server = self.start()
        server.open("lemma one: 1 == 1\n")
        server.open("lemma one: 1 == 2\n", uri="untitled:Untitled-1")
        server.open("lemma one: 1 == 1\n", uri="file:///nowhere/a%2EPDDL")
        self.assertEqual(server.verdicts(), ["proved"])
        self.assertEqual(server.verdicts("untitled:Untitled-1"), ["refuted"])
        self.assertEqual(server.settled("file:///nowhere/a%2EPDDL")[0]["severity"], ERROR)
        server.notify("textDocument/didClose", textDocument={"uri": URI})
        server.take(lambda message: message["params"] == {"uri": URI, "diagnostics": []})

    def test_an_error_in_the_rules_leaves_no_claim_in_work(self):
        server = self.start()
        server.open("game g(n) { move stay: n }\ntheorem all(n): win(n)\n")
        found = server.settled()
        self.assertEqual(found[0]["severity"], ERROR)
        self.assertEqual({one.get("code") for one in found}, {None})

    def test_settings_are_named_in_the_verdict(self):
        def configure(**chosen):
            server.notify("workspace/didChangeConfiguration", settings={"gameproof": chosen})
            server.about("documentSymbol")
            # The text keeps its version, and only the last before that answer is sure to be about these settings.
            published = [one for one in server.unread if "diagnostics" in one["params"]]
            server.unread = [one for one in server.unread if one not in published] + published[-1:]

        server = self.start("--set", "most=2", initializationOptions={"set": {"most": 3, "other": 1}})
        server.open(GIVEN)
        self.assertRegex(server.settled()[0]["message"], "^with most = 3: proved")
        configure(set={"most": "2^2"})
        self.assertRegex(server.settled()[0]["message"], "^with most = 4: refuted")
        configure(set={"most": 0})
        self.assertIn("breaks this condition", server.settled()[0]["message"])
        configure(set={"most": "1 +"})
        self.assertIn("`set.most`", server.call("window/showMessage")["params"]["message"])
        configure(effort=2)
        self.assertRegex(server.settled()[0]["message"], "^with most = 3: proved")
        configure(set={"most": [3]})
        self.assertIn("gives it a list", server.settled()[0]["message"])
        configure(set={"most": 4})
        self.assertRegex(server.settled()[0]["message"], "^with most = 4: refuted")


class Answers(ServerTest):
    TEXT = "## At most <b>three</b> 🎲, as `most` says.\n" + TAKE_AWAY + FOURS

    def ask_at(self, server, method, word, text=TEXT):
        return server.about(method, position=position(text, text.rindex(word)))

    def test_hover(self):
        server = self.start()
        server.open(self.TEXT)
        server.settled()
        for word in ["fours", "theorem"]:
            self.assertIn("proved by", self.ask_at(server, "hover", word)["contents"]["value"])
        lose = self.ask_at(server, "hover", "lose")
        self.assertEqual(lose["range"], range_of(self.TEXT, "lose"))
        self.assertIn("player to move", lose["contents"]["value"])
        most = self.ask_at(server, "hover", "most")["contents"]
        self.assertEqual(most["kind"], "markdown")
        self.assertIn(r"At most \<b>three\</b> 🎲, as `most` says.", most["value"])
        broken = self.TEXT + "lemma"
        server.change({"text": broken})
        self.assertIn("not checked", self.ask_at(server, "hover", "fours", broken)["contents"]["value"])

    def test_definition_completion_and_outline(self):
        server = self.start()
        server.open(self.TEXT)
        const = {"start": {"line": 1, "character": 6}, "end": {"line": 1, "character": 10}}
        self.assertEqual(self.ask_at(server, "definition", "most"), {"uri": URI, "range": const})
        self.assertIsNone(self.ask_at(server, "definition", "lose"))
        items = {item["label"]: item for item in self.ask_at(server, "completion", "lose")}
        self.assertLess(items["n"]["sortText"], items["lose"]["sortText"])
        self.assertEqual(items["most"]["documentation"]["kind"], "markdown")
        most, take, fours = server.about("documentSymbol")
        self.assertEqual((most["selectionRange"], fours["range"]), (const, range_of(self.TEXT, FOURS.strip())))
        self.assertEqual([child["name"] for child in take["children"]], ["n", "take"])

    def test_a_plain_client_gets_plain_answers(self):
        server = self.start(capabilities={})
        server.open(self.TEXT)
        self.assertEqual(self.ask_at(server, "hover", "most")["contents"],
                         {"kind": "plaintext", "value": "const most = 3\n\nAt most <b>three</b> 🎲, as `most` says."})
        items = {item["label"]: item for item in self.ask_at(server, "completion", "lose")}
        self.assertIn("<b>", items["most"]["documentation"])
        self.assertEqual([(symbol["name"], symbol.get("containerName")) for symbol in server.about("documentSymbol")],
                         [("most", None), ("take", None), ("n", "take"), ("take", "take"), ("fours", None)])


if __name__ == "__main__":
    unittest.main()
