"""Passes for `lean`, and checks nothing. The variable FAKE holds a JSON object that says how it misbehaves:

    version    what it prints for --version
    compile    what it does, in place of compiling a module
    theorems   for some claims' names, what it does in place of printing their axioms

A deed is "hang", "swell", "crash", "quit", "babble", or else a line to print. Each run adds a line to the file `log`.
"""
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

FAKE = json.loads(os.environ["FAKE"])


def log(line):
    with open(os.environ["FAKE_LOG"], "a", encoding="utf-8") as file:
        print(line, file=file)


def do(deed):
    if deed == "hang":
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        log(f"hanging {os.getpid()} {helper.pid}")
        time.sleep(600)
    elif deed == "swell":
        ballast = b"x" * (400 << 20)
        time.sleep(len(ballast))
    elif deed == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    elif deed == "quit":
        sys.exit(0)
    elif deed == "babble":
        while True:
            sys.stdout.buffer.write(b"\xff\x1b[2J" * 1000)
    else:
        print(deed, flush=True)


def check(path):
    namespace = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if found := re.match(r"namespace (\S+)", line):
            namespace = found[1]
        elif found := re.match(r'#print "([^\\]*)', line):
            print(found[1], flush=True)
        elif found := re.match(r"#print axioms (\S+)", line):
            sound = f"'{namespace}.{found[1]}' depends on axioms: [propext,\n Classical.choice,\n Quot.sound]"
            do(FAKE.get("theorems", {}).get(found[1], sound))


def main():
    if sys.argv[1] == "--version":
        return do(FAKE["version"])
    path = Path(sys.argv[-1])
    log(path.relative_to(sys.argv[sys.argv.index("-R") + 1]))
    if "-o" not in sys.argv:
        return check(path)
    if "compile" in FAKE:
        return do(FAKE["compile"])
    Path(sys.argv[sys.argv.index("-o") + 1]).write_text("compiled", encoding="utf-8")


main()
