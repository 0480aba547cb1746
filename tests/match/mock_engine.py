"""A GTP or NBoard engine that answers its first request for a move with the fault named."""

import sys
import time


def serve(fault):
    print("A banner that belongs to neither protocol", flush=True)
    for line in sys.stdin:
        command, *arguments = line.split()
        if command == "quit":
            break
        if command == "ping":
            print("=== A1 is stale\npong", *arguments)
        elif command not in ("go", "genmove"):
            print("? no\n" if fault == "refuse" else "=\n")
        elif fault == "crash":
            sys.exit("out of memory")
        elif fault == "sleep":
            time.sleep(600)
        elif fault == "babble":
            while True:
                print("status thinking")
        elif fault == "flood":
            while True:
                print("x" * 1000, end="")
        else:
            print(f"=== {fault} 0.00 0.0" if command == "go" else f"= {fault}\n")
        sys.stdout.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
