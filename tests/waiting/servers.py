"""Servers of the tests' own, on loopback."""

import email
import email.policy
import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Mailbox:
    def __init__(self):
        self.messages, self.answer = [], None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.answer:
            return self.answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def subjects(self, to):
        return [message["Subject"].strip() for message in self.messages if message["To"] == to]


@contextmanager
def smtp_server(port):
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=port, server_hostname="localhost", ready_timeout=60)
    controller.start()
    try:
        yield controller.handler
    finally:
        controller.stop()


class Channel(BaseHTTPRequestHandler):
    """Answers with the server's `answers` in turn, and then with 204. `None` is an answer that never ends."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "host": self.headers["Host"], **body})
        answer = self.server.answers.pop(0) if self.server.answers else (204, {})
        if answer is None:
            return self.drip()
        self.send_response(answer[0])
        for name, value in answer[1].items():
            self.send_header(name, value)
        return self.end_headers()

    def drip(self):
        try:
            while not self.server.stopping.wait(0.02):
                self.wfile.write(b"H")
        except OSError:
            pass

    def log_message(self, *args):
        pass


@contextmanager
def webhook_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.requests, server.answers, server.stopping = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.stopping.set()
        server.shutdown()
