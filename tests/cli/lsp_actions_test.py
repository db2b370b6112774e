"""The code actions of `gameproof lsp`: what they insert must read back and be checked."""
import unittest

from lsp_client import ENDLESS_WORK, SLOW, URI, ServerTest, applied, range_of
from program import TAKE_AWAY

CANCELLED, CONTENT_MODIFIED, FAILED = -32800, -32801, -32803
STEPS = """def steps(n, total): if n == 0 then total else steps(n - 1, total + 2)
lemma steps_in_general: 1 == 1
## It doubles.
conjecture doubles(n): steps(n, 0) == 2 * n
"""
NON_DIVISORS = ("game g(n) where n >= 1 { move take(k) where 1 <= k <= n and not k divides n: n - k }\r\n"
                "theorem values(n) where odd(n): grundy(n) == floor((n - 1) / 2)  # 🎲\r\n")


def actions(server, text, word, **context):
    return server.about("codeAction", range=range_of(text, word), context={"diagnostics": [], **context})


def discover(server, game, topic="outcomes", **params):
    return server.ask("workspace/executeCommand", command="gameproof.discover", arguments=[URI, game, topic], **params)


def accept_edit(server, text):
    request = server.call("workspace/applyEdit")
    server.send(id=request["id"], result={"applied": True})
    text = applied(text, request["params"]["edit"])
    server.change({"text": text})
    return text


class Advice(ServerTest):
    def test_a_lemma_goes_above_the_claim_and_its_text_under_a_free_name(self):
        server = self.start("--effort", "0.2")
        server.open(STEPS)
        self.assertEqual(server.verdicts(), ["proved", "bounded"])
        self.assertEqual(actions(server, STEPS, "1 == 1"), [])
        self.assertEqual(actions(server, STEPS, "2 * n", only=["refactor"]), [])
        [action] = actions(server, STEPS, "2 * n", only=["quickfix"])
        self.assertEqual(action["edit"]["documentChanges"][0]["textDocument"], {"uri": URI, "version": 1})
        text = applied(STEPS, action["edit"])
        self.assertRegex(text, r"\nlemma steps_in_general_2\(n, total\): .*\n## It doubles")
        server.change({"text": text})
        self.assertEqual(server.verdicts(), ["proved"] * 3)

    def test_a_hint_goes_below_the_claim_also_by_a_command(self):
        server = self.start("--effort", "0.1", capabilities={"workspace": {"applyEdit": True}})
        server.open(NON_DIVISORS)
        server.settled()
        hint = actions(server, NON_DIVISORS, "values")[0]
        server.result("workspace/executeCommand", command=hint["command"], arguments=hint["arguments"])
        self.assertEqual(accept_edit(server, NON_DIVISORS), NON_DIVISORS + "  strategy to v: take(n - 2 * v - 1)\r\n")
        self.assertIn(server.diagnostics()[-1]["code"], ["checking", "bounded", "proved"])
        self.assertEqual(server.error("workspace/executeCommand", **hint), CONTENT_MODIFIED)


class Discovery(ServerTest):
    def test_each_offer_inserts_a_theorem_that_is_proved(self):
        text = ("game coins(n) { move take(k) where 1 <= k <= 2: n - k scores k } game other(n) { move one: n - 1 }\n"
                "theorem losing_positions(n): lose(n) iff even(n)")
        server = self.start()
        server.open(text)
        offers = [action["command"] for action in actions(server, text, "coins") if "coins" in action["title"]]
        self.assertEqual([offer["arguments"][2] for offer in offers], ["outcomes", "grundy", "score"])
        for offer in offers:
            self.assertIsNone(server.result("workspace/executeCommand", **offer))
            text = accept_edit(server, text)
        self.assertIn("theorem losing_positions_2(n): lose(n) iff n % 3 == 0\n", text)
        self.assertEqual(server.verdicts(), ["proved"] * 4)

    def test_givens_and_players(self):
        games = ["given most where most >= 1\ngame g(n) { move take(k) where 1 <= k <= most: n - k }\n",
                 "game g(n) {\n  players a, b\n  move one by a: n - 1\n  move two by b: n - 2\n}\n"]
        for text, flags in [(games[0], []), (games[0], ["--set", "most=3"]), (games[1], [])]:
            with self.subTest(text=text, flags=flags):
                server = self.start(*flags)
                server.open(text)
                discover(server, "g")
                self.assertEqual("# Discovered with most = 3." in accept_edit(server, text), bool(flags))
                self.assertEqual(server.verdicts(), ["proved"])

    def test_a_guess_without_a_proof_is_inserted_as_a_conjecture(self):
        text = "game g(n) { move take(k) where 1 <= k <= 3 and not (n > 10^30 and is_prime(n)): n - k }\n"
        server = self.start("--effort", "0.05")
        server.open(text)
        discover(server, "g")
        self.assertRegex(server.call("window/showMessage")["params"]["message"], "there is only a guess: [a-z]")
        text = accept_edit(server, text)
        self.assertIn("\nconjecture losing_positions(n): lose(n) iff n % 4 == 0\n", text)
        self.assertNotIn("theorem", text)
        self.assertEqual(server.verdicts(), ["bounded"])

    def test_the_theorem_follows_an_edit_that_leaves_the_rules(self):
        server = self.start()
        server.open(TAKE_AWAY)
        text = "# 🎲\nlemma losing_positions: 1 == 1\n" + TAKE_AWAY
        with server.at_once():
            discover(server, "take")
            server.change({"text": text})
        self.assertEqual(accept_edit(server, text), text + "\ntheorem losing_positions_2(n): lose(n) iff n % 4 == 0\n")

    def test_a_theorem_that_the_editor_refuses_is_shown(self):
        server = self.start()
        server.open(TAKE_AWAY)
        discover(server, "take")
        server.send(id=server.call("workspace/applyEdit")["id"], result={"applied": False})
        self.assertIn("lose(n) iff n % 4 == 0", server.call("window/showMessage")["params"]["message"])

    def test_rules_with_an_error_give_the_reason(self):
        server = self.start()
        server.open("game g(n) { move stay: n }\n")
        discover(server, "g")
        self.assertIn("Could not discover", server.call("window/showMessage")["params"]["message"])
        server.change({"text": "game g(n) { move stay: m }\n"})
        self.assertEqual(server.response(discover(server, "g"))["error"]["code"], FAILED)

    def test_it_blocks_nothing_and_stops_when_asked_or_outdated(self):
        def stop_by_action(_):
            [action] = actions(server, SLOW, "slow")
            server.result("workspace/executeCommand", **action["command"])

        stops = [lambda asked: server.notify("$/cancelRequest", id=asked),
                 lambda _: server.notify("window/workDoneProgress/cancel", token=token),
                 stop_by_action,
                 lambda _: server.change({"text": SLOW.replace(">= 1", ">= 2")}),
                 lambda _: server.notify("workspace/didChangeConfiguration", settings={"set": {"k": [1]}}),
                 lambda _: server.notify("textDocument/didClose", textDocument={"uri": URI}),
                 lambda _: server.result("shutdown")]
        server = self.start(*ENDLESS_WORK, "--set", "k=1")
        for stop in stops:
            server.open(SLOW)
            asked = discover(server, "slow")
            offer = server.call("window/workDoneProgress/create")
            token = offer["params"]["token"]
            server.send(id=offer["id"], result=None)
            self.assertEqual(server.call("$/progress")["params"]["value"]["kind"], "begin")
            self.assertEqual(server.response(discover(server, "slow"))["error"]["code"], FAILED)
            stop(asked)
            self.assertEqual(server.response(asked)["error"]["code"], CANCELLED)
            self.assertEqual(server.call("$/progress")["params"], {"token": token, "value": {"kind": "end"}})
        self.assertNotIn("workspace/applyEdit", [message.get("method") for message in server.unread])


if __name__ == "__main__":
    unittest.main()
