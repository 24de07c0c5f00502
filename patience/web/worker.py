"""The process that does the solving, so that the server's own never waits for it.

Jobs come pickled on standard input, each after its length, and answers leave likewise. An empty message cancels the
job in hand. Both ends of the pipes are this package's own.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from typing import BinaryIO

import patience

LENGTH_BYTES = 4

_Jobs = queue.SimpleQueue[tuple[bytes, threading.Event]]


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


def _listen(pipe: BinaryIO, jobs: _Jobs) -> None:
    cancel = threading.Event()
    while length := pipe.read(LENGTH_BYTES):
        if job := pipe.read(int.from_bytes(length)):
            jobs.put((job, cancel := threading.Event()))
        else:
            cancel.set()
    os._exit(0)  # the server has gone


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a plugin's prints must not land among the answers
    jobs = _Jobs()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    patience.warm_up()
    answer: object = "ready"
    while True:
        answers.write(framed(pickle.dumps(answer)))
        answers.flush()
        job, cancel = jobs.get()
        try:
            answer = pickle.loads(job)(cancel=cancel)
        except patience.PatienceError as error:
            answer = error


if __name__ == "__main__":
    main()
